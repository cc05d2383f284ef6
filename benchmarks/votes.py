"""Counting a day, beside selectolax's bare parse of the same posts; then the slowest posts.

    python -m benchmarks.votes

The day is made up, with the mix of real games: one post in ten votes, and more quote a vote.
The aim is that no post within the limits takes over 50 ms.
"""

import random
import time
from collections.abc import Callable
from functools import partial

from selectolax.lexbor import LexborHTMLParser

from modbot.game.day.rules import Lynch, VoteRules
from modbot.host.counting import Circumstances, count_day
from parsers import markup
from parsers.claims import read_claims
from parsers.markup import MAX_NESTING, MAX_POST_CHARS, MAX_POST_TAGS
from parsers.players import Player, roster_of
from parsers.posts import Post
from parsers.votes import VoteFormat, VoteStyle, read_votes

POSTS = 20_000
_NAMES = "Marigold42, Captain Tin Kettle, QuietHeron, QuietHarbor, Zoë, O'Malley, joycat, Bob, Newt"
PLAYERS = [
    Player((name,)) for name in f"{_NAMES}, lanternfish, Dr Quince, Ink_Well, Saffron".split(", ")
]
_TALK = (
    "I do not like that answer at all, and I said so on the last page.",
    "Why did you move your vote when the wagon was about to go through?",
    "Catching up now, and I will have more tonight.",
    "That reads like town frustration to me, though the timing is odd.",
    "Nobody has explained the third post, which is what started all of this.",
    "We have two days left, so let us narrow it down to a pair.",
)


def made_up_day() -> list[Post]:
    dice = random.Random(1)
    posts = []
    for number in range(POSTS):
        name = dice.choice(PLAYERS).name
        vote = f"<b>Vote: {dice.choice([name, name, name.lower(), name[:5], name[:-1] + 'x'])}</b>"
        html = "<br>".join(dice.choices(_TALK, k=dice.randint(1, 5)))
        if dice.random() < 0.4:
            quoted = dice.choice(_TALK) + vote * (dice.random() < 0.15)
            html = f"<blockquote><div><cite>{name} wrote:</cite>{quoted}</div></blockquote>{html}"
        html += f"<br>{vote}" * (dice.random() < 0.1)
        posts.append(Post(str(number), dice.choice(PLAYERS).name, html))
    return posts


def _filled(make: Callable[[int], str], opening: str = "") -> str:
    """As many pieces as the limits allow."""
    pieces, chars, tags = [opening], len(opening), opening.count("<")
    while True:
        piece = make(len(pieces))
        chars, tags = chars + len(piece), tags + piece.count("<")
        if chars > MAX_POST_CHARS or tags > MAX_POST_TAGS:
            return "".join(pieces)
        pieces.append(piece)


def hard_posts() -> dict[str, str]:
    unclosed = "".join(f'<b id="{n}">' for n in range(MAX_NESTING))
    return {
        "a vote a line": _filled(lambda n: f"<b>Vote: zq{n} wx{n} yv{n} ab{n} cd{n}</b><br>"),
        "votes on one line": _filled(lambda n: f"vote: zq{n} wx{n} yv{n} ab{n} ", "<b>"),
        "unmarked votes": _filled(lambda n: f"vote: zq{n} wx{n} yv{n} ab{n} cd{n} ef{n}<br>"),
        "red capitals": _filled(lambda n: f'<font color="red"><b>ZQ{n} WX{n} A B C</b></font> x '),
        "bold capitals": _filled(lambda n: f"<b>ZQ{n} WX{n} YV{n} AB{n} CD{n}</b><br>"),
        "a pasted tally": _filled(lambda n: f"<b>Vote: Bob</b> (2): a{n}b, c{n}d, e{n}f<br>"),
        "a colour a word": _filled(lambda n: f'<b style="color:#{n:06x}">I am a cop</b> ', "vote:"),
        "unclosed tags": _filled(lambda _: "<p>vote: x", unclosed),
        "spoilers": _filled(lambda n: f"<details><b>Vote: x{n}</b></details>vote:"),
        "typed tags": _filled(lambda _: "[quote][s][/s]", "<b>Vote: Bob</b>"),
        "claims": _filled(lambda n: f"I tracked zq{n} wx{n} and I am my cop claim, " * 6 + ". "),
        "one long word": _filled(lambda _: "v" * 100, "<b>I am vote:"),
        "punctuation": _filled(lambda _: '-[ "(. ' * 20, "<b>I vote:"),
        "accents": _filled(lambda _: "é\u0301\u200b " * 20, "<b>I vote:"),
    }


def cpu_ms(action: Callable[[], object], rounds: int = 3) -> float:
    """The least of a few runs, since a busy machine only ever adds time."""
    spent = []
    for _ in range(rounds):
        markup._parsed.cache_clear()
        began = time.process_time()
        action()
        spent.append(time.process_time() - began)
    return min(spent) * 1000


def main() -> None:
    posts, rules = made_up_day(), VoteRules(lynch=Lynch.PLURALITY)
    count = partial(count_day, posts, PLAYERS, rules, Circumstances())
    for what, action in {
        "bare parse": lambda: [LexborHTMLParser(post.html).text() for post in posts],
        "votes": count,
        "votes and claims": partial(count, claims=True),
    }.items():
        print(f"{what:<20}{POSTS / cpu_ms(action) * 1000:>10,.0f} posts per CPU second")
    roster = roster_of(PLAYERS)
    print(f"\n{'ms for one post':<20}", *(f"{name:>10}" for name in (*VoteStyle, "claims")))
    for what, html in hard_posts().items():
        reads = [partial(read_votes, html, roster, VoteFormat(style)) for style in VoteStyle]
        times = map(cpu_ms, [*reads, partial(read_claims, html, roster)])
        print(f"{what:<20}", *(f"{spent:>10.1f}" for spent in times))


if __name__ == "__main__":
    main()
