"""What a game decided, and whether the board shows all of it: once, and in good time."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import timedelta

import modbot.game.live.game as live
from modbot.game.live.events import public, secret
from modbot.game.live.events.voting import VotingClosed
from modbot.game.live.flow import calendar
from modbot.game.live.state import adapter
from modbot.game.live.state.public import Stage
from modbot.host.outbound.packing import references_in
from modbot.store.outbox import Status
from tests.faults.script import POLL_MINUTES, How, When
from wording import Text, say

PROMPTLY = timedelta(minutes=7)
"""Once the site has answered for this long, a stage that is due to end has ended."""
A_LETTER = timedelta(seconds=20)
"""Results get as long again, and this much for each player."""
_MARKUP = re.compile(r"\[/?[a-z]+(?:=[^\]]*)?\]|\W+")


@dataclass
class Record:
    rulings: list = field(default_factory=list)
    """Every final count and writeup, and the ending with its log of each night."""
    counts: dict = field(default_factory=dict)
    secrets: dict = field(default_factory=lambda: defaultdict(list))
    owed: list = field(default_factory=list)
    """To whom (None for the thread), which words, and since when."""
    endings: list = field(default_factory=list)
    """When each stage was due to end, and its serial."""
    undone: bool = False


def record_of(journal, decided):
    record, state = Record(), live.State()
    for number, event in enumerate(map(live.event_from_json, journal)):
        before, state = state, live.fold(state, event)
        recorded = replace(event, at=decided[number]) if number < len(decided) else event
        _note_rulings(record, before, recorded)
        _note_secrets(record, state, recorded)
        old, new = before.public.phase, state.public.phase
        ended = new.serial != old.serial and not isinstance(event, public.Undone)
        if ended or (state.public.over and not before.public.over):
            cutoff = calendar.cutoff(before.public)
            if old.stage is Stage.DAY and old.hammered:
                noticed = old.hammered + timedelta(minutes=POLL_MINUTES)
                record.endings.append((min(noticed, cutoff or noticed), old.serial))
            elif cutoff and cutoff <= event.at:
                record.endings.append((cutoff, old.serial))
    return record


def _note_rulings(record, before, event):
    names, phase = before.public.names, before.public.phase
    match event:
        case VotingClosed():
            cast = before.secret.ballots.get(before.public.opened_by) or before.public.day.standing
            votes = {names[v.voter]: names.get(v.target, v.target) for v in cast if v.target}
            record.counts[phase.label] = votes
            record.rulings.append((phase.label, votes, event.condemned))
        case public.Ruled():
            writeup = event.writeup
            gone = [(names[each.seat], each.fate) for each in writeup.departures]
            record.rulings.append((phase.label, gone, [*map(str, writeup.announcements)]))
            record.owed += [(None, name, event.at) for name, _ in gone]
        case public.Undone():
            # What the undone ruling had yet to say is not said.
            record.undone, ruled = True, max(at for _, _, at in record.owed)
            record.owed = [each for each in record.owed if each[2] < min(ruled, event.at)]
        case public.Announced():
            record.rulings.append((phase.label, event.text))
            record.owed.append((None, event.text, event.at))
        case public.Ended():
            logs = [f"{at}: {line}" for at, lines in event.ending.logs.items() for line in lines]
            record.rulings += [("over", event.ending.winners, event.ending.roles), *sorted(logs)]


def _note_secrets(record, state, event):
    match event:
        case secret.RoleSent():
            record.owed += [(to.name, event.card.win, event.at) for to in event.to.values()]
        case secret.ResultSent():
            record.secrets[event.seat] += map(str, event.lines)
            name = state.public.names[event.seat]
            record.owed += [(name, line, event.at) for line in event.lines]
        case secret.Told() if event.note == "question":
            question = str(adapter(Text).validate_python(event.facts["text"]))
            record.secrets[event.seat].append(question)
            record.owed.append((state.public.names[event.seat], question, event.at))
        case secret.Commanded():
            record.secrets["host"].append((event.text, event.ok))


def _words(text):
    return _MARKUP.sub("", str(text))


class Evidence:
    """What the bot's account left on the board, and when it was hindered."""

    def __init__(self, board, bot, outages):
        posts = [p for topic in board.topics.values() for p in topic.visible if p.author is bot]
        self.writings = [*posts, *board.mailbox(bot).sent]
        self.by_reference, self._by_reader = defaultdict(list), defaultdict(list)
        for each in self.writings:
            reader = each.to[0].name if hasattr(each, "to") else None
            self._by_reader[reader].append((each.time, _words(each.text)))
            for reference in references_in(each.text):
                self.by_reference[reference].append(each)
        self._outages = sorted(outages)

    def arrival(self, reader, words, since=None):
        wanted = _words(words)
        return min(
            (
                time
                for time, text in self._by_reader[reader]
                if wanted in text and (since is None or time >= since - timedelta(minutes=1))
            ),
            default=None,
        )

    def longest_calm(self, start, end):
        longest = timedelta(0)
        for began, ended in (*(each for each in self._outages if each[0] < end), (end, end)):
            longest, start = max(longest, began - start), max(start, ended)
        return longest


def doubles(evidence, may_land_late, ended):
    """A write that lands minutes late is marked as a repeat, or retracted while the game lasts."""
    repeat, grace = str(say("running.repeat")), timedelta(minutes=POLL_MINUTES)
    for reference, copies in evidence.by_reference.items():
        bare = [each for each in copies if not (may_land_late and repeat in each.text)]
        too_late = may_land_late and max(each.time for each in copies) > ended - grace
        if len(bare) > 1 and not too_late:
            yield f"Doubled: ref {reference}."


def undelivered(record, parcels, evidence, people):
    for reader, words, since in record.owed:
        if (arrived := evidence.arrival(reader, words, since)) is None:
            yield f"Lost message: {reader or 'the thread'} was owed {str(words)!r}."
        elif evidence.longest_calm(since, arrived) > PROMPTLY + 2 * people * A_LETTER:
            yield f"Late message: {reader or 'the thread'} got {str(words)!r} at {arrived:%T}."
    for parcel in parcels:
        message = parcel.message
        if message.kind not in ("post", "message", "alert", "chat"):
            continue
        needless = message.topic or message.moot_after or (message.revocable and record.undone)
        if parcel.status is Status.CANCELLED and needless:
            continue
        merged = message.kind in ("message", "alert") and evidence.arrival(
            message.to[0].name, message.text.partition("\n")[2]
        )
        if not (merged or parcel.reference in evidence.by_reference):
            yield f"Lost message: ref {parcel.reference}."


def delays(record, parcels, evidence):
    """Each stage's end is made known by the next stage's post, or by the game's last."""
    posts = [
        p for p in parcels if p.message.kind == "post" and p.reference in evidence.by_reference
    ]
    opening = {int(p.message.key[6:]): p for p in posts if (p.message.key or "")[:6] == "phase:"}
    for due, serial in record.endings:
        parcel = next((opening[later] for later in sorted(opening) if later > serial), posts[-1])
        posted = min(each.time for each in evidence.by_reference[parcel.reference])
        if evidence.longest_calm(due, posted) > PROMPTLY:
            yield f"Slow: the stage due to end at {due:%T} was ended at {posted:%T}."


def miscounts(record, script):
    """What can be told from the players' own moves."""
    if not any(ruling[0] == "over" for ruling in record.rulings):
        yield "The game never ended."
    for (label, stage), moves in script.scenes.items() if script.kind.plain else ():
        in_time = [move for move in moves if move.when not in (When.TOO_LATE, When.AFTER_THE_END)]
        standing = {}
        for move in in_time:
            if move.vote is not None:
                standing[move.who] = move.vote
            elif move.how is not How.POST and move.text.startswith("strike "):
                standing[move.text.split()[1]] = ""
        cast = {voter: target for voter, target in standing.items() if target}
        if stage is Stage.DAY and cast and (counted := record.counts.get(label)) != cast:
            yield f"Lost vote: {label} counted {counted}, not {cast}."


def differences(record, unfaulted):
    for ours, theirs in zip([*record.rulings, None], [*unfaulted.rulings, None], strict=False):
        if ours != theirs:
            yield f"Other rulings: {ours}, not {theirs}."
            break
    for reader in {*record.secrets, *unfaulted.secrets}:
        told, usual = Counter(record.secrets[reader]), Counter(unfaulted.secrets[reader])
        if told != usual:
            yield f"Other secrets: {reader} was told {[*told - usual]}, not {[*usual - told]}."
