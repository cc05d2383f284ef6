"""MyBB 1.8, in the horizontal and the classic layout, and the tables of 1.6."""

from parsers.pages.layout import Layout

LAYOUTS = (
    Layout(
        engine="mybb",
        post=(".post[id^=post_]",),
        anchor=(".post_body[id^=pid_]", "div[id^=pid_]"),
        body=("[id^=pid_]", ".post_body"),
        author=(
            ".author_information .largetext",
            ".largetext",
            ".post_author a[href*='ser-']:not(:has(img)), "
            ".post_author a[href*='action=profile']:not(:has(img))",
            "a[href*='action=profile']:not(:has(img)), a[href*='ser-']:not(:has(img))",
        ),
        time=(".post_date", "td.tcat .float_left", "td[style*=nowrap] > .smalltext"),
        edit=("[id^=edited_by_]",),
        number=(".post_head a[href*='#pid']",),
        hidden=(".deleted_post, .unapproved_post, .deleted_post_hidden[id^=post_]",),
        next=("a.pagination_next",),
        previous=("a.pagination_previous",),
        pager=(".pagination",),
        current=(".pagination_current",),
        locked=(
            "a.closed_button, input[name='modoptions[closethread]'][checked], "
            "a[href*=newreply] > img[src*=closed]",
        ),
        unlocked=("a.new_reply_button, a[href*=newreply] > img[src*=newreply]",),
        clock=("#current_time",),
        footer=("#footer, #copyright",),
    ),
)
