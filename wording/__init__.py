"""The sentences that players and hosts are sent.

Rules and readers say which sentence and with which facts: `say("orders.understood", order=...)`.
Its English is the key `understood` in `orders.toml`, beside this file. It is worded only when it
is shown, so a journal holds keys and facts, and a host's own wording can stand in for any of it.
"""

from wording.sentence import Sentence, Text, say

__all__ = ["Sentence", "Text", "say"]
