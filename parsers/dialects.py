"""What each forum engine's editor can write, beyond bold, italics and links."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

MarkupName = Literal["bbcode", "markdown", "html", "plain"]
Pair = tuple[str, str]
"""What opens and what closes."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """What a site lacks is None, and is then shown in some plainer way."""

    markup: MarkupName
    sizes: Mapping[int, str] = field(default_factory=dict)
    """What `[size=]` takes, by the per cent of ordinary text that it comes to."""
    spoiler: Pair | None = None
    """`{title}` is its caption."""
    blackout: Pair | None = None
    """A spoiler for a few words, which hides them but saves no room."""
    strike: Pair | None = None
    underline: Pair | None = None
    tables: bool = False
    local_time: str | None = None
    """A moment in the reader's own zone: a format for a time in UTC, with `{unix}` besides."""
    faint: Pair = ("", "")
    """For the reference: all but invisible, and yet large enough for the bot to read back."""
    images: bool = True

    def size(self, percent: int) -> str | None:
        nearest = min(self.sizes, key=lambda known: abs(known - percent), default=100)
        return None if nearest == 100 else self.sizes[nearest]

    def with_tags(self, tags: tuple[str, ...]) -> "Dialect":
        """With the BBCode that a board's admin has added."""
        if self.markup != "bbcode":
            return self
        spoilers = (pair for tag, pair in _SPOILERS.items() if tag in tags)
        return replace(
            self,
            spoiler=next(spoilers, self.spoiler),
            strike=_STRIKE if "s" in tags else self.strike,
            tables=self.tables or "table" in tags,
        )


_STRIKE = ("[s]", "[/s]")
_SPOILERS = {
    "spoiler=": ("[spoiler={title}]", "[/spoiler]"),
    "spoiler": ("[spoiler]", "[/spoiler]"),
}
_STEPS = (50, 85, 100, 120, 150, 200)
_BBCODE = Dialect("bbcode", underline=("[u]", "[/u]"))
_MARKDOWN = Dialect("markdown", strike=("~~", "~~"), tables=True)


def _sized(*names: str) -> Dialect:
    faint = f"[size={names[0]}][color=#b4b4b4]", "[/color][/size]"
    return replace(_BBCODE, sizes=dict(zip(_STEPS, names, strict=True)), faint=faint)


_PLAINEST = {
    "bbcode": _BBCODE,
    "markdown": _MARKDOWN,
    "html": Dialect(
        "html",
        {step: f"{step}%" for step in _STEPS},
        spoiler=("<details><summary>{title}</summary>", "</details>"),
        strike=("<s>", "</s>"),
        underline=("<u>", "</u>"),
        tables=True,
        faint=('<span style="font-size:8px;color:#bbbbbb">', "</span>"),
    ),
    "plain": Dialect("plain"),
}
_ENGINES = {
    "phpbb": _sized(*map(str, _STEPS)),
    "mybb": replace(
        _sized("xx-small", "x-small", "small", "medium", "large", "x-large"),
        strike=_STRIKE,
    ),
    "smf": replace(
        _sized("6pt", "8pt", "10pt", "12pt", "14pt", "18pt"),
        strike=_STRIKE,
        tables=True,
        local_time="[time]{unix}[/time]",
    ),
    "vbulletin": _sized("1", "1", "2", "3", "4", "5"),
    "xenforo": replace(
        _sized("1", "3", "4", "5", "6", "7"),
        spoiler=('[spoiler="{title}"]', "[/spoiler]"),
        strike=_STRIKE,
        tables=True,
    ),
    "invision": replace(
        _PLAINEST["html"],
        spoiler=(
            '<div class="ipsSpoiler" data-ipsspoiler=""><div class="ipsSpoiler_contents">',
            "</div></div>",
        ),
    ),
    "discourse": replace(
        _MARKDOWN,
        spoiler=('[details="{title}"]', "[/details]"),
        underline=("[u]", "[/u]"),
        local_time='[date=%Y-%m-%d time=%H:%M:%S timezone="UTC" format="LLLL"]',
        faint=("<small><sub>", "</sub></small>"),
    ),
    "reddit": replace(_MARKDOWN, blackout=(">!", "!<"), faint=("^(", ")"), images=False),
    "discord": replace(
        _MARKDOWN,
        blackout=("||", "||"),
        tables=False,
        local_time="<t:{unix}:F>",
        faint=("-# ", ""),
        images=False,
    ),
}


def dialect_of(markup: MarkupName, engine: str | None = None) -> Dialect:
    """An engine's own, or for any other, what every site with that markup has."""
    own = _ENGINES.get(engine or "")
    return own if own and own.markup == markup else _PLAINEST[markup]
