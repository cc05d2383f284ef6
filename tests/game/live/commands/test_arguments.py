from tests.game.live.play import Play


def test_two_players_are_not_read_as_a_third_who_has_both_names():
    game = Play(None, mode="tally", players=["Ann", "Marie", "Ann Marie", "Bob", "Cyd"])
    game.host("set vote Ann = Marie\nset vote Ann Marie = Ann\nset vote Marie = Ann Marie")
    names = game.state.public.names
    cast = {names[vote.voter]: names[vote.target] for vote in game.state.public.voting.cast}
    assert cast == {"Ann": "Marie", "Ann Marie": "Ann", "Marie": "Ann Marie"}
