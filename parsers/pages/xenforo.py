"""XenForo 2, and XenForo 1."""

from selectolax.lexbor import LexborNode

from parsers.pages.layout import Facts, Layout


def _facts(post: LexborNode) -> Facts:
    return Facts(author=post.attrs.get("data-author"))


VERSION_2 = Layout(
    engine="xenforo",
    post=("[data-author][data-content^=post-]:not(.embed)", "article[id^=js-post-]"),
    body=(".message-body .bbWrapper", ".message-body", ".bbWrapper:not(.message-signature *)"),
    author=(
        ".message-name :is(.username, [data-user-id])",
        ".message-name, a[href*=members][itemprop=url], .username",
        "[data-user-id]",
    ),
    time=(".message-attribution time[datetime]", "time[datetime]", "[itemprop=datePublished]"),
    edit=(".message-lastEdit",),
    number=(".message-attribution-opposite > li:last-child > a",),
    hidden=(
        ".message--deleted, .message.is-deleted, .message.is-moderated, "
        ".messageNotice--deleted, .messageNotice--moderated",
    ),
    next=("link[rel=next], a.pageNav-jump--next, a.pageNavSimple-el--next",),
    previous=("link[rel=prev], a.pageNav-jump--prev, a.pageNavSimple-el--prev",),
    pager=(".pageNav",),
    current=(".pageNav-page--current",),
    locked=(".blockStatus-message--locked",),
    unlocked=("html[data-template^=thread_view], .block--messages",),
    footer=(".p-footer, #footer",),
    facts=_facts,
)

VERSION_1 = Layout(
    engine="xenforo",
    post=(".message[id^=post-]",),
    body=(".messageText",),
    author=(".userText .username", "a.username"),
    time=(".messageMeta .DateTime", ".datePermalink .DateTime", ".DateTime"),
    edit=(".editDate",),
    number=("a.postNumber",),
    hidden=("li.message.deleted, li.message.moderated, .deletedNotice, .moderatedNotice",),
    furniture=(".messageTextEndMarker",),
    next=("link[rel=next]",),
    previous=("link[rel=prev]",),
    pager=(".PageNav",),
    current=(".currentPage",),
    locked=(".lockedAlert",),
    unlocked=("#messageList",),
    footer=("footer",),
    facts=_facts,
)

LAYOUTS = (VERSION_2, VERSION_1)
