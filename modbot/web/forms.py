"""The console's forms: those that the game's commands declare, and the outbox's."""

from collections.abc import Mapping

from modbot.game.live.commands import COMMANDS, VERBS
from modbot.game.live.commands.forms import CommandForm, Field, Group
from modbot.host.commands import unforced
from modbot.web.orders import order_of
from parsers.commands import Request
from parsers.errors import InputError

_REFERENCE = Field("reference", "Reference")

_OUTBOX = (
    CommandForm(
        None,
        "Mark as sent",
        (_REFERENCE, Field("post", "Post id", optional=True)),
        verb="outbox sent",
    ),
    CommandForm(None, "Not sent after all", (_REFERENCE,), verb="outbox unsent"),
    CommandForm(None, "Try again", (_REFERENCE,), verb="outbox retry"),
    CommandForm(None, "Drop", (_REFERENCE,), verb="outbox drop"),
)
FORMS = {form.verb: form for form in (*(c.form for c in COMMANDS.values() if c.form), *_OUTBOX)}
GROUPS = {group: [form for form in FORMS.values() if form.group is group] for group in Group}


def command_in(values: Mapping[str, str]) -> str:
    """What a submitted form asks for: its verb with its fields, or else the text as typed."""
    form = FORMS.get(values.get("verb", ""))
    if ability := values.get("ability"):
        details = (text for name, text in values.items() if name.startswith("detail-"))
        values = {"player": values.get("player", ""), "order": order_of(ability, details)}
    text = form.command(values) if form else values.get("text", "").strip()
    if not text:
        raise InputError('Write a command, such as "status" or "help".')
    return text.replace("\r\n", "\n")


def requests_in(text: str) -> list[Request]:
    """None for the outbox's commands, or for text that the game will refuse whole."""
    try:
        return VERBS.read_all(unforced(text))
    except InputError:
        return []
