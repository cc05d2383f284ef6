"""A small forum that speaks phpBB's pages and forms, traps included.

>>> from modbot.clock import RealClock
>>> board = Board(RealClock())
>>> host = board.join("Host", "a password", moderator=True)
>>> topic = board.open_topic("Host", "Game 1", "Sign up here.")
>>> with mount(board) as url:
...     url + topic.path
'http://practice.invalid/viewtopic.php?t=1'
"""

from modbot.practice.board.forum import Board
from modbot.practice.board.records import BoardRefused, Guide, Mail, Member, Rules, Topic, TopicPost
from modbot.practice.board.serving import Transport, mount, serve

__all__ = [
    "Board",
    "BoardRefused",
    "Guide",
    "Mail",
    "Member",
    "Rules",
    "Topic",
    "TopicPost",
    "Transport",
    "mount",
    "serve",
]
