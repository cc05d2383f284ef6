"""What one sentence asks for: a thing is named, and the words around it say who wants it."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from parsers.requests.absences import names_a_time
from parsers.requests.cue import (
    ASKS_ABOUT,
    CLAUSE_END,
    HEDGE,
    ME,
    ONLY_COURTESY,
    PAST,
    PLAINLY_ASKS,
    PLEASE,
    Cue,
    Finder,
    any_of,
    spaced,
)
from parsers.requests.values import Ask, Pitch, Remark, Wish


def _leaving(cue: Cue, *, meant: bool) -> Ask | None:
    if not meant or ASKS_ABOUT.match(cue.lead) or PAST.search(cue.lead):
        return None
    if cue.denied or re.search(
        r"(?i)\b(?:cancel|withdraw|retract|rescind|ignor|take back)", cue.lead
    ):
        return cue.ask(Wish.STAY, sure=cue.pitch > Pitch.TALK)
    return None if cue.hedged else cue.ask(Wish.REPLACE, sure=cue.pitch > Pitch.TALK)


def _replace_me(cue: Cue) -> Ask | None:
    told = ONLY_COURTESY.fullmatch(cue.lead) or PLAINLY_ASKS.search(spaced(cue.before))
    reported = re.search(r"(?i)\b(?:s?he|they|who)\b", cue.lead)
    swapped = reported or re.match(r"(?i) (?:with|and|for) (?!some|a\b|an\b|any)", cue.after)
    return _leaving(cue, meant=bool(cue.pitch or told) and not swapped)


_DECIDED = re.compile(
    r"(?:(?:i|i'?m|i'll|i'd|am|will|going|gonna|to|have|having|need|must|like|want|think|afraid|"
    r"just|really|now|sorry|sadly|unfortunately|officially|request(?:ing)?|please) )*"
)


def _replace_out(cue: Cue) -> Ask | None:
    if cue.word == "replace" and not (cue.pitch is Pitch.ADDRESSED or cue.lead.endswith("to ")):
        return None
    opens = (
        ONLY_COURTESY.fullmatch(cue.before)
        and cue.word.endswith("ing out")
        and ONLY_COURTESY.fullmatch(CLAUSE_END.split(cue.after)[0])
    )
    stated = _DECIDED.fullmatch(spaced(cue.lead)) and "?" not in cue.after
    remarked_on = re.match(r"(?i) (?:is|was|isn't|would|does|doesn't|of (?!th|here))", cue.after)
    said = cue.pitch or (stated and (opens or ME.search(cue.lead)))
    return _leaving(cue, meant=cue.own and bool(said) and not remarked_on)


def _replacement(cue: Cue) -> Ask | None:
    if re.match(
        r"(?i)'s| (?:for|of|on) (?!me\b|my|this|personal|health|r)|s? (?:is|was)", cue.after
    ):
        return None
    sought = r"(?i)\b(?:request|need|want|like|ask|find|get|seek|look|have)\w*\b(?: \S+){0,3} $"
    taken_back = re.match(r"(?i) request", cue.after) and ME.search(cue.lead)
    wanted = re.search(sought, cue.lead) or taken_back or (cue.heads_clause and cue.asked_for)
    mine = cue.own or ME.search(cue.after[:8])
    if cue.word == "sub" and not re.search(r"(?i)\b(?:an?|request\w*) $", cue.lead):
        return None
    plain = re.search(r"(?i)^\W*request|\bi(?:'m| am)? (?:need|request)", cue.lead)
    meant = mine and not cue.others(cue.after) and (wanted if cue.pitch else plain)
    return _leaving(cue, meant=bool(meant))


def _quitting(cue: Cue) -> Ask | None:
    ask = _leaving(cue, meant=cue.pitch > Pitch.TALK and cue.own)
    return ask and cue.ask(ask.wish, sure=cue.pitch is Pitch.ADDRESSED)


def _signing_out(cue: Cue) -> Ask | None:
    return cue.ask(Wish.REPLACE, sure=cue.pitch > Pitch.TALK)


def _staying(cue: Cue) -> Ask | None:
    return cue.ask(Wish.STAY, sure=False) if cue.pitch and not cue.denied else None


def _when(cue: Cue) -> str:
    """The nearest words that name a time."""
    following = cue.remark.following
    goes_on = re.search(r"(?i)^\W*(?:un)?til|^\W*(?:from|for|thr)|\b(?:back|return)", following)
    places = (cue.after, cue.before, following if goes_on else "")
    return next(filter(names_a_time, places), "")


_ENDED_BEFORE = re.compile(
    r"(?i)\b(?:(?:back|return\w*|home) (?:\w+ )?(?:from|off)|off(?: of)?|no longer|no more|not|"
    r"end(?:ing|ed)?(?: of)?|cancel\w*|done with|out of|remov\w+|lift\w*|finished|un)"
    r"(?: (?:on|my|the|being))*[ -]$"
)
_ENDED_AFTER = re.compile(
    r"(?i)[\s:]*(?:(?:is|has|now|officially|status|been) )*"
    r"(?:over(?! (?:the|this|next|(?:\w+ )?\w*(?:day|weekend)))|"
    r"ended|done|finished|cancell?ed|off(?! and)|lifted|ends (?:now|early))\b"
)
_LATER = any_of(r"will|\w+'ll|be|until|till?|tomorrow")


def _vla(cue: Cue) -> Ask | None:
    when, listed = _when(cue), re.match(r"\s*:", cue.after) and cue.others(cue.after)
    ended = _ENDED_BEFORE.search(cue.lead) or _ENDED_AFTER.match(cue.after)
    mine = cue.own or re.search(r"(?i)\b(?:me|my) (?:\w+ ){0,3}$", cue.lead)
    if listed or not mine or ASKS_ABOUT.match(cue.lead) or cue.conditional:
        return None
    if ended and not (when and _LATER.search(cue.remark.text)):
        opens = len(cue.before.split()) < 5 and ONLY_COURTESY.fullmatch(cue.after[:1])
        stated = re.search(r"(?i)\b(?:i'?m|i am) (?:\w+ )?(?:back|off|no longer)", cue.lead)
        return cue.ask(Wish.BACK) if cue.pitch or opens or stated else None
    if PAST.search(cue.lead) or (cue.denied and not ended):
        return None
    if not when and (cue.remark.text.endswith("?") or re.match(r"(?i) (?:is|are|does)", cue.after)):
        return None
    if cue.pitch:
        return cue.ask(Wish.AWAY, when=when)
    declared = re.search(r"(?i)(?:\bi'?m|\bam|\bbe|^\W*going|declar\w+)(?: \w+)? $", cue.lead)
    if (declared and not HEDGE.search(cue.lead)) or (not cue.lead.strip() and (when or cue.alone)):
        return cue.ask(Wish.AWAY, sure=bool(when), when=when)
    return None


_WILL_BE = re.compile(
    r"(?:(?:i|i'?m|i'll|ill|am|will|be|going|gonna|to|have|having|on|mostly|probably|likely|also|"
    r"just|still|largely|completely|very|really|pretty|a|bit|sorry|note|that|fyi|heading|only) )*"
)


def _absent(cue: Cue) -> Ask | None:
    lead, when = spaced(cue.lead), _when(cue)
    elsewhere = re.match(
        r"(?i) (?:from|with|of|on|to) (?!(?:\w+ )?(?:comp|key|pc|home))", cue.after
    )
    marks_me = re.search(r"\bme (?:down )?(?:as )?$", lead)
    declared = _WILL_BE.fullmatch(lead) or (cue.pitch is Pitch.ADDRESSED and when and marks_me)
    if not (declared and cue.own) or cue.conditional:
        return None
    if elsewhere and not (cue.pitch and when):
        return None
    if cue.pitch and (when or cue.alone or (cue.pitch is Pitch.ADDRESSED and ME.search(lead))):
        return cue.ask(Wish.AWAY, when=when)
    lengthy = re.search(r"(?i)\b(?:days|week|weekend|(?:until|till?|through) \w+day)\b", cue.after)
    likely = when and lengthy and ME.search(lead) and cue.word != "busy"
    return cue.ask(Wish.AWAY, sure=False, when=when) if likely else None


def _back(cue: Cue) -> Ask | None:
    if not (cue.pitch and cue.own) or cue.denied:
        return None
    if re.match(r"(?i) (?:on|by|in|next|the|\w+day|tomorrow)\b", cue.after) and _when(cue):
        return cue.ask(Wish.AWAY, when=_when(cue)) if cue.pitch is Pitch.ADDRESSED else None
    ends = ONLY_COURTESY.fullmatch(CLAUSE_END.split(cue.after)[0])
    stated = re.search(r"(?i)\b(?:i'?m|am|i have|i've)(?: \w+ly| now)? $", cue.lead)
    travelled = re.match(r"(?i) (?:from|early|home)\b", cue.after)
    if (stated and ends) or ((stated or not cue.lead.strip()) and travelled):
        return cue.ask(Wish.BACK)
    return cue.ask(Wish.BACK, sure=cue.pitch is Pitch.ADDRESSED) if cue.alone else None


def _prod(cue: Cue) -> Ask | None:
    answered = (
        r"(?i)[ -]*(?:receiv|reciev|dodg|ack|noted|picked|answer|accept|rule|time|polic|limit)"
    )
    if re.match(answered, cue.after) or re.match(r"(?i) me\b", cue.after):
        return None
    if cue.word.endswith("ed"):
        wanted = re.search(r"(?i)\b(?:can|could|should|needs?|get|request\w*)\b", cue.lead)
        asks = cue.put_to_host or (cue.pitch and wanted and not cue.denied)
        return cue.ask(Wish.PROD) if asks else None
    named = cue.others(cue.after) or cue.pitch is Pitch.ADDRESSED or cue.word == "prod"
    urged = cue.heads_clause or (cue.pitch and re.search(rf"(?i)\b(?:{PLEASE}) \w+ $", cue.lead))
    ordered = urged and named and not cue.word.endswith("ing") and cue.after.strip(" .!")
    about_one = (cue.put_to_host or cue.after.startswith(" range")) and cue.others(cue.remark.text)
    meant = cue.pitch is Pitch.ADDRESSED or (cue.pitch or cue.word.startswith("prod"))
    return cue.ask(Wish.PROD) if meant and (cue.asked_for or ordered or about_one) else None


def _extension(cue: Cue) -> Ask | None:
    if re.search(r"(?i)v/?la\b", cue.remark.text) and cue.word.startswith("extend"):
        return None
    stated = re.match(
        r"(?i) (?:is|was|has|would(?! be| help)|granted|denied|of (?:my|his|her))", cue.after
    )
    passive = cue.word.endswith("ed") and re.search(r"(?i)\b(?:can|could|get)\b", cue.lead)
    bare = cue.heads_clause and not stated and not cue.word.endswith("ed")
    ahead = cue.put_to_host and not (PAST.search(cue.before) or cue.conditional)
    wanted = cue.asked_for or bare or ahead or (passive and cue.pitch and not cue.denied)
    return cue.ask(Wish.EXTENSION) if wanted else None


def _more_time(cue: Cue) -> Ask | None:
    ours = re.search(r"(?i)\b(?:we|us)\b", cue.lead) or cue.pitch is Pitch.ADDRESSED
    return cue.ask(Wish.EXTENSION) if cue.pitch and ours and cue.asked_for else None


def _tally(cue: Cue) -> Ask | None:
    if re.match(r"(?i) (?:analysis|is|was|has|says|shows|seems|looks|error|fix)", cue.after):
        return None
    following = cue.remark.following
    heading = cue.after.strip() == ":" or re.search(r"[\d:]", following) or cue.others(following)
    bare = cue.heads_clause and ONLY_COURTESY.fullmatch(cue.after)
    wanted = cue.asked_for or (bare and (cue.pitch is Pitch.ADDRESSED or not heading))
    return cue.ask(Wish.TALLY) if wanted else None


def _standings(cue: Cue) -> Ask | None:
    return cue.ask(Wish.TALLY) if cue.pitch else None


TELLING = re.compile(
    r"^/out|v/la|vla|v\\la|repla|\bsub|prods?\b|exten|\bvc|votal|vote ?count|a count|tally|access|"
    r"(?:'m|am|be) (?:away|out of town|gone|on vacation|on holiday)"
)
"""Words in plain type that have none of these ask for nothing."""
_VOTED_FOR = re.compile(r"(?i)\b(?:vote|fos|lynch|kill|shoot)(?: for)?[\s:;]*$")
_MOST_CUES = 5
_APOSTROPHE = "['’]?"
_READERS: tuple[tuple[re.Pattern[str], Callable[[Cue], Ask | None]], ...] = (
    (
        any_of(
            r"(?:re?pl[ae]{0,2}c(?:e|ing)|repalce) (?:me|my (?:slot|seat|spot))|"
            r"(?:sub|subbing|swap|switch|rep) me(?: out)?|take (?:over )?my (?:slot|seat|spot)|"
            r"(?:take over|fill in|sub in|step in) for me|"
            r"(?:take|pull|remove|drop) me (?:out of|from) th(?:e|is) game"
        ),
        _replace_me,
    ),
    (
        any_of(
            r"(?:replac(?:e|ing)|sub(?:bing)?|rep(?:ping)?|drop(?:ping)?|bow(?:ing)?)[ -]?out|"
            r"(?:be|get|being) (?:replaced|subbed)|(?<=need )replacing(?=\W*$)|"
            rf"replace(?=(?:\W+(?:{PLEASE}))?\W*$)"
        ),
        _replace_out,
    ),
    (re.compile(r"(?i)^/out\b"), _signing_out),
    (any_of(r"replace?ment|sub(?:stitute|stitution)?(?![ -](?:out|in|me))"), _replacement),
    (
        any_of(
            r"(?<=i )quit|(?:need|want|like) out(?! of (?!th(?:e|is) game))|count me out|"
            r"(?:(?<=to )(?:quit|bail|withdraw|leave)|withdrawing|quitting)(?=\W*$)|"
            r"step(?:ping)? (?:down|out)|(?:i['’]?m|i am) (?:out|done)(?= of th(?:e|is) game|\W*$)|"
            r"(?:leav(?:e|ing)|quit(?:ting)?|withdraw(?:ing)? from) th(?:e|is) game|"
            rf"can(?:no|{_APOSTROPHE})t (?:continue|keep playing|play any ?more)"
        ),
        _quitting,
    ),
    (any_of(rf"i(?:{_APOSTROPHE}m| am|{_APOSTROPHE}ll| will| can) stay(?:ing)?"), _staying),
    (
        any_of(
            r"v ?[/\\.-]? ?l[/.]?a|lv/a|loa|leave of absence|"
            r"(?-i:LA)(?= (?:until|till?|for|through|thru|this|over|today|tomorrow|from)\b)"
        ),
        _vla,
    ),
    (
        any_of(
            r"away|afk|absent|gone|offline|unavailable|inactive|busy|travell?ing|"
            r"out of (?:town|the country|action)|out(?= (?:until|till?|for|through) )|"
            r"on (?:vacation|holiday|a trip)|"
            r"(?:limited|no|little|low|spotty|without) (?:internet |computer )?(?:access|internet)|"
            rf"(?:won{_APOSTROPHE}t|will not|not going to) (?:be (?:able to (?:post|play|get on)|"
            rf"around|here|online|on(?= until| til| for)|active|home|"
            rf"available|posting)|have (?:\w+ )?access)|can{_APOSTROPHE}t post"
        ),
        _absent,
    ),
    (any_of(r"back|returned"), _back),
    (any_of(r"prod(?:s|ded|ding)?|pok(?:ed?|ing)|ping(?:ed)?|nudg(?:ed?|ing)"), _prod),
    (
        any_of(
            r"exten[st]ions?|extend(?:ed)?(?= (?:\w+ )?(?:deadline|day|phase|dl|it|by)\b|\W*$|"
            r" (?:through|until|till?|over)\b|"
            rf"\W+(?:{PLEASE}))|(?<=be )extended|extending(?= the (?:deadline|day))|"
            r"(?:push|mov|delay|postpon|bump|freez|lengthen)(?:e|ing)?"
            r"(?: back)? (?:the )?deadline|"
            r"deadline (?:be )?(?:pushed|moved|postponed|later)|"
            r"add (?:\S+ ){1,3}to the (?:deadline|day|clock)"
        ),
        _extension,
    ),
    (
        any_of(r"(?:more|extra|another|additional) (?:\S+ ){0,3}?(?:time|days?|hours)"),
        _more_time,
    ),
    (
        any_of(
            r"vote?[ -]?counts?|v\.?cs?|votals?|(?:vote )?tally|(?:(?<=\ba )|(?<=ed ))count|"
            rf"^count(?=\W+(?:{PLEASE}))|(?:(?<=post )|(?<=count )|(?<=tally ))the votes"
        ),
        _tally,
    ),
    (
        any_of(
            rf"what(?:{_APOSTROPHE}s| is| are) the (?:current )?"
            r"(?:vote ?count|vc|count|tally|votes)"
            r"(?=(?: \w+){0,2}\W*$)|where (?:do |are )?the votes(?: stand| at| are|\W*$)|"
            rf"who(?:{_APOSTROPHE}s| is) voting (?:for )?whom?"
        ),
        _standings,
    ),
)


def asks_in(remark: Remark, others: Finder) -> Iterator[Ask]:
    if not (remark.marked or remark.addressed or TELLING.search(remark.text.casefold())):
        return
    for pattern, read in _READERS:
        for found in islice(pattern.finditer(remark.text), _MOST_CUES):
            if _VOTED_FOR.search(remark.text, 0, found.start()) and read is not _extension:
                continue  # Players have names like Sub and Prod.
            if ask := read(Cue(remark, found.start(), found.end(), others)):
                yield ask
                break
