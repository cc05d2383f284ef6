import pytest

from modbot.host.config.drafts import drafts_in
from modbot.host.config.home import Home
from tests.host.rig import PLAYERS
from tests.sites.stages.phpbb import PASSWORD
from tests.web.client import hidden, host, text_of


class Steps:
    """A host at a draft's pages, with no browser."""

    def __init__(self, rig):
        self.rig, self.client, self.home = rig, host(rig), Home.of(rig.database)
        self.csrf = {"csrf": hidden(self.client.get("/"))["csrf"]}
        self.begin()

    def begin(self, **form):
        self.url = self.client.post("/new", data=self.csrf | form).location.removesuffix("/forum")

    @property
    def draft(self):
        return next(draft for draft in drafts_in(self.home) if self.url.endswith(draft.id))

    def get(self, page):
        return self.client.get(f"{self.url}/{page}")

    def send(self, page, do="", **form):
        data = self.csrf | {"do": do} | {key.replace("__", "-"): form[key] for key in form}
        answer = self.client.post(f"{self.url}/{page}", data=data, follow_redirects=True)
        assert answer.status_code == 200
        return answer

    def refusal(self, page, do="", **form):
        return text_of(self.send(page, do, **form), "[role=alert]")

    def log_in(self, password=PASSWORD, thread=None):
        self.send("forum", "address", thread=thread or self.rig.stage.thread, title="Trial")
        account = {"engine": "phpbb", "username": "Mod Bot", "hosts": "Host"}
        return self.send("forum", "login", secret__password=password, **account)

    def ready(self):
        self.log_in()
        self.send("players", "next", players="\n".join(PLAYERS))
        self.send("setup", "use mountainous")
        self.send("pace", "next", pace="usual", zone="Europe/London")

    def build(self, *roles):
        self.send("setup", "build")
        for role in roles:
            self.send("build", f"add {role}")

    def files(self):
        return [path for path in self.rig.folder.rglob("*") if path.is_file()]


@pytest.fixture
def steps(rig):
    return Steps(rig)
