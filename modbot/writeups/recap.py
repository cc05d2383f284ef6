"""The host's log, retold for the last post."""

from modbot.game.live.state.public import Ending, Public
from wording import Text


def chapters(game: Public, ending: Ending) -> dict[str, list[Text]]:
    return {label: list(lines) for label, lines in ending.logs.items()}
