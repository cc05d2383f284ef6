import pytest

from tests.tables import referee


@pytest.mark.parametrize(
    ("setup", "may"),
    [("matrix6", False), ("mountainous", False), ("normal", True), ("mafia-vii", True)],
)
def test_secret_vote_powers_are_allowed_for_only_where_players_cannot_rule_them_out(setup, may):
    assert referee(setup).may_bend_votes() is may
