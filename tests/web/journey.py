"""A host's way through a new game's steps, in a browser. `seen` is told of each page."""

from contextlib import contextmanager

from playwright.sync_api import expect

from modbot.web.guard import load_token
from modbot.web.serving import console


@contextmanager
def logged_in(page, game):
    with console(game.database, game.clock, "0") as url:
        page.goto(f"{url}login#{load_token(game.database)}")
        page.wait_for_url(url)
        yield url


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def go(page, name):
    page.get_by_role("link", name=name).first.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def give_thread(page, thread, title, seen):
    page.get_by_label("The thread's address").fill(thread)
    page.get_by_label("The game's title").fill(title)
    seen("address")
    press(page, "Continue")
    expect(page.get_by_text("A thread on phpBB")).to_be_visible()


def log_in(page, password, seen):
    page.get_by_label("The bot's account name").fill("Mod Bot")
    page.get_by_label("Your own account").fill("Host")
    page.get_by_label("Password", exact=True).fill(f"not {password}")
    press(page, "Log in and check")
    expect(page.get_by_text("The bot cannot host here yet")).to_be_visible()
    seen("refused")
    page.get_by_label("Password", exact=True).fill(password)
    press(page, "Log in and check")
    expect(page.get_by_text("The bot can host here")).to_be_visible()
    seen("findings")
    go(page, "Next: the players")


def list_players(page, players, seen):
    listed = "\n".join(f"{n}. {name}" for n, name in enumerate(players, 1))
    page.get_by_label("Players, one a line").fill(f"{listed}x")
    press(page, "Check the names")
    expect(page.get_by_role("alert")).to_contain_text(f"no member called {players[-1]}x")
    seen("players")
    page.get_by_label("Players, one a line").fill(listed)
    press(page, "Check the names")
    press(page, "Next: the setup")
    expect(page.get_by_role("heading", name="Choose a setup")).to_be_visible()
    seen("setups")


def build_setup(page, seen):
    """One Goon, and a Gossip who twice learns whether two players are on one side."""
    press(page, "Build a setup")
    page.get_by_label("Search by name").fill("goon")
    expect(page.get_by_role("button", name="Add Town Cop")).to_be_hidden()
    press(page, "Add Mafia Goon")
    expect(page.get_by_role("region", name="The cast")).to_contain_text("Goon")
    expect(page.get_by_label("Search by name")).to_have_value("goon")

    go(page, "Invent a role")
    page.get_by_label("The role's name").fill("Gossip")
    page.get_by_label("Learn whether two players are on one side").check()
    page.get_by_label("Uses in the game").select_option("2")
    expect(page.get_by_role("region", name="The role's card")).to_contain_text("2 times")
    seen("role")
    press(page, "Add it to the cast")
    press(page, "Fill the rest with Town Vanilla")
    expect(page.get_by_role("region", name="The cast")).to_contain_text("Vanilla")

    go(page, "Try a night")
    order = page.get_by_role("group", name="Bob: Gossip")
    order.get_by_label("Target 1").select_option("Ann")
    order.get_by_label("Target 2").select_option("Cy")
    expect(page.get_by_role("region", name="At dawn")).to_contain_text("different")
    seen("night")
    go(page, "Back to the cast")
    seen("builder")
    press(page, "Use this setup")


def finish(page, seen):
    page.get_by_label("Daily").check()
    expect(page.get_by_text("Day 1 ends 20:00")).to_be_visible()
    seen("pace")
    press(page, "Next: the style")
    page.get_by_label("Noir").check()
    expect(page.frame_locator("iframe").get_by_role("heading", name="A tally")).to_be_visible()
    seen("style")
    press(page, "Next: preview and start")
    expect(page.frame_locator("iframe").get_by_text("The opening post").first).to_be_visible()
    seen("preview")
    press(page, "Start the game")
    expect(page.get_by_role("link", name="Ledger")).to_be_visible()


def first_game(page, thread, password, players, seen):
    seen("empty")
    press(page, "New game")
    give_thread(page, thread, "The Lighthouse", seen)
    log_in(page, password, seen)
    list_players(page, players, seen)
    build_setup(page, seen)
    finish(page, seen)
    # The page comes to say so by itself.
    expect(page.get_by_role("heading", name="Day 1")).to_be_visible(timeout=240_000)
    seen("day")


def second_game(page, thread, seen):
    """It takes sign-ups, on the first game's account, whose password is not asked for again."""
    go(page, "Games")
    page.get_by_label("Copy the account and rules of").select_option("the-lighthouse")
    press(page, "New game")
    give_thread(page, thread, "The Sequel", seen)
    press(page, "Log in and check")
    go(page, "Next: the players")
    page.get_by_label("Take sign-ups").check()
    page.get_by_label("The number of seats").fill("9")
    seen("signups")
    press(page, "Check the names")
    page.get_by_role("article", name="Mountainous").get_by_text("Play this").click()
    expect(page.get_by_label("Daily")).to_be_checked()
    press(page, "Next: the style")
    expect(page.get_by_label("Noir")).to_be_checked()
    press(page, "Next: preview and start")
    press(page, "Start the game")
    expect(page.get_by_role("heading", name="The Sequel")).to_be_visible()
    go(page, "Games")
    expect(page.get_by_role("article")).to_have_count(2)
    seen("games")
