"""How scripted players write: each line in one of several ways, some of them slips."""

from dataclasses import dataclass

from modbot.game.chance import Chance
from parsers.votes.values import VoteFormat, VoteStyle

_HUNCHES = (
    "{} has been very quiet. Too quiet?",
    "didn't like how {} answered that tbh",
    "Nothing but a hunch, for now.",
    "{} is trying way too hard to look helpful",
    "Let's see what a bit of pressure does.",
    "Just got home, skimmed the thread. Gut says {}.",
    "I rolled a die and it said {}. Sue me",
    "{}, where were you last night? 👀",
    "Is nobody else bothered by {}??",
    "sorry, long day at work. catching up",
)
_AGREEMENTS = (
    "All right, I'm convinced.",
    "Reread everything and {} comes out worst.",
    "We need a flip today, people",
    "Sorry {}, nothing personal",
    "ugh fine",
    "If this is wrong I'm looking at whoever started it.",
    "Sheeping. Don't judge me",
    "yeah that defence did not help, {}",
)
_PROTESTS = (
    "Wow. You are all making a huge mistake.",
    "I'm town!! Look at who jumped on this wagon",
    "ok this is lazy, what's the actual case on me?",
)
_FIXES = ("oops, forgot the tags", "Let me try that again", "EBWOP")
_ORDERS = (
    "{verb} {name}",
    "{Verb}: {name}",
    "Hi! I'd like to {verb} {name} tonight please.\nThanks,\n{me}",
    "{verb} {lower} pls",
    "I'll {verb} {name}. Something about that last post felt off.",
    "[b]{Verb} {name}[/b]",
    "{slip} {name}\n\nSent from my phone",
    "{verb} {other}. Actually no, make it {name}",
    "My suspects:\n1. {name}\n2. {other}\n\n{Verb} {name}.",
    "maybe {verb} {name}? idk",
    "leaning towards {name} I guess",
    "When's the deadline? Anyway, {verb} {name}",
)
_BALLOTS = ("vote {}", "Vote: {}", "I vote for {}", "Hi, please put my vote on {}. Thanks!")
_YESES = ("yes", "yep, thanks", "Yes please", "yeah sorry")


def _swapped(word: str) -> str:
    """With its last two letters the wrong way round."""
    return word[:-2] + word[-1] + word[-2] if len(word) > 4 else word


@dataclass(frozen=True, slots=True)
class Manner:
    """One player's way with words at one moment. The same seed and `key` give the same words."""

    chance: Chance
    key: str

    def _one(self, ways: tuple[str, ...]) -> str:
        return self.chance.pick(ways, self.key, ways[0])

    def hunch(self, name: str) -> str:
        return self._one(_HUNCHES).format(name)

    def agreement(self, name: str) -> str:
        return self._one(_AGREEMENTS).format(name)

    def protest(self) -> str:
        return self._one(_PROTESTS)

    def fix(self) -> str:
        return self._one(_FIXES)

    def yes(self) -> str:
        return self._one(_YESES)

    def ballot(self, name: str) -> str:
        return self._one(_BALLOTS).format(name)

    def forgets_tags(self) -> bool:
        return self.chance.happens(0.2, self.key, "tags")

    def vote(self, form: VoteFormat, name: str, *, sloppy: bool = False) -> str:
        """What goes in bold."""
        if form.style is not VoteStyle.BOLD:
            return coloured(form, name.upper())
        keyword = self._one(
            (f"{form.keyword.capitalize()}:", f"{form.keyword.upper()}:", form.keyword)
        )
        written = self._one((name, name.lower(), _swapped(name))) if sloppy else name
        return coloured(form, f"{keyword} {written}")

    def order(self, verb: str, name: str, *, other: str, me: str) -> str:
        words = {"Verb": verb.capitalize(), "slip": _swapped(verb), "lower": name.lower()}
        return self._one(_ORDERS).format(verb=verb, name=name, other=other, me=me, **words)


def coloured(form: VoteFormat, words: str) -> str:
    return f"[color={form.ink}]{words}[/color]" if form.ink else words


def sample_vote(form: VoteFormat, name: str) -> str:
    bold = form.style is VoteStyle.BOLD
    return (
        f"[b]{coloured(form, f'{form.keyword.capitalize()}: {name}' if bold else name.upper())}[/b]"
    )
