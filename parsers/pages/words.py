"""The words that boards print in dates, in the languages that have been taught here."""

from functools import lru_cache

_MONTHS = (
    "jan jän ene gen sty led tammi oca янв січ",
    "feb fév fev lut úno helmi şub фев лют",
    "mar mär mrz maa mrt bře maalis мар бер",
    "apr avr abr kwi dub huhti nis апр кві",
    "may mai mag mei maj kvě touko май мая тра",
    "jun juin giu cze června červen kesä haz июн чер",
    "jul juil lug lip července červenec heinä tem июл лип",
    "aug aoû aou ago sie srp elo ağu авг сер",
    "sep set wrz zář syys eyl сен вер",
    "oct okt ott out paź říj loka eki окт жов",
    "nov lis marras kas ноя лис",
    "dec dez déc dic des gru pro joulu ara дек гру",
)
_STEMS = {stem: number for number, stems in enumerate(_MONTHS, 1) for stem in stems.split()}

TODAY = (
    "today|heute|aujourd.hui|hoy|oggi|hoje|vandaag|i ?dag|dzisiaj|dziś|dnes|tänään|bugün|сегодня"
)
YESTERDAY = "yesterday|gestern|hier|ayer|ieri|ontem|gisteren|i ?går|wczoraj|včera|eilen|dün|вчера"
AGO = "ago|vor|il y a|hace|fa|há|atrás|geleden|sedan|siden|temu|před|sitten|önce|назад"
MOMENTS_AGO = "just now|moments? ago|less than (?:a|1) minute ago|gerade eben|à l.instant"
MINUTES = "min|dakika|мин"
SECONDS = "sec|sek|seg|saniye|сек"


@lru_cache(maxsize=256)
def month_number(word: str) -> int | None:
    """The month that a lower-case name or abbreviation stands for."""
    for length in range(min(len(word), 8), 2, -1):
        if number := _STEMS.get(word[:length]):
            return number
    return None
