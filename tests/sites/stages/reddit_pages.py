"""What a browser saves of the fake subreddit."""

import json
import os
from datetime import UTC, datetime
from itertools import count

from tests.sites.stages.reddit import listing, thing


def tree(stage, submission, focus=None):
    below = stage.replies()
    top = [stage.comments[f"t1_{focus}"]] if focus else below[submission]
    total = sum(each["link_id"] == submission for each in stage.comments.values())
    head = thing(stage.submissions[submission] | {"num_comments": total})
    return [listing([head]), listing(stage.forest(below, top, 0, count()))]


def stamp(seconds, kind):
    moment = datetime.fromtimestamp(int(seconds), UTC).isoformat()
    return f'<time class="{kind}" datetime="{moment}">a while ago</time>'


def node(kind, data):
    if kind == "more" and not data["children"]:
        link = '<span class="deepthread"><a href="#">continue this thread</a></span>'
        return f'<div class="thing morerecursion"><div class="entry">{link}</div></div>'
    if kind == "more":
        call = f"return morechildren(this, 't3_x', 'old', '{','.join(data['children'])}', 'False')"
        link = f'<span class="morecomments"><a onclick="{call}">load more comments</a></span>'
        return f'<div class="thing morechildren"><div class="entry">{link}</div></div>'
    marks, author = "deleted", "<em>[deleted]</em>"
    if data["author"] != "[deleted]":
        marks = f"id-{data['name']} {'spam' if data['banned_by'] else ''}"
        author = f'<a class="author id-{data["author_fullname"]}">{data["author"]}</a>'
    times = stamp(data["created_utc"], "live-timestamp")
    times += stamp(data["edited"], "edited-timestamp") if data["edited"] else ""
    replies = data["replies"]["data"]["children"] if data["replies"] else []
    return (
        f'<div class=" thing {marks} comment "><p class="parent"><a name="{data["id"]}"></a></p>'
        f'<div class="entry"><p class="tagline">{author} {times}</p><form class="usertext">'
        f'<div class="usertext-body">{data["body_html"]}</div></form></div>'
        f'<div class="child"><div class="sitetable">{"".join(node(**x) for x in replies)}</div>'
        "</div></div>"
    )


def old_site(stage, submission, focus=None):
    comments = "".join(node(**x) for x in tree(stage, submission, focus)[1]["data"]["children"])
    return (
        f'<html><body class="comments-page {"comment-permalink-page" if focus else ""}">'
        f'<div id="siteTable"><div class="thing id-{submission} link self"></div></div>'
        f'<div class="commentarea"><div class="sitetable nestedlisting">{comments}</div></div>'
        "</body></html>"
    )


def save(path, text, clock):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    os.utime(path, (clock.now().timestamp(),) * 2)


def save_page(stage, path, focus=None):
    """The newest submission, in the form that the file's name asks for."""
    as_json = path.suffix == ".json"
    page = (tree if as_json else old_site)(stage, stage.current, focus)
    save(path, json.dumps(page) if as_json else page, stage.clock)
