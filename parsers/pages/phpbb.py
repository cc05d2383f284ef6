"""phpBB 3.0 to 3.3: prosilver and its descendants, and the table-based subsilver2."""

from parsers.pages.layout import Layout

_NAME = ":is(.username, .username-coloured)"

PROSILVER = Layout(
    engine="phpbb",
    post=(".post[id^=p]:not([id^=post_])", "div[id^=p]:has(> * > .postbody, > .postbody)"),
    body=(".content",),
    author=(
        f".author {_NAME}",
        ".author strong",
        f".postprofile {_NAME}",
        ".postprofile dt a[href*=member]:not(.avatar, :has(img))",
        ".postprofile dt strong",
        _NAME,
    ),
    time=(".author time[datetime]", "time[datetime]", ".author"),
    edit=(".notice:not(.post_deleted_msg)",),
    hidden=(".post.deleted, .post-notice.unapproved, .post-notice.deleted, form.mcp_approve",),
    next=(".pagination a[rel=next], .pagination .next a, .display-options a.right-box",),
    previous=(".pagination a[rel=prev], .pagination .previous a, .display-options a.left-box",),
    pager=(".pagination",),
    current=("li.active", "span > strong"),
    locked=("a[href*='mode=reply'] .fa-lock, .locked-icon",),
    unlocked=("a[href*='mode=reply']",),
    clock=(
        "#nav-footer :is(span[title*=UTC], span[title*='/'])",
        "#page-footer li.rightside:lexbor-contains('UTC')",
    ),
    footer=("#page-footer, .copyright",),
)

SUBSILVER = Layout(
    engine="phpbb",
    post=("table.tablebg",),
    anchor=("a[name^=p]",),
    body=(".postbody",),
    author=(".postauthor",),
    time=("td.gensmall div[style*=right]", "td.gensmall"),
    edit=(".postbody ~ span.gensmall, td > br + span.gensmall",),
    hidden=(".postapprove",),
    pager=("td.gensmall > b:has(> strong)",),
    current=("strong",),
    locked=("img[src*=topic_locked]",),
    unlocked=("img[src*=topic_reply]",),
    clock=("p.datetime",),
    footer=("#wrapfooter",),
)

LAYOUTS = (PROSILVER, SUBSILVER)
