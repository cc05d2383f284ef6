"""The practice board, reached without a socket."""

from contextlib import contextmanager

from selectolax.lexbor import LexborHTMLParser

from modbot.practice.board import Board, mount
from modbot.sites.protocol import SiteConfig

HOST = "Mod Bot"
PASSWORD = "practice-password"


def bbcode(text, bold):
    return f"{text}\n[b]{bold}[/b]" if bold else text


def plain(html):
    return LexborHTMLParser(html).text()


class PracticeStage:
    engine = "phpbb"
    page_size = 10

    def __init__(self, board, url, players):
        self.board, self.clock, self.players = board, board.clock, list(players)
        self.host = board.join(HOST, PASSWORD, moderator=True)
        for player in players:
            board.join(player)
        self.topic = board.open_topic(HOST, "A game of Mafia", "The game starts soon.")
        self.thread = url + self.topic.path
        self.config = SiteConfig(url, HOST, {"password": PASSWORD})

    def say(self, player, text, bold=""):
        return str(self.board.say(player, self.topic.id, bbcode(text, bold)).id)

    def rewrite(self, player, post, text, bold=""):
        self.board.edit(player, int(post), bbcode(text, bold))

    def delete(self, post):
        self.board.delete(int(post))

    def write_to_host(self, player, text):
        self.board.send(player, [HOST], "Mafia", text)

    def mail(self, player):
        self.board.mailbox(self.board.member(player)).collect(None, release=True)
        return [plain(mail.html) for mail in self.board.mail(player) if mail.author is self.host]

    def posts(self):
        return [(post.author.name, plain(post.html)) for post in self.board.posts(self.topic.id)]

    def is_locked(self):
        return self.topic.locked

    def drop_sessions(self):
        self.board.drop_sessions(HOST)


@contextmanager
def stage(clock, players, rules=None):
    board = Board(clock, rules)
    with mount(board) as url:
        yield PracticeStage(board, url, players)
