"""A real MyBB 1.8."""

from contextlib import nullcontext

from modbot.sites.forms import number_in
from tests.sites.stages.real import RealStage


class RealMyBB(RealStage):
    engine = "mybb"

    def open_thread(self, site, section, title):
        fields = {"subject": title, "message": f"{title} starts soon."}
        address = f"newthread.php?fid={number_in(section, 'fid')}"
        return site.submit(address, "message_form", fields, lambda answer: answer.onward or None)

    def say(self, player, text, bold=""):
        return super().say(player, text, bold).partition(".")[0]

    def reply_page(self, thread):
        return f"newreply.php?tid={thread}"

    def remove(self, site, post):
        form = site.open(f"editpost.php?pid={post}").form('input[value="deletepost"]')
        assert site.send(form.changed({"delete": "1"})).onward


def stage(clock, players):
    return nullcontext(RealMyBB(players))
