"""What the practice board tells a person about where their game stands."""

from modbot.game.live.state.public import Public, PublicSeat, Stage
from modbot.practice.board import Guide
from modbot.practice.manners import sample_vote


def _ending(public: Public, seat: PublicSeat) -> Guide:
    won = seat.name in public.winners
    winners = ", ".join(public.winners) or "nobody"
    return Guide("You won!" if won else "The game is over.", f"Won by {winners}.")


def guide_for(public: Public, person: str) -> Guide:
    phase = public.phase
    seat = next((seat for seat in public.seats.values() if seat.name == person), None)
    if seat is None or phase.stage is Stage.DEALING:
        return Guide("The game is starting.", "Your role will be in your messages.")
    if public.over:
        return _ending(public, seat)
    title, deadline = str(phase.title), phase.deadline
    if not seat.alive:
        return Guide(title, "You are out of the game.", deadline, "Skip to the end")
    other = next((public.names[s] for s in public.living if s != seat.id), person)
    if phase.stage is not Stage.DAY:
        advice = "If your role can act, tell the host in your own words."
        return Guide(title, advice, deadline, "Skip ahead", writes_to_host=True)
    if public.settings.ballots.secret:
        advice = f'Votes are secret: send the host "vote {other}".'
        return Guide(title, advice, deadline, "Skip ahead", writes_to_host=True)
    vote = sample_vote(public.rules.format, other)
    return Guide(title, "Your role is in your messages.", deadline, "Skip ahead", vote=vote)
