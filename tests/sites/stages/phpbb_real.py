"""A real phpBB 3.3."""

from contextlib import nullcontext

from modbot.sites.forms import number_in
from tests.sites.stages.real import RealStage


class RealPhpBB(RealStage):
    engine = "phpbb"

    def open_thread(self, site, section, title):
        fields = {"subject": title, "message": "The game starts soon.", "post": "Submit"}
        address = f"posting.php?mode=post&f={number_in(section, 'f')}"
        return site.submit(address, "message_form", fields, lambda answer: answer.onward or None)

    def reply_page(self, thread):
        return f"posting.php?mode=reply&t={thread}"

    def remove(self, site, post):
        form = site.form_on(site.open(f"posting.php?mode=delete&p={post}"), "confirm_form")
        assert site.send(form.changed({"confirm": "Yes", "delete_permanent": "1"})).onward


def stage(clock, players):
    return nullcontext(RealPhpBB(players))
