from pathlib import Path

from tests.sites.stages import reddit
from tests.sites.stages.reddit_pages import save_page


def test_a_relayed_reddit_game_is_told_where_to_save_its_pages(steps):
    stage = reddit.Subreddit(steps.rig.clock, ["Ann"])
    steps.send("forum", "address", thread=stage.thread.replace(".test/", ".test/reddit.com/"))
    login = {"engine": "reddit", "username": "Me", "relay": "on"}
    page = steps.send("forum", "login", **login)
    folder = steps.draft.keys["site"]["saved_pages"]
    assert f"{folder} holds no saved pages" in page.text
    assert "forum" not in steps.draft.notes.done
    save_page(stage, Path(folder, "signups.json"))
    steps.send("forum", "login", **login)
    assert "forum" in steps.draft.notes.done
