import json

import pytest

from modbot.cli import main
from modbot.setup.verdict import headline, judge, reasons
from tests.tables import referee


def test_five_cops_are_called_out_and_named_as_the_cause(cast):
    verdict = judge(cast("5x Town Cop", "2x Town Vanilla", "2x Mafia Goon"), games=30)
    assert str(headline(verdict)) == "Unbalanced: it strongly favours the Town."
    assert verdict.pivot.role == "Town Cop"
    assert verdict.pivot.shift > 0.5


def test_five_against_four_can_be_lost_on_the_first_day(cast):
    verdict = judge(cast("5x Town Vanilla", "4x Mafia Goon"), games=30)
    assert (verdict.balanced, verdict.favours) == (False, "enemies")
    assert "The Town can lose as early as Day 1." in map(str, reasons(verdict))


def test_a_usual_cast_is_fair_and_swings_with_its_start():
    verdict = judge(referee("cop9"), games=100, with_pivot=False)
    assert verdict.balanced
    assert verdict.good_start > verdict.town > verdict.bad_start


@pytest.mark.parametrize(
    ("roles", "phase"),
    [
        (["7x Town Vanilla", "2x Mafia Goon"], "Day 3"),
        (["6x Town Vanilla", "2x Mafia Goon"], "Night 2"),
        (["Town Vigilante", "6x Town Vanilla", "2x Mafia Goon"], "Night 2"),
    ],
)
def test_the_earliest_loss_has_every_death_fall_on_the_town(cast, roles, phase):
    assert str(judge(cast(*roles), games=1, with_pivot=False).earliest_loss) == phase


def test_the_points_warn_only_where_they_are_asked_for(capsys):
    def warnings(*options):
        assert main(["check", "mountainous", "--games", "60", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)["warnings"]

    assert warnings() == []
    assert "The Town has no protective role." in warnings("--points")
