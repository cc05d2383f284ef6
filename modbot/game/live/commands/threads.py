"""Commands on the thread itself."""

import re

from modbot.game.live.commands.arguments import Arguments
from modbot.game.live.commands.declaring import command
from modbot.game.live.commands.forms import CommandForm, Field, Group
from modbot.game.live.decision import Decision
from modbot.game.live.events.threads import Continued, Tagged
from modbot.game.live.flow import tallies
from modbot.game.live.players import tags
from modbot.game.live.state.public import Stage
from parsers.errors import InputError
from wording import Text, say

_ADDRESS = re.compile(r"(https?://[^\s/@<>\"\[\]…]+/[^\s#<>\"\[\]…]+)(?:#\S*)?")
_SESSION = re.compile(r"(?i)(?<=[?&;])(?:sid|s|phpsessid)=[0-9a-z]{16,}[&;]?")
"""The address is published, and this part of it would be the host's login."""


@command(
    "tag",
    say("threads.tag_does"),
    CommandForm(Group.SPEAKING, "Tag the living", (), tags.is_possible),
    aliases=("ping", "tag all", "tag everyone"),
)
def _tag(decision: Decision, arguments: Arguments) -> Text:
    if not tags.is_possible(decision.public):
        raise InputError(say("threads.no_tags"))
    decision.emit(Tagged())
    return say("threads.tagged")


@command(
    "new thread ADDRESS",
    say("threads.move_does"),
    CommandForm(Group.SPEAKING, "Go on in a new thread", (Field("address", "Its address"),)),
    aliases=("continue in", "continue at"),
)
def _new_thread(decision: Decision, arguments: Arguments) -> Text:
    found = _ADDRESS.fullmatch(arguments.text.strip("<> "))
    # Forums shorten the links that they show.
    if found is None or "..." in found[1]:
        raise InputError(say("threads.no_address"))
    url = _SESSION.sub("", found[1]).rstrip("&;?")
    places = (room.place for room in decision.secret.rooms.values())
    if url in (decision.public.address, *places):
        raise InputError(say("threads.in_use"))
    decision.emit(Continued(url))
    if decision.phase.stage is Stage.DAY:
        tallies.post_tally(decision)
    return say("threads.moved", url=url)
