"""An account's secrets, as a form gives them. They go to a private file, and never back."""

from collections.abc import Mapping

from modbot.host import logs
from modbot.sites import facts_of
from modbot.sites.facts import Credential

EXTRAS = (
    Credential("alerts", "An Apprise address, for alerts on your phone or by e-mail", True),
    Credential("discord_token", "A Discord bot's token, for chats on Discord", True),
)


def secrets_in(form: Mapping[str, str], engine: str) -> dict[str, str]:
    """A field that is left empty keeps what is stored."""
    names = (each.name for each in (*facts_of(engine).credentials, *EXTRAS))
    given = {name: form[f"secret-{name}"] for name in names if form.get(f"secret-{name}")}
    logs.hide(given.values())
    return given


def names_in(text: str) -> list[str]:
    return [name for line in text.splitlines() if (name := " ".join(line.split()))]


def told(text: str, secrets: Mapping[str, str]) -> str:
    """A fault as the console tells it. A site's own words might repeat what it was sent."""
    for secret in secrets.values():
        text = text.replace(secret, "[secret]")
    return text.replace(" in the game file", "")
