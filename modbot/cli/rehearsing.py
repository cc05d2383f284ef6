"""The output of `modbot rehearse`, for people."""

import textwrap
from collections.abc import Iterable, Iterator

from modbot.game.live.events.secret import RequestKind
from modbot.host.rehearsal import UNDATED_GAP, Recipient, Rehearsal, Unsent
from parsers.times import say_length, zone_named

_WIDTH = 96
_MOST_LINES = 4
_ASKS = {
    RequestKind.REPLACE: "asks to be replaced",
    RequestKind.AWAY: "is away",
    RequestKind.BACK: "is back",
    RequestKind.PROD: "asks for a prod",
    RequestKind.EXTENSION: "asks for more time",
    RequestKind.TALLY: "asks for a tally",
    RequestKind.QUESTION: "writes to you",
}


def _several(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _summary(result: Rehearsal) -> Iterator[str]:
    going = ", ".join(result.eliminated) or "nobody"
    when = f"at post {result.hammer}" if result.hammer else "after the last post"
    yield f"The day ends {when}, eliminating {going}."
    if result.flip_waited:
        yield "The flip would have waited for you, as an unclear vote could change who goes."
    posts = len(result.sent_to(Recipient.THREAD))
    yield (
        f"Beside {_several(result.posts, 'post')} by players, the bot would have written {posts:,} "
        f"({posts / (posts + result.posts):.1%} of the thread)."
    )
    yield (
        f"It would have sent you {_several(len(result.sent_to(Recipient.HOST)), 'message')}, "
        f"and the players {len(result.sent_to(Recipient.PLAYER)):,}."
    )
    if result.passed_over:
        authors = ", ".join(f"{name} ({count})" for name, count in result.passed_over.items())
        yield f"Passed over, as they are not living players: {authors}."
    if result.undated:
        yield (
            f"{_several(result.undated, 'post')} had no time. "
            f"Each was taken to come {say_length(UNDATED_GAP)} after the one before."
        )


def _section(title: str, lines: Iterable[str]) -> Iterator[str]:
    if listed := list(lines):
        yield f"\n{title}"
        yield from (textwrap.indent(line, "  ") for line in listed)


def _message(result: Rehearsal, message: Unsent, *, full: bool) -> str:
    time = message.time.astimezone(zone_named(result.public.settings.clock.zone))
    place = f"after post {message.after_post}" if message.after_post else "at the start"
    to = {Recipient.THREAD: "in the thread", Recipient.HOST: "to you"}.get(message.to)
    heading = f"{time:%a %d %b %H:%M}, {place}, {to or f'to {message.player}'}:"
    text = message.text.removeprefix(result.public.title).strip()
    if full:
        return f"{heading}\n{textwrap.indent(text, '    ')}\n"
    lines = [line for line in text.splitlines() if line.strip()]
    short = [textwrap.shorten(line, _WIDTH, placeholder=" ...") for line in lines[:_MOST_LINES]]
    return "\n    ".join([heading, *short, *["..."] * (len(lines) > _MOST_LINES)])


def _report(result: Rehearsal, *, full: bool) -> Iterator[str]:
    yield from _summary(result)
    yield from _section(
        "Votes that the flip waited for:", (f"Post {v.post}: {v.why}" for v in result.waited_for)
    )
    yield from _section(
        "Requests that it understood:",
        (
            f"Post {request.post}: {request.player} {_ASKS[request.kind]}"
            + (f" until {request.until:%a %d %b}" if request.until else "")
            for request in result.requests
        ),
    )
    yield from _section(
        "Votes that it did not count:",
        (f'Post {v.post}, {v.player}: "{v.text}". {v.reason}' for v in result.uncounted),
    )
    shown = [m for m in result.messages if full or m.to is Recipient.HOST]
    yield from _section(
        "What it would have sent:" if full else "What it would have sent you:",
        (_message(result, message, full=full) for message in shown),
    )
    yield "\nNobody answers the bot in a rehearsal, and no roles are dealt."
    if not full:
        yield "Add --full to read every message whole, with the tallies and the players' mail."


def show(result: Rehearsal, *, full: bool) -> None:
    """Players' control codes never reach the terminal."""
    for text in _report(result, full=full):
        print("".join(c if c.isprintable() or c == "\n" else " " for c in text))
