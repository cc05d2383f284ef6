"""A home-made role, from choices. Its card is written as they are made."""

from dataclasses import replace

from modbot.setup import homemade
from modbot.setup.blueprint import Blueprint, Slot, checked
from modbot.setup.homemade import Happens, Recipe
from modbot.web.newgame.builder import blueprint_of, cards_of, keep
from modbot.web.newgame.visit import DraftVisit, Facts, Onward
from parsers.errors import InputError

_UNNAMED = "New Role"


def _recipe(visit: DraftVisit, blueprint: Blueprint) -> Recipe:
    if not visit.form:
        named = (each for each in blueprint.recipes if each.name == visit.query.get("role"))
        return next(named, Recipe())
    # What was ticked for another time is about to leave the form.
    timely = [key for deeds in _deeds_at(visit.line("when")).values() for key in deeds]
    return Recipe(
        visit.line("name").replace("’", "'"),
        visit.line("when"),
        visit.line("whom"),
        tuple(key for key in visit.form.getlist("deeds") if key in timely),
        int(visit.line("uses")) if visit.line("uses") in map(str, range(100)) else 0,
        tuple(visit.form.getlist("limits")),
        tuple(visit.form.getlist("traits")),
        visit.line("verb"),
    )


def _with_role(visit: DraftVisit, blueprint: Blueprint, recipe: Recipe) -> tuple[Blueprint, Slot]:
    factions = checked(blueprint, visit.draft.home.scratch()).setup.factions
    slot = Slot(visit.line("faction") or next(iter(factions)), recipe.name)
    return blueprint.with_recipe(recipe, visit.query.get("role", "")), slot


def _deeds_at(when: str) -> dict[str, dict[str, Happens]]:
    """By group."""
    groups: dict[str, dict[str, Happens]] = {}
    for key, deed in homemade.choices().deeds.items():
        if when in deed.when:
            groups.setdefault(deed.group, {})[key] = deed
    return groups


def show(visit: DraftVisit) -> Facts:
    blueprint, scratch = blueprint_of(visit), visit.draft.home.scratch()
    recipe = _recipe(visit, blueprint)
    facts: Facts = {"card": None, "fault": None, "aims": list(homemade.choices().whom)}
    try:
        facts["aims"] = homemade.aims_for(recipe)
        changed, slot = _with_role(visit, blueprint, replace(recipe, name=recipe.name or _UNNAMED))
        changed = changed.with_slot(slot)
        facts["card"] = cards_of(checked(changed, scratch), changed)[slot.key]
    except InputError as error:
        facts["fault"] = error
    return facts | {
        "recipe": recipe,
        "choices": homemade.choices(),
        "deeds": _deeds_at(recipe.when),
        "editing": any(each.name == visit.query.get("role") for each in blueprint.recipes),
        "factions": checked(blueprint, scratch).setup.factions,
    }


def take(visit: DraftVisit) -> Onward | None:
    blueprint = blueprint_of(visit)
    if visit.action == "remove":
        keep(visit, blueprint.without_recipe(visit.query.get("role", "")))
    elif visit.action == "save":
        changed, slot = _with_role(visit, blueprint, _recipe(visit, blueprint))
        keep(visit, changed if "role" in visit.query else changed.with_slot(slot))
    else:
        return None
    return Onward("build")
