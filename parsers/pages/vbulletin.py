"""vBulletin 3, 4, and the different system that 5 and 6 are."""

from selectolax.lexbor import LexborNode

from parsers.pages.layout import Facts, Layout
from parsers.pages.times import exact_time

_NEXT = ("a[rel=next], link[rel=next]",)
_PREVIOUS = ("a[rel=prev], link[rel=prev]",)

VERSION_3 = Layout(
    engine="vbulletin",
    post=("table[id^=post]",),
    anchor=("[id^=post_message_]",),
    body=("[id^=post_message_]",),
    author=(".bigusername", "[id^=postmenu_]", "a[href*=member]:not(:has(img))"),
    time=(".thead .normal:has(> a[name^=post])", ":has(> a[name^=post])", ".thead"),
    edit=("hr + em", ".smallfont > em:has(.time)"),
    number=("a[id^=postcount]",),
    hidden=("img[src*='misc/moderated'], img[src*='misc/trashcan']",),
    next=_NEXT,
    previous=_PREVIOUS,
    pager=(".pagenav",),
    current=("td.alt2 strong",),
    locked=("img[src*=threadclosed]",),
    unlocked=("a[href*=newreply][href*='noquote=1']",),
    clock=(".smallfont[align=center]:has(> .time)",),
    footer=("form[action*='index.php'] .tfoot, td.tfoot",),
)

VERSION_4 = Layout(
    engine="vbulletin",
    post=("li[id^=post_]",),
    anchor=("[id^=post_message_]:has(> .postcontent)",),
    body=("[id^=post_message_] > .postcontent", "[id^=post_message_]"),
    author=(".username", ".username_container a", "a[href*=member]:not(:has(img))"),
    time=(".postdate .date", ".postdate", ".date"),
    edit=(".lastedited",),
    number=("a.postcounter",),
    hidden=("img.moderated, a.deleted, .deleted_nolink",),
    next=_NEXT,
    previous=_PREVIOUS,
    pager=(".pagination",),
    current=(".selected",),
    locked=("#newreplylink_top:lexbor-contains('Closed')",),
    unlocked=("#newreplylink_top > span",),
    clock=("#footer_time",),
    footer=("#footer, #footer_time",),
)


def _facts(post: LexborNode) -> Facts:
    # Version 5 prints time[datetime] in the server's zone, without saying so.
    return Facts(time=exact_time(post.attrs.get("data-node-publishdate")))


VERSION_5 = Layout(
    engine="vbulletin",
    post=(".b-post",),
    anchor=("a.anchor[id^=post]",),
    body=(".js-post__content-text",),
    author=(".author a", ".author"),
    time=(".b-post__timestamp time", ".b-post__timestamp"),
    edit=(".b-post__edit",),
    number=("a.b-post__count",),
    hidden=(".b-post--deleted, .b-post--unapproved, .b-post--spam",),
    next=("link[rel=next], a[rel=next], a.js-pagenav-next-button:not(.h-hide-imp)",),
    previous=("link[rel=prev], a[rel=prev], a.js-pagenav-prev-button:not(.h-hide-imp)",),
    clock=("#footer-current-datetime",),
    footer=("#footer",),
    facts=_facts,
)

LAYOUTS = (VERSION_4, VERSION_3, VERSION_5)
