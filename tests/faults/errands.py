"""An adapter that calls the practice board directly, and so spares the cost of making pages.

Each call still travels as a request, through the real HTTP layer, its pace and the weather.
"""

from datetime import timedelta
from functools import partial
from itertools import count

from modbot.sites.forms.paging import Leaf, read_on
from modbot.sites.http import Http
from modbot.sites.protocol import InboxRead, Limits, Refused, Sent, Throttled
from parsers.posts import Account, Letter, Post

PAGE = 10
_serial = count()


def _account(member):
    return Account(member.name, str(member.id))


def _topic_id(thread):
    return int(thread.rpartition("t=")[2])


class ErrandSite:
    limits = Limits("bbcode", 60_000, 60_000, spacing=16, paged=True)

    def __init__(self, board, errands, config, clock):
        self._board, self._errands, self._url = board, errands, config.url
        self._me, self._http = board.member(config.username), Http(config.url, clock)

    def _call(self, method, like, work):
        """`like` is the part of phpBB's own address by which the weather knows the request."""
        path, results = f"/errand/{next(_serial)}/{like}", []
        self._errands[path] = lambda: results.append(work())
        reply = self._http.request(method, path)
        if not results:
            raise Refused("The board has no such thread, or hides it.")
        if isinstance(results[0], Exception):
            raise results[0]
        return results[0], reply.time

    def _write(self, like, write):
        def work():
            now, last = self._board.clock.now(), self._me.last_wrote
            if last and now - last < timedelta(seconds=self._board.rules.flood_seconds):
                return Throttled("The board wants a pause first.", 16)
            self._me.last_wrote = now
            return str(write().id)

        return self._call("POST", like, work)[0]

    def login(self):
        return self._call("GET", "login", partial(_account, self._me))[0]

    def find_account(self, name):
        member = self._board.find(name)
        return member and _account(member)

    def read_thread(self, thread, cursor=None, reach=None):
        topic = self._board.topic(_topic_id(thread))

        def page(start):
            start = min(start, (len(topic.visible) - 1) // PAGE * PAGE)
            posts = [
                Post(str(p.id), p.author.name, p.html, p.time, str(p.author.id))
                for p in topic.visible[start : start + PAGE]
            ]
            return posts, str(start + PAGE) if start + PAGE < len(topic.visible) else None

        def load(start):
            like = f"viewtopic?t={topic.id}&start={start}"
            (posts, onward), time = self._call("GET", like, partial(page, int(start)))
            return Leaf(posts, onward, time)

        return read_on(load, "0", cursor, reach)

    def read_inbox(self, cursor, senders):
        mail, time = self._call(
            "GET", "inbox", partial(self._board.mail, self._me.name, int(cursor or 0))
        )
        letters = [Letter(str(m.id), _account(m.author), m.html, m.time, m.subject) for m in mail]
        return InboxRead(letters if cursor else [], letters[-1].id if mail else cursor or "0", time)

    def post(self, thread, text):
        write = partial(self._board.say, self._me.name, _topic_id(thread), text)
        post = self._write("mode=reply", write)
        return Sent(post, self.post_url(thread, post))

    def edit(self, thread, post, text):
        self._call("POST", "mode=edit", partial(self._board.edit, self._me.name, int(post), text))

    def message(self, to, subject, text, conversation=None):
        write = partial(self._board.send, self._me.name, [a.name for a in to], subject, text)
        return Sent(self._write("mode=compose", write))

    def find_post(self, thread, reference, cursor):
        posts = self.read_thread(thread, cursor).posts
        found = next((post for post in posts if reference in post.html), None)
        return found and Sent(found.id, self.post_url(thread, found.id))

    def find_message(self, to, reference):
        sent, _ = self._call("GET", "outbox", lambda: list(self._board.mailbox(self._me).sent))
        return next((Sent(str(mail.id)) for mail in sent if reference in mail.text), None)

    def set_locked(self, thread, locked):
        topic = self._board.topic(_topic_id(thread))
        self._call("POST", "lock", partial(setattr, topic, "locked", locked))

    def post_url(self, thread, post):
        return f"{self._url}viewtopic.php?p={post}#p{post}"
