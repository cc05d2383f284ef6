"""Private messages: folders, reading, writing and deleting."""

import re

from flask import request
from werkzeug import Response

from modbot.practice.board.records import BoardRefused, Mail, Member
from modbot.practice.board.visit import Pager, Visit, number

INBOX = "ucp.php?i=pm&folder=inbox"


def messages(visit: Visit) -> Response:
    if request.args.get("mode") == "compose":
        return _compose(visit)
    if number("p"):
        return _view(visit)
    if request.form.get("mark_option") == "delete_marked":
        _delete(visit)
    return _folder(visit, request.args.get("folder", "inbox"))


def _folder(visit: Visit, name: str) -> Response:
    board, box = visit.board, visit.board.mailbox(visit.member)
    if name in ("outbox", "sentbox"):
        mails = [mail for mail in box.sent if board.uncollected(mail) == (name == "outbox")]
    else:
        name = "inbox"
        size = None if visit.member.invited else board.rules.inbox_size
        box.collect(size, release=bool(number("release")))
        mails = sorted(box.inbox.values(), key=lambda mail: mail.id)
    # Newest first, but within one second oldest first, as phpBB's database tends to list them.
    mails.sort(key=lambda mail: mail.time, reverse=True)
    path = f"ucp.php?i=pm&folder={name}"
    pager = Pager.at(path, number("start"), board.rules.letters_a_page, len(mails))
    held = len(box.held) if name == "inbox" else 0
    return visit.page("folder", title=name.title(), mails=pager.cut(mails), pager=pager, held=held)


def _asked_for(visit: Visit) -> Mail:
    box, wanted = visit.board.mailbox(visit.member), number("p")
    mail = box.inbox.get(wanted) or next((m for m in reversed(box.sent) if m.id == wanted), None)
    if mail is None:
        visit.inform("There is no such message.")
    if mail.withdrawn:
        visit.inform("Its author withdrew this message.", 403)
    return mail


def _view(visit: Visit) -> Response:
    mail = _asked_for(visit)
    mail.read_by.add(visit.member)
    return visit.page("letter", title=mail.subject, mail=mail)


def _delete(visit: Visit) -> None:
    box, marked = visit.board.mailbox(visit.member), request.form.getlist("marked_msg_id[]")
    fields = [("mark_option", "delete_marked"), *(("marked_msg_id[]", each) for each in marked)]
    visit.confirm("Delete the marked messages?", INBOX, fields)
    box.inbox = {key: mail for key, mail in box.inbox.items() if str(key) not in marked}
    visit.inform("The messages are deleted.", onward=INBOX)


def _recipients(visit: Visit) -> list[Member]:
    """Typed names count only once added, and unknown ones are dropped without a word."""
    ids = [int(n) for n in re.findall(r"address_list\[u\]\[(\d{1,9})\]", " ".join(request.form))]
    found = [visit.board.members.get(each) for each in (*ids, number("u"))]
    if "add_to" in request.form or visit.member.invited:
        found += map(visit.board.find, request.form.get("username_list", "").splitlines())
    return list(dict.fromkeys(filter(None, found)))


def _compose(visit: Visit) -> Response:
    to, error = _recipients(visit), None
    subject, text = request.form.get("subject", ""), request.form.get("message", "")
    if number("p"):
        mail = _asked_for(visit)
        to, subject = [mail.author], "Re: " + mail.subject.removeprefix("Re: ")
        if request.args.get("action") == "quote":
            sent = int(mail.time.timestamp())
            text = f'[quote="{mail.author.name}" time={sent}]\n{mail.text}\n[/quote]\n'
    if "post" in request.form:
        try:
            _send(visit, to, subject, text)
        except BoardRefused as refusal:
            error = str(refusal)
    return visit.page(
        "compose", title="New message", to=to, subject=subject, text=text, error=error
    )


def _send(visit: Visit, to: list[Member], subject: str, text: str) -> None:
    visit.check_form()
    visit.check_flood()
    mail = visit.board.send(visit.member.name, [member.name for member in to], subject, text)
    visit.member.last_wrote = visit.board.clock.now()
    visit.inform("Your message is sent.", onward=f"ucp.php?i=pm&mode=view&p={mail.id}")
