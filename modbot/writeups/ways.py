"""What the posts say of a game's cycle, ballots, strikes and switches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from modbot.game.engine.cycle import Nights
from modbot.game.live.state.public import PhaseKind, Public
from parsers.times import say_length
from wording import Sentence, Text, say


@dataclass(frozen=True, slots=True)
class Ways:
    """Lines for the sections of the opening post."""

    voting: Sequence[Sentence]
    time: Sequence[Sentence]
    playing: Sequence[Sentence]


def _cycle(public: Public) -> Iterator[Sentence]:
    clock = public.settings.clock
    if clock.choice:
        yield say("ways.choice", length=say_length(clock.choice))
    if clock.order.night is not Nights.SEPARATE:
        yield say("ways.combined" if clock.order.night is Nights.COMBINED else "ways.nightless")
    if clock.order.lynches > 1:
        yield say("ways.lynches", count=clock.order.lynches)
    if clock.soft_deadline:
        quiet, limit = say_length(clock.soft_deadline), say_length(clock.soft_limit)
        yield say("ways.soft_deadline", quiet=quiet, limit=limit)


def _voting(public: Public) -> Iterator[Sentence]:
    settings = public.settings
    if settings.ballots.secret:
        yield say("ways.shown", show=settings.ballots.show)
        yield _declaring(public)
    if settings.votes.majority_from > 1 and settings.votes.lynch == "majority":
        yield say("ways.majority_from", day=settings.votes.majority_from)


def _declaring(public: Public) -> Sentence:
    ballots = public.settings.ballots
    if not ballots.declared:
        return say("ways.undeclared")
    return say("ways.declared", how=public.rules.format.instructions, form=ballots.declare_with)


def _strikes(public: Public) -> Iterator[Sentence]:
    rules = public.settings.strikes
    if not rules.in_force:
        return
    lapses = {
        "vote": rules.missed_vote,
        "action": rules.missed_action and public.sample,
        "few posts": rules.min_posts,
        "many posts": rules.max_posts,
    }
    reasons = [
        say("strikes.rule", lapse=lapse, least=rules.min_posts, most=rules.max_posts)
        for lapse, counts in lapses.items()
        if counts
    ]
    penalty = say("strikes.penalty", then=rules.then)
    yield say("ways.strikes", reasons=reasons, limit=rules.limit, penalty=penalty)
    yield say("ways.strikes_shown", announce=rules.announce, actions=bool(lapses["action"]))


def _switches(public: Public) -> Iterator[Sentence]:
    switches = public.settings.switches
    if switches.mandatory_kill:
        yield say("ways.mandatory_kill")
    if switches.name_killer:
        yield say("ways.name_killer")
    if switches.winners_leave:
        yield say("ways.winners_leave")


def _form(public: Public) -> Iterator[Sentence]:
    if public.settings.form.url and public.sample:
        yield say("sheets.by_form", ballots=public.settings.ballots.secret)


def of_game(public: Public) -> Ways:
    """For the opening post: each way in which the game departs from days, nights and open votes."""
    playing = [*_form(public), *_strikes(public), *_switches(public)]
    return Ways([*_voting(public)], [*_cycle(public)], playing)


def how_to_vote(public: Public) -> Text:
    if public.settings.ballots.secret:
        return say("ways.by_ballot", bot=public.venue.bot.name)
    return public.rules.format.instructions


def of_phase(public: Public) -> list[Sentence]:
    """For the post that opens a vote."""
    phase, order = public.phase, public.settings.clock.order
    notes = [_declaring(public)] if public.settings.ballots.secret else []
    if phase.kind is PhaseKind.COMBINED and public.sample:
        notes.append(say("ways.orders_too"))
    notes += _form(public) if public.settings.ballots.secret else ()
    if phase.vote_number < order.lynches:
        notes.append(say("ways.another_vote"))
    return notes
