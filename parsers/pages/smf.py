"""Simple Machines Forum 2.0 and 2.1."""

from parsers.pages.layout import Layout

# In 2.0, link[rel=next] leads to the next topic and not to the next page.
LAYOUTS = (
    Layout(
        engine="smf",
        post=("#quickModForm > div",),
        anchor=(".inner[id^=msg_]", "div[id^=subject_], h5[id^=subject_]"),
        body=(".inner[id^=msg_]", ".post"),
        author=(
            "h4 > a[href*=profile]:not(:has(img))",
            ".poster h4",
            ".poster a[href*=profile]:not(:has(img))",
            "a[href*=profile]:not(:has(img))",
        ),
        time=(".postinfo a.smalltext", "[id^=subject_] + .smalltext", ".keyinfo"),
        edit=("[id^=modified_]",),
        number=(".page_number", ".keyinfo .smalltext > strong:first-child:lexbor-contains('#')"),
        hidden=(".approvebg, .approvebg2",),
        next=(".pagelinks .next_page",),
        previous=(".pagelinks .previous_page",),
        pager=(".pagelinks", ".pagesection"),
        current=(".current_page", "strong:not(a *)"),
        locked=(".display_title .lock, #forumposts .catbg img[src*=_lock]",),
        unlocked=(".display_title, #forumposts .catbg img[src*='topic/']",),
        clock=("#header time, #inner_wrap time, #upper_section .user li:last-child, #time",),
        footer=("#footer, #footer_section, .copyright",),
    ),
)
