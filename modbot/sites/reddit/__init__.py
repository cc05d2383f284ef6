"""Reddit, through PRAW: a submission is the thread, and chat carries the private messages."""

from modbot.clock import Clock
from modbot.sites.facts import PASSWORD, Credential, EngineFacts, by_path
from modbot.sites.protocol import SiteConfig
from modbot.sites.reddit.site import Reddit

FACTS = EngineFacts(
    "Reddit",
    r"reddit\.com/",
    lambda thread, post: by_path("{0}/")(thread, post.removeprefix("t1_")),
    markup="markdown",
    credentials=(
        Credential("client_id", "The app's client id"),
        Credential("client_secret", "The app's secret"),
        PASSWORD,
    ),
)


def connect(config: SiteConfig, clock: Clock) -> Reddit:
    return Reddit(config, clock)
