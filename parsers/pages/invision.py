"""Invision Community 4 and 5."""

import json

from selectolax.lexbor import LexborNode

from parsers.pages.layout import Facts, Layout
from parsers.pages.times import exact_time


def _facts(post: LexborNode) -> Facts:
    holder = post.css_first("[data-quotedata]")
    try:
        stated = json.loads(holder.attrs.get("data-quotedata") or "") if holder else None
    except (ValueError, RecursionError):
        return Facts()
    if not isinstance(stated, dict):
        return Facts()
    name, user = stated.get("username"), stated.get("userid")
    return Facts(
        author=name if isinstance(name, str) else None,
        author_id=str(user) if user else None,
        time=exact_time(stated.get("timestamp")),
    )


LAYOUTS = (
    Layout(
        engine="invision",
        post=("[id^=elComment_]",),
        anchor=("[data-commentid][data-quotedata]",),
        body=("[data-role=commentContent]", ".ipsType_richText, .ipsRichText"),
        author=(
            ".cAuthorPane_author a, .ipsEntry__username a, .ipsComment_author h3 a",
            ".cAuthorPane_author, .ipsEntry__username, .ipsComment_author h3",
        ),
        time=("time[datetime]",),
        edit=("[data-excludequote]:has(time):not(blockquote *)",),
        edit_in_body=True,
        hidden=("[id^=elComment_].ipsModerated",),
        next=("link[rel=next], .ipsPagination_next:not(.ipsPagination_inactive) > a",),
        previous=("link[rel=prev], .ipsPagination_prev:not(.ipsPagination_inactive) > a",),
        pager=(".ipsPagination",),
        current=(".ipsPagination_active, .ipsPagination__active",),
        locked=(
            "a[href*='action=unlock'], h1 .fa-lock, .ipsPageHeader__title .fa-lock, "
            ".ipsBadge--locked, [data-role=replyArea] .fa-lock",
        ),
        unlocked=("a[href*='action=lock'], [data-role=replyArea] form",),
        footer=("#ipsLayout_footer, .ipsFooter",),
        facts=_facts,
    ),
)
