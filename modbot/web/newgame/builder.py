"""The setup builder: a cast, the roles to add, and each seat's modifiers, character and chats."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache

from flask import abort, redirect, url_for
from pydantic import TypeAdapter

from modbot.game.engine.referee import Referee
from modbot.game.engine.ruling import RoleCard
from modbot.game.roles.library import Library
from modbot.host.config.drafts import SETUP_FILE
from modbot.setup import balance, reference, verdict
from modbot.setup.blueprint import Blueprint, Slot, checked, referee_of, setup_text
from modbot.setup.files import validate
from modbot.setup.homemade import checked_name
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from modbot.web.offers import offers_in
from parsers.errors import InputError

_NAMES = "Ann Bob Cy Dee Eve Finn Gus Hal Ivy Jo Kit Lee Max Nell Oz Pat Rae Sam Tess Vic"
_USUAL = ("Vanilla", "Goon", "Cop", "Doctor", "Roleblocker", "Godfather", "Vigilante", "Tracker")
_TRIAL_GAMES = 150
_ANY_NUMBER = re.compile(r"\bX\b")
_SAMPLE_NUMBERS = (1, 2, 3)


def blueprint_of(visit: DraftVisit) -> Blueprint:
    chooser = url_for("draft", name=visit.draft.id, page="setup")
    return visit.draft.notes.blueprint or abort(redirect(chooser, 303))


def keep(visit: DraftVisit, blueprint: Blueprint) -> None:
    """A cast may be unplayable while it is built. The game takes it only once it is finished."""
    draft = visit.draft
    if blueprint == draft.notes.blueprint:
        return
    checked(blueprint, draft.home.scratch())
    draft.note(replace(draft.notes, blueprint=blueprint))
    draft.home.write(draft.path.with_name(SETUP_FILE), setup_text(blueprint))
    draft.change({"setup": None})
    draft.mark("setup", False)


def playable(visit: DraftVisit, blueprint: Blueprint) -> Referee:
    if not blueprint.slots:
        raise InputError("The cast is empty. Add some roles.")
    referee = referee_of(setup_text(blueprint), visit.draft.home.scratch())
    if len({referee.library.faction(slot.faction).name for slot in blueprint.slots}) < 2:
        raise InputError("The cast needs at least two factions.")
    return referee


def stand_ins(blueprint: Blueprint) -> dict[str, Slot]:
    """A made-up player for each seat."""
    seats = [slot for slot in blueprint.slots for _ in range(slot.count)]
    names = _NAMES.split()
    laps = ((names[n % len(names)], n // len(names)) for n in range(len(seats)))
    return {f"{name}{lap or ''}": slot for (name, lap), slot in zip(laps, seats, strict=True)}


def cards_of(referee: Referee, blueprint: Blueprint) -> dict[str, RoleCard]:
    """The card of each slot, by its key, as one of its holders would be sent it."""
    players = stand_ins(blueprint)
    cast = {name: slot.phrase for name, slot in players.items()}
    table = referee.deal({name: name for name in players}, "", cast, as_given=True).table
    return {
        slot.key: replace(referee.card(table, name), character=slot.character, flavour=slot.flavour)
        for name, slot in reversed(players.items())
    }


@lru_cache(maxsize=8)
def _judged(referee: Referee) -> verdict.Assessment:
    return verdict.judge(referee, games=_TRIAL_GAMES, with_pivot=False)


def show(visit: DraftVisit) -> Facts:
    blueprint = blueprint_of(visit)
    referee = checked(blueprint, visit.draft.home.scratch())
    own = [recipe.name for recipe in blueprint.recipes]
    first = {name: place for place, name in enumerate(dict.fromkeys([*own, *_USUAL]))}
    facts: Facts = {"cards": {}, "balance": None, "verdict": None, "fault": None}
    try:
        facts["cards"] = cards_of(referee, blueprint) if blueprint.slots else {}
        whole = playable(visit, blueprint)
        facts["balance"] = balance.weigh(whole, blueprint.size, "1")
        facts["verdict"] = _judged(whole) if visit.action == "judge" else None
    except InputError as error:
        facts["fault"] = error
    return facts | {
        "headline": verdict.headline,
        "reasons": verdict.reasons,
        "blueprint": blueprint,
        "seats": visit.seats,
        "plain": referee.setup.sample,
        "own": own,
        "offers": sorted(
            offers_in(referee.library), key=lambda offer: first.get(offer.entry.name, len(first))
        ),
    }


def _place(blueprint: Blueprint, key: str) -> int:
    for place, slot in enumerate(blueprint.slots):
        if slot.key == key:
            return place
    raise InputError("That seat has left the cast since this page was shown.")


def _finish(visit: DraftVisit, blueprint: Blueprint) -> Onward:
    playable(visit, blueprint)
    if visit.seats not in (0, blueprint.size):
        raise InputError(
            f"The cast has {blueprint.size} seats, and you have {visit.seats} players."
        )
    visit.draft.change({"setup": SETUP_FILE, "mode": None})
    visit.draft.mark("setup")
    return Onward("pace")


def _described(visit: DraftVisit, blueprint: Blueprint) -> Blueprint:
    told = {name: visit.line(name) for name in ("title", "reveal", "flip") if visit.line(name)}
    return validate(TypeAdapter(Blueprint), asdict(blueprint) | told, "The setup")


def take(visit: DraftVisit) -> Onward | None:
    if visit.action == "judge":
        return None
    blueprint = _described(visit, blueprint_of(visit))
    action, _, subject = visit.action.partition(" ")
    if action == "add":
        faction, _, role = subject.partition(":")
        blueprint = blueprint.with_slot(Slot(faction, role))
    elif action in ("more", "fewer"):
        place = _place(blueprint, subject)
        slot = blueprint.slots[place]
        count = slot.count + (1 if action == "more" else -1)
        blueprint = blueprint.with_slot(replace(slot, count=count), place)
    elif action == "fill" and visit.seats > blueprint.size:
        library = checked(blueprint, visit.draft.home.scratch()).library
        plain = library.casting(library.setup.sample)
        count = visit.seats - blueprint.size
        blueprint = blueprint.with_slot(Slot(plain.faction.name, plain.roles[0].name, count))
    keep(visit, blueprint)
    return _finish(visit, blueprint) if action == "finish" else Onward("build")


def _submitted(visit: DraftVisit, old: Slot) -> Slot:
    """Of several seats that were alike, only one takes a character."""
    character, chat = visit.line("character"), visit.line("chat")
    chats = [*visit.form.getlist("chats"), *[chat] * bool(chat)]
    return Slot(
        visit.line("faction"),
        visit.line("role"),
        1 if character or visit.line("only") else old.count,
        tuple(filter(None, visit.form.getlist("modifiers"))),
        visit.line("second_role"),
        tuple(dict.fromkeys(checked_name(each, "the chat a name") for each in chats)),
        checked_name(character, "the character a name") if character else "",
        visit.text("flavour") if character else "",
        visit.line("safe_claim") if character else "",
    )


def _changed(visit: DraftVisit, blueprint: Blueprint) -> tuple[Blueprint, Slot]:
    place = _place(blueprint, visit.query.get("seat", ""))
    old = blueprint.slots[place]
    new = _submitted(visit, old) if visit.form else old
    if new.count == old.count:
        return blueprint.with_slot(new, place), new
    return blueprint.with_slot(replace(old, count=old.count - 1), place).with_slot(new), new


def _modifiers(library: Library, role: str) -> Iterator[tuple[list[str], str]]:
    """Those that suit a role, each in its few usual forms, and with its card."""
    for entry in reference.entries_of(library):
        if entry.kind == "modifier":
            forms = dict.fromkeys(_ANY_NUMBER.sub(str(n), entry.name) for n in _SAMPLE_NUMBERS)
            with suppress(InputError):
                library.parts(f"{next(iter(forms))} {role}")
                yield list(forms), entry.card


def show_slot(visit: DraftVisit) -> Facts:
    blueprint, scratch = blueprint_of(visit), visit.draft.home.scratch()
    slots = [slot for slot in blueprint.slots if slot.key == visit.query.get("seat")]
    slot = (
        slots[0] if slots else abort(redirect(url_for("draft", name=visit.draft.id, page="build")))
    )
    library = checked(blueprint, scratch).library
    facts: Facts = {"card": None, "fault": None}
    try:
        changed, new = _changed(visit, blueprint)
        facts["card"] = cards_of(checked(changed, scratch), changed)[new.key]
    except InputError as error:
        facts["fault"] = error
    return facts | {
        "blueprint": blueprint,
        "slot": slot,
        "factions": dict.fromkeys([*library.setup.factions, slot.faction]),
        "roles": list(
            dict.fromkeys([*(each.entry.name for each in offers_in(library)), slot.role])
        ),
        "modifiers": list(_modifiers(library, visit.line("role") or slot.role)),
    }


def take_slot(visit: DraftVisit) -> Onward | None:
    if visit.action != "save":
        return None
    keep(visit, _changed(visit, blueprint_of(visit))[0])
    return Onward("build")
