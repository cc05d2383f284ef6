"""The practice thread, for a terminal."""

from rich.console import RenderableType
from rich.panel import Panel
from rich.text import Text

from modbot.host.outbound.packing import references_in
from modbot.practice.board import TopicPost
from parsers.markup import read_lines


def shown(post: TopicPost, by_host: bool) -> RenderableType:
    """The host's posts get a frame, and a player's takes one line."""
    lines = [
        Text.assemble(*((run.text, "bold" if run.style.bold else "") for run in line.runs))
        for line in read_lines(post.html)
    ]
    if not by_host:
        return Text.assemble((f"  {post.author.name}: ", "cyan"), Text(" ").join(lines))
    body = Text("\n").join(line for line in lines if not references_in(line.plain))
    return Panel(body, title=Text(post.author.name), title_align="left", border_style="yellow")
