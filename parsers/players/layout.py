"""Which lines of a list are seats, and which are headings, titles and sentences."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from parsers.names import account_key
from parsers.players.counts import without_targets
from parsers.players.entries import FOOTNOTE, ListedSeat, ListError, unwrapped
from parsers.players.markup import plain_lines
from parsers.players.notes import PHASE, Standing, is_note, section_of, section_under, standing_in
from parsers.players.tables import cells_of, has_titles, header_in, name_column, read_table

_NUMBER = re.compile(
    r"[#(\[]?\d{1,3}(?:\.\)|[.):\]])(?!\d+$)\s*|#?\d{1,3}(?:\t|\s+[-–—]\s|- )\s*|#\d{1,3} +"
    r"|(?:player|slot|seat) \d{1,3}[.:)]\s*|[a-z]\) +",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"(\d{1,3})(?:\s+(?=\S)|$)")
_BULLET = re.compile(r"(?:[-*+–—>]\s+|[•·◦▪‣●○■►➤]\s*)(?:\[[ xX]\]\s+)?")
_NEXT_ITEM = re.compile(r"[,;]?\s+(?=\d{1,3}[.)]\s)")
_NEXT_MENTION = re.compile(r"(?<![>|:→(-])(?<! by)(?<!ing)(?<! for),?(?: and)? +(?=@\w|/?u/\w)")
_DATED = re.compile(
    rf"(?:[-*•] )?((?:lynched|killed|eliminated|died) {PHASE}|{PHASE}(?: (?:lynch|kill|death))?)"
    r"(?::| [-–—]) (?!no\b|nobody|none)((?:\S+ ){0,2}\S+(?: [(-].*)?)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([^:]{3,60}):\s*(\S.*)")
_GAME_TALK = re.compile(
    rf"\b(?:{PHASE}\b(?<!\b[nd]\d)|\d+ (?:players?|alive|votes?)|to (?:lynch|elim\w*|hammer)|"
    r"majority|deadline|good luck|have fun|last (?:updated|edited)|player ?list|sign[- ]?ups?|"
    r"(?:mafia|werewolf|game|mini|newbie|open|normal) (?:#?\d+|[IVX]{2,})\b|exported|generated|"
    r"https?://)|^(?:notes?|source|updated|total|edit|setup|game|title|date|sep)\s*[:=]|^(?:#|//) ",
    re.IGNORECASE,
)
_NEVER_NAMES = ("players", "graveyard", "spectators", "replacements")
_CHATTER = re.compile(
    r"\b(?:please|thanks|thank you|welcome|"
    r"here (?:is|are)|here['’]s|let me know|pm me|role pms?|"
    r"hi (?:all|everyone)|hello (?:all|everyone)|(?:spots?|slots?|"
    r"seats?) (?:left|open|remaining))\b",
    re.IGNORECASE,
)
_LEGEND = re.compile(r"\(?(\*+|[\^†‡§¹²³])\)?\s*([=:]|denotes|indicates|means|marks)?\s*(.+)", re.I)
_OUTSIDE_BRACKETS = r"(?![^(\[]*[)\]])"
_IN_A_ROW = re.compile(rf"(?:\s*[,;\t•·]\s*(?:and |& )?| [/|] ){_OUTSIDE_BRACKETS}")
_NAME_ENDS = re.compile(r" [-–—|>(\[]|[,;\t]")
_MARKED_SEAT = re.compile(r" (?:-?>|→) |^[^|]* \| [^|]*$")


def _from_tables(rows: list[ListedSeat]) -> tuple[list[ListedSeat], list[ListedSeat]]:
    """The rows with each table's seats in place of its cells, and the title above the first."""
    headers = [(at, header) for at, row in enumerate(rows) if (header := header_in(row.text))]
    if not headers or (headers[0][0] > 5 and len(rows) - headers[0][0] < 3):
        return rows, []
    above = [replace(row, text=row.text.strip(",;\t ")) for row in rows[: headers[0][0]]]
    entries = above if any(_unmarked(row).listed for row in above[1:]) else above[-1:]
    entries = [row for row in entries if len(entries) > 1 or section_of(row.text)]
    title = [row for row in above if row not in entries]
    ends = [at for at, _ in headers[1:]] + [len(rows)]
    for (at, header), end in zip(headers, ends, strict=True):
        entries += read_table(header, rows[at + 1 : end])
    return entries, title


def _unmarked(row: ListedSeat) -> ListedSeat:
    text = row.text.strip()
    if row.listed:
        return replace(row, text=text[marker.end() :]) if (marker := _NUMBER.match(text)) else row
    if text.startswith("**") and text.endswith("**") and text.count("**") == 2:
        text = text[2:-2].strip()
    marker = _NUMBER.match(text) or _BULLET.match(text)
    return replace(row, text=text[marker.end() :], listed=True) if marker else row.reworded(text)


def _items(row: ListedSeat) -> Iterator[ListedSeat]:
    """A line may hold a heading and its names, or several numbered or mentioned names."""
    text = row.text
    if (dated := _DATED.fullmatch(text)) and not (
        section_of(dated[2]) or _GAME_TALK.search(dated[2])
    ):
        yield replace(row, text=dated[2], notes=(dated[1],), listed=True)
        return
    text = re.sub(r"^(?:players|roster) ?= ?", "", text, flags=re.IGNORECASE)
    row = row.reworded(text)
    label = None if row.listed else _LABEL.fullmatch(text.replace("**", ""))
    if label and section_of(label[1]) and not _NUMBER.match(text):
        yield replace(row, text=f"{label[1]}:")
        if not re.fullmatch(r"[\d/ ]+|none\W*|nobody.*|n/a|-", label[2], re.IGNORECASE):
            yield from _items(replace(row, text=label[2].removesuffix(".")))
        if section_of(label[1]) == Standing.NO_PLAYER and not label[2].endswith(","):
            yield replace(row, text="Players:")
    elif not row.listed and _NUMBER.match(text) and _NEXT_ITEM.search(text):
        yield from (_unmarked(replace(row, text=item)) for item in _NEXT_ITEM.split(text))
    elif not row.listed and re.match(r"@|/?u/", text):
        yield from (replace(row, text=item) for item in _NEXT_MENTION.split(text))
    else:
        yield _unmarked(row)


def _without_dashes(rows: list[ListedSeat]) -> list[ListedSeat]:
    """A dash with no space after it is a bullet if most lines have one, as "-Ash-" is a name."""
    dashed = [row for row in rows if re.fullmatch(r"-\w.*[^-]", row.text)]
    if len(dashed) < 2 or 2 * len(dashed) <= len(rows):
        return rows
    return [replace(r, text=r.text[1:], listed=True) if r in dashed else r for r in rows]


def _without_counting(rows: list[ListedSeat]) -> list[ListedSeat]:
    """Drop bare numbers only where they count up, since "7 Seas" can be a name."""
    found = {at: m for at, row in enumerate(rows) if (m := _BARE_NUMBER.match(row.text))}
    found = {
        at: m for at, m in found.items() if not (rows[at].listed or _GAME_TALK.match(m.string))
    }
    numbers = [0, *(int(match[1]) for match in found.values())]
    if numbers[1:3] != [1, 2] or any(b not in (1, a + 1) for a, b in pairwise(numbers)):
        return rows
    return [
        replace(row, text=row.text[found[at].end() :], listed=True) if at in found else row
        for at, row in enumerate(rows)
    ]


def _is_announced(row: ListedSeat) -> bool:
    text = row.text.strip("*_ ")
    return not row.listed and bool(text.endswith(":") or re.match(r"#{1,6} |([=-]{2,}).*\1$", text))


def _heading(row: ListedSeat, *, plain: bool) -> Standing | None:
    """In a `plain` list a bare word is no heading, as a player could be called that."""
    text = row.text.strip("*_ ")
    if row.listed or text.startswith(("@", "~~")):
        return None
    if _is_announced(row):
        return section_under(text)
    bare = re.fullmatch(r"[^\W_]+\d*", text) and not (
        text.isupper() or text.lower() in _NEVER_NAMES
    )
    return None if plain and bare and not row.dress else section_of(text)


def _colours(row: ListedSeat) -> frozenset[str]:
    return frozenset(kind for kind in row.dress if "=" in kind)


def check_colours(entries: Sequence[ListedSeat]) -> None:
    """Where nothing else tells of the dead, a second colour may."""
    colours = Counter(map(_colours, entries))
    if len(colours) == 2:
        odd = next(e for e in entries if _colours(e) == colours.most_common()[1][0])
        cause = 'what does its colour mean? List the dead under "Dead:", or take the colours off.'
        raise ListError(odd.line, cause)


def _stands_out(rows: Sequence[ListedSeat], at: int) -> bool:
    """Whether a line is set off from those under it as a heading is."""
    row, below = rows[at], rows[at + 1 : at + 3]
    if row.listed or not below or row.text.startswith(("@", "~~")):
        return False
    if not _is_announced(row) and re.search(r",| [-–—>] ", row.text) and not below[0].listed:
        return False
    opens = at == 0 or rows[at - 1].line + 1 < row.line or rows[at - 1].listed
    dressed = all(row.dress - other.dress for other in below) and row.dress != _colours(row)
    alike = sum(other.dress == row.dress for other in rows)
    return _is_announced(row) or (opens and (below[0].listed or (dressed and alike < 4)))


def _with_footnotes(rows: list[ListedSeat]) -> tuple[list[ListedSeat], list[ListedSeat]]:
    """The rows with what their marks stand for, and apart from them the lines that say so."""
    used = {mark[0].strip() for row in rows if (mark := FOOTNOTE.search(row.text.strip()))}
    bulleted = sum(row.text.startswith("* ") for row in rows) > 2
    keys = {
        row: key
        for row in rows
        if (key := _LEGEND.match(row.text)) and (key[2] or (key[1] in used and not bulleted))
        if not (key[1] == "**" and row.text.count("**") > 1)
    }
    kept = [row for row in rows if row not in keys]
    for key in keys.values():
        marked = re.compile(rf"(?<!\*){re.escape(key[1])}$")
        if standing_in(key[3]) == Standing.DEAD:
            kept = [replace(r, notes=("dead",)) if marked.search(r.text) else r for r in kept]
    return kept, list(keys)


def _is_prose(row: ListedSeat, known: Collection[str]) -> bool:
    text = unwrapped(row.text)
    name = _NAME_ENDS.split(text)[0]
    if row.listed or account_key(name) in known or row.text.startswith(("@", "~~")):
        return False
    fate = standing_in(text) == Standing.DEAD and not re.search(r"\b(?:was|were|has|is)\b", text)
    if _GAME_TALK.search(name) and not (fate and re.search(rf"{PHASE}\W*$", name, re.I)):
        return True
    if _CHATTER.search(name) and text.count(" ") > 1:
        return True
    return name.count(" ") > 5 or (name.count(" ") > 1 and text.endswith((".", "!", "?")))


def _title_rows(rows: Sequence[ListedSeat], known: Collection[str]) -> int:
    """How many lines at the top are a title: those above a heading, a marked list or a gap."""
    unknown = next((n for n, r in enumerate(rows) if account_key(r.text) in known), len(rows))
    for at, row in enumerate(rows[: min(unknown + 1, 5)]):
        below = rows[at:]
        if _heading(row, plain=False) == Standing.ALIVE and section_of(row.text):
            return at
        if at == 1 and re.match(r"\W*(?:host|mod|gm)", row.text, re.I) and row.text.endswith(":"):
            return at
        if row.listed or _heading(row, plain=True):
            return at if row.listed and sum(r.listed for r in below) > at else 0
        gap = at == 1 and row.line > rows[0].line + 1 and rows[0].text.count(" ") > 1
        if gap and len(below) > 2 and below[1].line == row.line + 1:
            return 0 if re.search(r"[,;|>(\t]", rows[0].text) else at
    return 0


def _as_columns(rows: list[ListedSeat], known: Collection[str]) -> list[ListedSeat] | None:
    """The seats of a table that has no header, if the rows are one."""
    for separator in ("\t", "|", ";", ",", "  "):
        if not any(separator in row.text for row in rows):
            continue
        table = [cells_of(row.text, separator) for row in rows]
        wide = [cells for cells in table if len(cells) > 1]
        if len(rows) < 2 or 2 * len(wide) <= len(rows):
            continue
        if separator == "|" and max(map(len, wide)) < 3 and not rows[0].text.startswith("|"):
            continue
        later = [cell for cells in wide for cell in cells[1:] if cell]
        if sum(account_key(cell) in known for cell in later) > 1 and name_column(table) == 0:
            return None
        noted = any(is_note(cell) for cells in wide for cell in cells if cell) or not later
        if separator in ",;" and any(_MARKED_SEAT.search(row.text) for row in rows):
            continue
        if noted or separator in ("\t", "|") or all(row.listed for row in rows):
            if has_titles(table):
                raise ListError(rows[0].line, 'which column has the players? Head it "Player".')
            at = name_column(table) or 0
            return [
                replace(row, text=cells[at], notes=(*row.notes, *cells[at + 1 :]), listed=True)
                for row, cells in zip(rows, table, strict=True)
                if at < len(cells)
            ]
        if separator != "  " and len({*map(len, table)}) == 1:
            cause = 'are these all players? Write one a line, or head their column "Player".'
            raise ListError(rows[0].line, cause)
    return None


def _names_in(row: ListedSeat, known: Collection[str], *, in_rows: bool) -> list[ListedSeat]:
    """A line's several names, or its one name and the notes after it."""
    if account_key(unwrapped(row.text)) in known or _MARKED_SEAT.search(row.text):
        return [row]
    text = re.sub(r'^\[(".*")\]$', r"\1", row.text)
    first, *others = [part for part in _IN_A_ROW.split(text) if part] or [""]
    noted = others and (row.listed or is_note(others[-1]) or re.search(r" [-–—] ", first))
    if noted and (
        len(others) > 1 or standing_in(others[0]) != Standing.UNSAID or is_note(others[0])
    ):
        return [replace(row, text=first, notes=(*row.notes, ", ".join(others)))]
    if others and not noted and (in_rows or len(others) > 1):
        last = re.split(
            rf" (?:and|&) {_OUTSIDE_BRACKETS}", others.pop().removesuffix("."), maxsplit=1
        )
        return [replace(row, text=name) for name in (first, *others, *last)]
    return [row if others else replace(row, text=first)]


def _seats(rows: list[ListedSeat], known: Collection[str]) -> list[ListedSeat]:
    """The seats in the rows under one heading."""
    if table := _as_columns(rows, known):
        return table
    in_rows = 2 * sum(bool(_IN_A_ROW.search(row.text)) for row in rows) > len(rows)
    in_rows = in_rows or any(row.text.endswith(",") for row in rows)
    return [entry for row in rows for entry in _names_in(row, known, in_rows=in_rows)]


def _is_known(row: ListedSeat, known: Collection[str]) -> bool:
    return account_key(_NAME_ENDS.split(unwrapped(row.text))[0]) in known


def _section_begun(row: ListedSeat, *, first: bool) -> Standing:
    section = Standing.ALIVE if first else section_under(row.text)
    if section is None:
        cause = 'if this is a heading, write "Alive:", "Dead:" or "Spectators:" in its place.'
        raise ListError(row.line, f"{cause} If it is a player, write it as the others are.")
    return Standing.UNSAID if section == Standing.ALIVE else section


def entries_in(text: str, known: Collection[str]) -> tuple[list[ListedSeat], list[ListedSeat]]:
    """A list's seats, and the lines that are taken for titles and sentences."""
    rows = list(plain_lines(text))
    if count := without_targets(rows, lambda row: _is_prose(row, known)):
        voters, prose = count
        return [seat for row in voters for seat in _names_in(row, known, in_rows=True)], prose
    rows, prose = _from_tables(rows)
    rows, legend = _with_footnotes(rows)
    rows = _without_counting(_without_dashes([item for row in rows for item in _items(row)]))
    title = _title_rows(rows, known)
    rows, prose = rows[title:], prose + legend + rows[:title]
    headed = bool(rows) and _heading(rows[0], plain=False) == Standing.ALIVE
    plain = not (headed or any(row.listed or row.text.startswith("@") for row in rows))
    section, group = Standing.UNSAID, 0
    grouped: list[tuple[int, ListedSeat]] = []
    for at, row in enumerate(rows):
        apart = 0 < at < len(rows) - 1 and rows[at - 1].line + 1 < row.line == rows[at + 1].line - 1
        heading = _heading(row, plain=plain and not apart)
        if heading and account_key(row.text) not in known:
            section, group = Standing.UNSAID if heading == Standing.ALIVE else heading, group + 1
        elif _is_prose(row, known) and not (_is_announced(row) and grouped):
            prose.append(row)
        elif _stands_out(rows, at) and not _is_known(row, known):
            section, group = _section_begun(row, first=not grouped), group + 1
            prose.append(row)
        elif section != Standing.NO_PLAYER:
            dead = section == Standing.DEAD
            grouped.append((group, replace(row, standing=section) if dead else row))
    groups = ([row for _, row in run] for _, run in groupby(grouped, key=lambda pair: pair[0]))
    return [entry for rows in groups for entry in _seats(rows, known)], prose
