"""Effects that put a question to a player or to the host."""

import re

from modbot.game.engine.night.actions import action_for, declare
from modbot.game.engine.orders import legality, reader
from modbot.game.engine.orders.reader import OrderReader, OrderRefused
from modbot.game.engine.questions import ask
from modbot.game.engine.ruling import Verdict
from modbot.game.engine.scene import Action, Scene
from modbot.game.engine.table import Seat
from modbot.game.engine.triggers import perform
from modbot.game.roles.vocabulary import Template, Who, effect
from parsers import orders
from parsers.names import Fit
from wording import Text, say

_SYNONYMS = {
    "yes": ("y", "accept", "join", "proceed", "continue", "keep going", "true", "ok"),
    "no": ("n", "decline", "refuse", "reject", "cancel", "retreat", "false", "pass"),
}


@effect(asks=True)
def choose(scene: Scene, seat: Seat, *, text: Template, default: str, host: bool = False) -> None:
    """Ask the player, or the `host`, for one of the `options`, and run its effects.

    Other words for an option follow its name, after `/`.
    """
    written = scene.effect.options if scene.effect else {}
    options = {names.split("/")[0]: effects for names, effects in written.items()}
    words = {same: word for word in options for same in _SYNONYMS.get(word, ())}
    for word, same in _SYNONYMS.items():
        if len(meant := [option for option in options if option in same]) == 1:
            words |= dict.fromkeys((word, *same), meant[0])
    words |= {word: names.split("/")[0] for names in written for word in names.split("/")}

    def read(answer: str) -> str:
        # "join the Mafia" names an option, though "join" alone would mean yes.
        tails = [answer[found.start() :] for found in re.finditer(r"\w+", answer)]
        within = {word for tail in tails if (word := orders.take_word(tail, options)[0])}
        for opening in orders.openings(orders.after_verb(answer, [scene.label]) or answer):
            word = orders.take_word(opening, words)[0]
            if word and (word in options or not within):
                return words[word]
        if len(within) == 1 and not orders.hedges(answer):
            return within.pop()
        raise OrderRefused(Verdict.AMBIGUOUS, say("results.answer_with", options=[*options]))

    asked = None if host else seat
    chosen = ask(scene, asked, scene.sentence(text), read, (default, default), [*options])
    scene.run.log.append(say("log.answers", ability=scene.label, name=asked, answer=chosen))
    perform(scene, options.get(chosen, ()))


@effect(asks=True)
def choose_player(
    scene: Scene, seat: Seat, *, text: Template, among: Who, default: Who = ""
) -> bool:
    """Ask the player to name one `among` these, who is `chosen` in `then`."""
    seats, names = scene.select(among), reader.roster(scene.run)
    if not seats:
        return False

    def read(answer: str) -> Seat | None:
        if orders.is_pass(answer):
            return None
        words, prefer = answer.split(), [candidate.id for candidate in seats]
        for loosest in (Fit.SPELLING, Fit.TYPO):
            for start in range(min(len(words), 5)):
                match = names.match(" ".join(words[start:]), prefer=prefer, loosest=loosest)
                if (named := scene.run.seat(match.seat)) and named in seats:
                    return named
        raise OrderRefused(Verdict.AMBIGUOUS, say("results.name_one", names=[*seats]))

    fallback: tuple[Seat | None, Text] = (None, say("results.default_nobody"))
    if default:
        fallback = (scene.one(default), say("results.default_drawn"))
    scene.chosen = ask(scene, seat, scene.sentence(text), read, fallback, [s.name for s in seats])
    return scene.chosen is not None


def ask_order(scene: Scene, asked: Seat, actor: Seat, text: Text, only: str = "") -> Action | None:
    """An action for `actor` that `asked` orders now, with any ability or `only` one."""
    run = scene.run
    powers = [
        power
        for power in legality.powers(run, actor)
        if power.ability.timing == "night"
        and only in ("", power.ability.name)
        and not legality.unusable(run, power)
    ]
    if not powers:
        return None

    def read(answer: str) -> Action | None:
        if orders.is_pass(answer) or answer.casefold() in ("no", "keep"):
            return None
        line = orders.OrderLine(answer, False, "")
        reading = OrderReader(run, actor, powers, timed=False).read(line, bare=powers)
        return action_for(run, reading.order, len(run.table.orders))

    forms = legality.usages(run, powers)
    question = say("results.order_wanted", question=text, orders=forms)
    return ask(
        scene, asked, question, read, (None, say("results.default_no_new_order")), actor=actor
    )


@effect(sways="orders", asks=True)
def extra_action(scene: Scene, seat: Seat, *, text: Template) -> bool:
    """The player may order one more action tonight."""
    action = ask_order(scene, seat, seat, scene.sentence(text))
    if action:
        declare(scene.run, action)
    return action is not None


@effect(sways="orders", asks=True)
def change_order(scene: Scene, seat: Seat, *, text: Template) -> bool:
    """The player may replace the actions of theirs that have not yet resolved."""
    agenda = scene.run.agenda
    if any(action.actor is seat for action in agenda.done):
        return False
    action = ask_order(scene, seat, seat, scene.sentence(text))
    if action:
        agenda.pending = [pending for pending in agenda.pending if pending.actor is not seat]
        declare(scene.run, action)
    return action is not None


@effect(asks=True)
def retry(scene: Scene, seat: Seat, *, text: Template) -> bool:
    """The user may aim this ability again, at no cost."""
    ability = scene.action.ability.name if scene.action else ""
    action = ask_order(scene, scene.actor, scene.actor, scene.sentence(text), ability)
    if action:
        action.paid = True
        declare(scene.run, action)
    return action is not None
