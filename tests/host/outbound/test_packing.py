from hypothesis import given, settings
from hypothesis import strategies as st

from modbot.game.live.outgoing import Outgoing, OutgoingKind
from modbot.host.outbound.packing import new_reference, pack, references_in, repack, signed, split
from modbot.practice.board.bbcode import render
from parsers.dialects import dialect_of
from parsers.markup import own_text
from parsers.posts import Account

HTML = dialect_of("html")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("ab ", max_size=400), max_size=12), st.integers(200, 600))
def test_parts_fit_once_signed_and_lose_nothing(lines, limit):
    parts = split("\n".join(lines), limit)
    assert all(len(signed(part, new_reference(), HTML, "note" * 50)) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join("".join(lines).split())


def test_a_line_that_fits_is_never_cut():
    lines = [f"[b]line {number} of the rules[/b]" for number in range(60)]
    assert "\n".join(split("\n".join(lines), 400)).split("\n") == lines


def test_each_recipient_and_part_has_its_own_reference():
    drafts = pack(
        Outgoing(OutgoingKind.MESSAGE, "word " * 80, to=(Account("A"), Account("B"))), 400
    )
    assert [(d.message.to[0].name, d.part) for d in drafts] == [
        ("A", 0),
        ("A", 1),
        ("B", 0),
        ("B", 1),
    ]
    found = [references_in(signed("x", draft.reference, HTML)) for draft in drafts]
    assert len({reference for (reference,) in found}) == 4


def test_a_long_opening_of_a_thread_goes_on_in_that_thread():
    first, second = pack(Outgoing(OutgoingKind.THREAD, "word " * 80, key="day"), 400)
    assert (first.message.kind, second.message.kind) == (OutgoingKind.THREAD, OutgoingKind.POST)
    assert second.message.thread == "day"


def test_an_edit_rewrites_every_part_of_its_post():
    edits = repack(Outgoing(OutgoingKind.EDIT, "Short now.", post="rules"), 400, 2, str)
    assert [edit.message.text for edit in edits] == ["Short now.", "(See above.)"]


def test_a_spoiler_that_is_cut_is_closed_and_opened_again():
    lines = "\n".join(f"line {number} of the roles" for number in range(30))
    parts = split(f'Rules\n[spoiler="Roles"]{lines}[/spoiler]\nEnd', 500)
    assert len(parts) > 2
    assert all(part.count('[spoiler="Roles"]') == part.count("[/spoiler]") == 1 for part in parts)


def test_a_faint_reference_is_still_read_back():
    text = signed("Day 2", "bcdfghjk", dialect_of("bbcode", "phpbb"))
    assert "[size=50]" in text
    assert references_in(own_text(render(text))) == ["bcdfghjk"]
