"""Thread pages in every layout, made from the templates in fixtures/pages."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

FOLDER = Path(__file__).parents[3] / "fixtures" / "pages"
LAYOUTS = sorted(path.stem for path in FOLDER.glob("*-*.html"))
NOW = datetime(2031, 3, 4, 12, 0, 30, tzinfo=UTC)
NAMES = ["Ann", "Zoë O'Neil", "May 5 2001", "<Cy> & co"]

_templates = Environment(loader=FileSystemLoader(FOLDER), autoescape=True)


@dataclass
class Entry:
    id: int
    author: str
    user: int
    time: datetime
    html: str
    edited: datetime | None = None
    hidden: bool = False


def entries(count, start=101):
    """Posts 97 minutes apart, up to a few hours before NOW. Every fifth is edited."""
    made = []
    for n in range(count):
        time = NOW - timedelta(minutes=97 * (count - n) + 100, seconds=7)
        html = (
            f"<blockquote><cite>Ann wrote:</cite>I was at the mill on night {n}.</blockquote>"
            "Nobody saw you there, and your story has changed twice.<br><br>"
            f"<b>Vote: Ann {n}</b>"
        )
        edited = time + timedelta(minutes=5) if n % 5 == 1 else None
        made.append(Entry(start + n, NAMES[n % 4], 2 + n % 4, time, html, edited))
    return made


def render(layout, posts, *, hours=-5, now=NOW, page=1, charset="utf-8", **more):
    """`more` may hold `next`, `previous`, `locked`, and HTML for `header` and `controls`."""
    zone = timezone(timedelta(hours=hours))

    def shown(time, pattern):
        return time.astimezone(zone).strftime(pattern)

    def day(time):
        age = (now.astimezone(zone).date() - time.astimezone(zone).date()).days
        return {0: "Today", 1: "Yesterday"}.get(age) or shown(time, "%m-%d-%Y")

    offset = f"{hours:+g}"
    return _templates.get_template(f"{layout}.html").render(
        posts=posts,
        now=now,
        page=page,
        charset=charset,
        shown=shown,
        day=day,
        offset=offset,
        **more,
    )


def engine_of(layout):
    return layout.partition("-")[0]
