from tests.game.live.play import CAST, Play


def striking(reserves=(), **strikes):
    return Play(
        clock={"cycle": "combined", "day": "24h"},
        votes={"lynch": "plurality"},
        strikes=strikes,
        reserves=reserves,
    )


def all_vote_but(game, *idle):
    game.vote(**{name: "no lynch" for name in game.living if name not in idle})
    game.to_deadline()


def test_a_missed_vote_is_warned_of_struck_and_at_the_limit_removes_the_player():
    game = striking(missed_vote=True, limit=2)
    all_vote_but(game, "Cyd")
    told = game.inbox("Cyd")
    assert told.index("you will get a strike") < told.index("Strike 1 of 2")
    assert "A strike goes to Cyd" in game.thread[-1]
    assert "Strike" not in game.inbox("Dee")
    all_vote_but(game, "Cyd", "Dee")
    assert set(CAST) - set(game.living) == {"Cyd"}
    assert game.seat("Cyd").fate.manner == "strikes"
    assert game.replayed() == game.state


def test_a_missed_action_is_never_made_public_and_a_pass_is_no_miss():
    game = striking(missed_action=True)
    game.pm("Bob", "pass")
    game.pm("Fay", "kill Eve")
    game.to_deadline()
    assert [name for name in CAST if "Strike 1" in game.inbox(name)] == ["Ann", "Gus"]
    assert "strike" not in game.thread[-1]


def test_a_night_of_its_own_strikes_a_missed_action():
    game = Play(strikes={"missed_action": True, "limit": 1}, clock={"night_zero": True})
    for name in ("Bob", "Fay", "Gus"):
        game.pm(name, "pass")
    game.to_deadline()
    assert set(CAST) - set(game.living) == {"Ann"}


def test_strikes_land_before_a_win_is_judged():
    cast = {name: CAST[name] for name in ("Cyd", "Dee", "Eve", "Fay", "Gus")}
    game = Play(cast=cast, votes={"lynch": "plurality"}, strikes={"missed_vote": True, "limit": 1})
    game.vote(Cyd="Eve", Dee="Eve", Eve="Cyd", Fay="Eve")
    game.to_deadline()
    assert (game.living, game.public.over) == (["Cyd", "Dee", "Fay"], False)


def test_too_few_and_too_many_posts():
    game = striking(min_posts=1, max_posts=5)
    for name in ("Bob", "Cyd", "Dee", "Eve", "Fay", *["Ann"] * 6, *["Bob"] * 4):
        game.post(name, "Hello")
    assert "1 post left" in game.inbox("Bob")
    assert "no posts left" in game.inbox("Bob")
    game.to_deadline()
    assert "0 of the 1 posts" in game.inbox("Gus")
    assert "A strike goes to Ann and Gus" in game.thread[-1]


def test_a_hammer_an_absence_and_a_new_seat_excuse_a_missed_vote():
    game = Play(strikes={"missed_vote": True})
    game.lynch("Cyd")
    assert not game.state.secret.strikes
    game = striking(["Zed"], missed_vote=True)
    game.pm("Cyd", "away for 2 days")
    game.host("replace Dee")
    all_vote_but(game, "Cyd", "Zed")
    assert not game.state.secret.strikes


def test_a_replacement_takes_the_seat_at_the_limit_and_starts_clean():
    game = striking(["Zed"], missed_vote=True, limit=2, then="replace")
    for _ in range(2):
        all_vote_but(game, "Cyd")
    assert "Zed" in game.living
    game.host("modkill Eve")
    for _ in range(2):
        all_vote_but(game, "Zed")
    assert game.inbox("Zed").count("Strike 1 of 2") == 1
    assert not game.seat("Zed").seeking


def test_the_host_can_be_asked():
    game = striking(missed_vote=True, limit=1, then="ask")
    all_vote_but(game, "Cyd")
    game.host(f"answer {game.state.secret.queue[0].number} modkill")
    assert "Cyd" not in game.living


def test_an_undone_ruling_takes_its_strikes_with_it():
    game = striking(missed_vote=True, limit=2)
    all_vote_but(game, "Cyd")
    game.host("undo confirm")
    game.host("set vote Cyd = no lynch")
    game.host("resume")
    game.wait("10m")
    assert (game.phase.label, game.state.secret.strikes) == ("Phase 2", ())


def test_a_player_who_dies_in_the_same_ruling_is_not_struck():
    game = striking(missed_vote=True)
    game.pm("Fay", "kill Cyd")
    all_vote_but(game, "Cyd", "Dee")
    assert "A strike goes to Dee." in game.thread[-1]
    assert "Strike 1" not in game.inbox("Cyd")


def test_a_count_only_game_tells_a_player_of_a_strike():
    game = Play(None, mode="tally", strikes={"missed_vote": True})
    all_vote_but(game, "Cyd", "Dee", "Eve", "Fay")
    assert "Strike 1 of 3" in game.inbox("Cyd")


def test_a_pardon_takes_back_the_latest_strike():
    game = striking(missed_vote=True, limit=2)
    all_vote_but(game, "Cyd", "Dee")
    game.host("pardon Cyd")
    assert game.host("strikes") == "Dee has 1 of 2 strikes."
    assert game.host("pardon Cyd") == "REFUSED Cyd has no strike."
    all_vote_but(game, "Cyd", "Dee")
    assert set(CAST) - set(game.living) == {"Dee"}
