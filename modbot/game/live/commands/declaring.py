"""How a host's command is declared: its words, help, form and handler, in one place."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType

from modbot.game.live.commands.arguments import Arguments
from modbot.game.live.commands.forms import CommandForm
from modbot.game.live.decision import Decision
from parsers.commands import Verb, verb
from wording import Text

Handler = Callable[[Decision, Arguments], Text]
"""Returns the reply. If it raises `InputError`, nothing that it did is kept."""


@dataclass(frozen=True, slots=True)
class HostCommand:
    verb: Verb
    does: Text
    run: Handler
    form: CommandForm | None
    warning: str
    """The console asks first, in these words, where a command is hard to take back."""
    after_the_end: bool
    undoable: bool
    """`undo` can take it back alone."""

    @property
    def name(self) -> str:
        return self.verb.name

    @property
    def usage(self) -> str:
        return self.verb.usage


def command(
    usage: str,
    does: Text,
    form: CommandForm | None = None,
    *,
    aliases: tuple[str, ...] = (),
    warning: str = "",
    after_the_end: bool = False,
    undoable: bool = False,
) -> Callable[[Handler], HostCommand]:
    """`usage` is the name and then the arguments in capitals, as `parsers.commands.verb` reads."""
    words = verb(usage, *aliases)
    named = form and replace(form, verb=words.name)
    return lambda run: HostCommand(words, does, run, named, warning, after_the_end, undoable)


def declared_in(*modules: ModuleType) -> dict[str, HostCommand]:
    found = (value for module in modules for value in vars(module).values())
    return {each.name: each for each in found if isinstance(each, HostCommand)}
