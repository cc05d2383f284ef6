"""Telling players and the thread, and changing the course of the game."""

from modbot.game.engine.scene import Scene
from modbot.game.engine.table import Seat
from modbot.game.roles.vocabulary import Template, effect


@effect()
def nothing(scene: Scene, seat: Seat) -> None:
    """Only chooses players for `then`, or a branch by `when`."""


@effect()
def tell(scene: Scene, seat: Seat, *, text: Template, value: Template = "") -> None:
    """Send the player a private word. A `value` makes it count as a result."""
    scene.run.tell(seat, scene.sentence(text), [scene.say(value)] if value else ())


@effect()
def announce(scene: Scene, seat: Seat, *, text: Template) -> None:
    """Add a line to the public writeup. The same line is not added twice."""
    line = scene.sentence(text)
    if line not in scene.run.announcements:
        scene.run.announcements.append(line)


@effect()
def log(scene: Scene, seat: Seat, *, text: Template) -> None:
    """Add a line to the host's log."""
    scene.run.log.append(scene.sentence(text))


@effect()
def write_will(scene: Scene, seat: Seat) -> None:
    """Keep the order's text as the player's last will."""
    seat.will = scene.action.text if scene.action else None


@effect()
def end_day(scene: Scene, seat: Seat) -> None:
    """End the day at once, with no lynch."""
    scene.run.ends_day = True


@effect()
def skip_day(scene: Scene, seat: Seat) -> None:
    """The next day is not played."""
    scene.run.table.skip_day = True


@effect()
def end_flavour(scene: Scene, seat: Seat) -> None:
    """Writeups carry no more flavour."""
    scene.run.table.plain_writeups = True


@effect()
def win(scene: Scene, seat: Seat) -> None:
    """The player has won, whatever happens next."""
    seat.won = True


@effect()
def end_game(scene: Scene, seat: Seat) -> None:
    """End the game. It is a draw, unless a faction has won in the same step."""
    scene.run.table.over = True
