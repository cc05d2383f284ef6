"""A real SMF 2.1."""

from contextlib import nullcontext

from modbot.sites.forms import number_in
from tests.sites.stages.real import RealStage


class RealSMF(RealStage):
    engine = "smf"
    page_size = 15

    def open_thread(self, site, section, title):
        fields = {"subject": title, "message": "The game starts soon.", "goback": "1"}
        address = f"index.php?action=post;board={number_in(section, 'board')}.0"
        return site.submit(address, "message_form", fields, lambda answer: answer.onward or None)

    def reply_page(self, thread):
        return f"index.php?action=post;topic={thread}.0"

    def remove(self, site, post):
        page = site.open(site.post_url(self.thread, post))
        assert site.fetch(page.link(f'#msg{post} a[href*="action=deletemsg"]')).reply.redirected


def stage(clock, players):
    return nullcontext(RealSMF(players))
