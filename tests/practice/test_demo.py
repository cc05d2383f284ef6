import re
import threading

import requests

from modbot.practice import demo


def test_a_guest_can_skip_to_the_end_and_still_read_who_won():
    with demo.demo("vengeful", "1", with_person=True) as table:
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
