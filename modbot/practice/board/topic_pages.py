"""The list of topics, a topic, replying, editing and locking."""

from bisect import bisect_left

from flask import jsonify, redirect, request
from werkzeug import Response

from modbot.practice.board.forum import by_id
from modbot.practice.board.records import BoardRefused, Topic, TopicPost
from modbot.practice.board.visit import Pager, Visit, number


def index(visit: Visit) -> Response:
    topics = [topic for topic in visit.board.topics.values() if topic.open_to(visit.viewer)]
    return visit.page("index", title="Topics", topics=topics)


def _asked_for(visit: Visit) -> tuple[Topic, TopicPost | None]:
    try:
        post = visit.board.post(number("p")) if number("p") else None
        topic = post.topic if post else visit.board.topic(number("t"))
    except BoardRefused as missing:
        visit.inform(str(missing), 404)
    if not topic.open_to(visit.viewer):
        visit.inform(f"This topic is closed to {visit.member.name}.", 403)
    return topic, post


def viewtopic(visit: Visit) -> Response:
    topic, post = _asked_for(visit)
    posts, size = topic.as_seen_by(visit.viewer), visit.board.rules.posts_a_page
    start = bisect_left(posts, post.id, key=by_id) // size * size if post else number("start")
    pager = Pager.at(topic.path, start, size, len(posts))
    return visit.page("topic", title=topic.title, topic=topic, posts=pager.cut(posts), pager=pager)


def news(visit: Visit) -> Response:
    """What a browser asks for now and then, to show what has changed."""
    topic, _ = _asked_for(visit)
    last = topic.visible[-1].id if topic.visible else 0
    return jsonify(last=last, locked=topic.locked)


def posting(visit: Visit) -> Response:
    topic, post = _asked_for(visit)
    mode = request.args.get("mode", "reply")
    edited = post if mode == "edit" else None
    visit.board.check_may_write(visit.member, topic, edited)
    text = request.form.get("message", edited.text if edited else _quotation(visit, post))
    last = topic.visible[-1].id if topic.visible else 0
    overtaken = number("topic_cur_post_id") not in (0, last)
    error = None
    if "post" in request.form and not overtaken:
        try:
            return _save(visit, topic, edited, text)
        except BoardRefused as refusal:
            error = str(refusal)
    return visit.page(
        "posting",
        title=topic.title,
        action=f"mode=edit&p={edited.id}" if edited else f"mode=reply&t={topic.id}",
        topic=topic,
        text=text,
        error=error,
        last=None if edited else last,
        overtaken=overtaken,
    )


def _quotation(visit: Visit, post: TopicPost | None) -> str:
    if post is None or (post.hidden and not visit.member.moderator):
        return ""
    return (
        f'[quote="{post.author.name}" time={int(post.time.timestamp())}]\n{post.text}\n[/quote]\n'
    )


def _save(visit: Visit, topic: Topic, post: TopicPost | None, text: str) -> Response:
    board, member = visit.board, visit.member
    visit.check_form()
    if post:
        board.edit(member.name, post.id, text)
    else:
        visit.check_flood()
        post = board.say(member.name, topic.id, text)
        member.last_wrote = board.clock.now()
    if member.moderator:
        # As on phpBB, a moderator's form without this box unlocks the topic.
        topic.locked = "lock_topic" in request.form
    if post.hidden == "unapproved":
        visit.inform("Your post will show once a moderator approves it.", onward=topic.path)
    return redirect(f"viewtopic.php?p={post.id}#p{post.id}")


def mcp(visit: Visit) -> Response:
    topic, _ = _asked_for(visit)
    action = request.args.get("action")
    if not visit.member.moderator or action not in ("lock", "unlock"):
        visit.inform("Only a moderator may do that.", 403)
    visit.confirm(f"{action.title()} this topic?", f"mcp.php?action={action}&t={topic.id}")
    topic.locked = action == "lock"
    visit.inform(f"The topic is {action}ed.", onward=topic.path)
