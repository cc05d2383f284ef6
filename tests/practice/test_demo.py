import re
import threading

import requests

from modbot.practice import demo
from modbot.practice.board import Mail
from parsers.markup import own_text


def test_scripted_players_hedge_and_are_asked_what_they_mean():
    with demo.demo("classic", "2") as table:
        mail = [own_text(each.html) for each in table.writings() if isinstance(each, Mail)]
        assert table.game.state.public.winners
    assert any("Do you mean:" in text for text in mail)
    assert any(text.lower().startswith(("yes", "yep", "yeah")) for text in mail)
    assert not any("not an order" in text for text in mail)


def test_a_guest_can_skip_to_the_end_and_still_read_who_won():
    with demo.demo("mountainous", "1", with_person=True, size=5) as table:
        browser = requests.Session()
        page = browser.get(table.invitation, timeout=10)
        tokens = dict(re.findall(r'name="(creation_time|form_token)" value="(\w+)"', page.text))
        address = page.url.rpartition("/")[0] + "/guide.php"
        player = threading.Thread(target=lambda: list(table.play()), daemon=True)
        player.start()
        while player.is_alive():
            browser.post(address, tokens, timeout=10)
            player.join(0.1)
        assert browser.get(address, timeout=10).json()["advice"].startswith("Won by")
        assert requests.post(address, tokens, timeout=10).text.count("Log in")
