"""One member's private messages."""

from dataclasses import dataclass, field

from modbot.practice.board.records import Mail


@dataclass(slots=True)
class Mailbox:
    received: list[Mail] = field(default_factory=list)
    """Everything ever sent to the member, oldest first."""
    sent: list[Mail] = field(default_factory=list)
    waiting: list[Mail] = field(default_factory=list)
    """Not yet collected, so the sender can still change or withdraw it."""
    held: list[Mail] = field(default_factory=list)
    inbox: dict[int, Mail] = field(default_factory=dict)

    def collect(self, size: int | None, release: bool) -> None:
        """Opening the inbox files new mail: as on phpBB, all of it or none.

        What did not fit stays held until it is released. An empty inbox takes any amount.
        """
        arriving, self.waiting = self.waiting, []
        if release:
            arriving, self.held = self.held + arriving, []
        if size and self.inbox and len(self.inbox) + len(arriving) > size:
            self.held += arriving
        else:
            self.inbox |= {mail.id: mail for mail in arriving}
