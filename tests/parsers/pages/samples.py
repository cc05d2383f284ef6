"""Discourse's and Reddit's JSON, in the shapes that they serve."""


def discourse_post(number, **more):
    return {
        "id": 500 + number,
        "post_number": number,
        "post_type": 1,
        "username": "ann",
        "user_id": 7,
        "cooked": f"<p>Post {number}</p>",
        "created_at": f"2031-03-04T10:{number:02}:00.250Z",
        "updated_at": "2031-03-04T11:00:00.000Z",
        "version": 1,
        **more,
    }


def topic(posts, stream=None, **more):
    stream = stream or [post["id"] for post in posts]
    return {"post_stream": {"posts": posts, "stream": stream}, "closed": False, **more}


def comment(name, second, *replies, **more):
    data = {
        "id": name,
        "author": "ann",
        "author_fullname": "t2_a1",
        "body_html": f"&lt;p&gt;{name} &amp;lt;3&lt;/p&gt;",
        "created_utc": 1_930_000_000.0 + second,
        "edited": False,
        "replies": listing(*replies) if replies else "",
    }
    return {"kind": "t1", "data": data | more}


def more_comments(*children, parent="t3_game"):
    return {"kind": "more", "data": {"children": list(children), "parent_id": parent}}


def listing(*things):
    return {"kind": "Listing", "data": {"children": list(things)}}


def submission(*comments, locked=False):
    return [listing({"kind": "t3", "data": {"id": "game", "locked": locked}}), listing(*comments)]
