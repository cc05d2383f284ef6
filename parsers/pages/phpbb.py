"""phpBB 3.0 to 3.3: prosilver and its descendants, and the table-based subsilver2."""

from parsers.pages.layout import Layout

_NAME = ":is(.username, .username-coloured)"

PROSILVER = Layout(
    engine="phpbb",
    post=("div.post[id^=p]:not([id^=post])",),
    anchor=("[id^=post_content]", ".postprofile[id^=profile]"),
    body=(".content", ".postbody .post-content, .postbody .post_body"),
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
    hidden=(".post.deleted, .post-notice.unapproved, a[href*='mode=approve_details']",),
    next=(".pagination a[rel=next]", ".display-options a.right-box"),
    previous=(".pagination a[rel=prev]", ".display-options a.left-box"),
    pager=(".pagination",),
    current=("li.active", "span > strong"),
    locked=("a[href*='mode=reply'] .fa-lock, .locked-icon",),
    unlocked=("a[href*='mode=reply']",),
    clock=("#nav-footer .rightside:has(> span[title], > abbr[title])", "#page-footer .rightside"),
    footer=("#page-footer, .copyright",),
)

SUBSILVER = Layout(
    engine="phpbb",
    post=("table.tablebg",),
    anchor=("td > a[name^=p]",),
    body=(".postbody",),
    author=(".postauthor",),
    profile=("div.gensmall > a[href*=viewprofile]",),
    time=("td.gensmall > div:last-child", "td.gensmall"),
    edit=("br + span.gensmall:not(.error)", "td.row3 > span.gensmall"),
    hidden=(".postapprove",),
    pager=("td.gensmall > b:has(> strong)",),
    current=("strong",),
    locked=("img[src*=topic_locked]",),
    unlocked=("img[src*=topic_reply]",),
    clock=("p.datetime",),
    footer=("#wrapfooter",),
)

LAYOUTS = (PROSILVER, SUBSILVER)
