import re
import threading
from concurrent.futures import ThreadPoolExecutor

import requests

from modbot.practice import demo


def test_a_guest_can_skip_to_the_end_and_still_read_who_won():
    with demo.demo("vengeful", "1", with_person=True) as table:
        browser = requests.Session()
        page = browser.get(table.invitation, timeout=10)
        tokens = dict(re.findall(r'name="(creation_time|form_token)" value="(\w+)"', page.text))
        address = page.url.rpartition("/")[0] + "/guide.php"
        over = threading.Event()

        def keep_skipping():
            while not over.wait(0.1):
                browser.post(address, tokens, timeout=10)

        with ThreadPoolExecutor() as pool:
            pool.submit(keep_skipping)
            try:
                list(table.play())
            finally:
                over.set()
        assert browser.get(address, timeout=10).json()["advice"].startswith("Won by")
        assert requests.post(address, tokens, timeout=10).text.count("Log in")
