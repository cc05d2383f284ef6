"""The practice thread, for a terminal."""

from rich.console import RenderableType
from rich.panel import Panel
from rich.text import Text

from modbot.host.outbound.packing import references_in
from modbot.practice.board import Mail, TopicPost
from parsers.markup import own_text, read_lines


def _post(post: TopicPost, by_host: bool) -> RenderableType:
    """The host's posts get a frame, and a player's takes one line."""
    lines = [
        Text.assemble(*((run.text, "bold" if run.style.bold else "") for run in line.runs))
        for line in read_lines(post.html, asides=True)
    ]
    if not by_host:
        return Text.assemble((f"  {post.author.name}: ", "cyan"), Text(" ").join(lines))
    body = Text("\n").join(line for line in lines if not references_in(line.plain))
    return Panel(body, title=Text(post.author.name), title_align="left", border_style="yellow")


class Screen:
    """With `with_mail`, it shows what players send the host, and the gist of each answer."""

    def __init__(self, host: str, *, with_mail: bool) -> None:
        self._host, self._with_mail = host, with_mail
        self._waiting: set[str] = set()

    def shown(self, writing: TopicPost | Mail) -> RenderableType | None:
        author = writing.author.name
        if isinstance(writing, TopicPost):
            return _post(writing, by_host=author == self._host)
        reader, lines = writing.to[0].name, own_text(writing.html).splitlines()
        if not self._with_mail or (author == self._host and reader not in self._waiting):
            return None
        if author == self._host:
            self._waiting.remove(reader)
            lines = [line for line in lines if line[0] != "•" and not references_in(line)][-1:]
        else:
            self._waiting.add(author)
        return Text(f"    ✉ {author} to {reader}: {' / '.join(lines)}", "dim")
