import re
from collections import Counter

import pytest

from modbot.game.chance import Chance
from modbot.game.engine.dealing import draw_slots
from modbot.game.engine.ruling import Channel, Verdict, Votes
from modbot.setup import load_setup, referee_for
from modbot.setup.balance import weigh
from modbot.setup.reference import entries
from modbot.setup.simulation import simulate
from parsers.errors import InputError
from tests.game.rulebooks.glossary_script import CAST, Table, scenarios
from tests.tables import Game, referee

STORY = """
[characters.Mole]
role = "Town Cop"
major = true
conditions = ["Thwarted(Weasel)"]
hints = { flavour = "smells of whitewash", keepsake = "a spade" }

[characters.Weasel]
role = "Mafia Hitman"
major = true
safe_claim = "Otter"
hints = { autopsy = "small sharp teeth" }

[characters.Stoat]
role = "Mafia Body Changer"

[characters.Rabbit]
role = "Town Vanilla"
"""


@pytest.fixture(scope="module")
def custom(tmp_path_factory):
    def load(text):
        path = tmp_path_factory.mktemp("setup") / "game.toml"
        path.write_text(f'extends = "glossary"\n{text}', encoding="utf-8")
        return referee_for(load_setup(path))

    return load


@pytest.fixture(scope="module")
def story(custom):
    cast = {"Ann": "Mole", "Hal": "Weasel", "Mo": "Stoat", "Tam": "Rabbit"}
    rules = custom(STORY)
    return lambda role, seed=1: Table(rules, cast | {"Bob": f"Town {role}"}, seed)


def seats(count):
    return {str(number): f"Player {number}" for number in range(count)}


@pytest.mark.parametrize(
    ("role", "reason"),
    [
        ("Town Hitman", "cannot hold Hitman"),
        ("Mafia Killer", "cannot hold Killer"),
        ("Cult Vigilante", "cannot hold Vigilante"),
        ("Mafia Roleblocker", "cannot hold Roleblocker"),
        ("Jester Prostitute", "cannot hold Prostitute"),
        ("Mafia Miller", "cannot hold Miller"),
        ("Town Ghost", "cannot hold Ghost"),
        ("Town Long Lost", "cannot hold Long Lost"),
        ("Serial Converter", "cannot hold Converter"),
        ("Serial Godfather", "cannot hold Godfather"),
        ("Town Insane Doctor", "investigative"),
        ("Town Weak Cop", "protective"),
        ("Town Weak Iron", "protective"),
        ("Town Day Assassin", "night"),
        ("Town Full Cop", "trades"),
        ("Town Unstable Cop", "several"),
        ("Town Insane Paranoid Cop", "both Insane and Paranoid"),
        ("Town Useless Unstoppable Cop", "both"),
        ("Usurper Town Cop", "only before anti-town"),
        ("Jealous Mafia Hitman", "only before town or independent"),
        ("Town Vanilla + Cop", "no other ability"),
        ("Town Lich", "needs another player with Phylactery"),
        ("Town Scavenger(items=sword)", "sword"),
    ],
)
def test_a_senseless_role_is_refused_with_its_reason(role, reason):
    with pytest.raises(InputError, match=reason):
        referee("glossary").deal(seats(2), "", {"0": role, "1": "Mafia Vanilla"})


def test_names_compose_and_hidden_ones_stay_off_the_card():
    cast = {"Ann": "Mafia Ninja 2-Shot Bus Driver", "Bob": "Unlyncher Loved Insane Watcher"}
    game = Game("glossary", CAST | cast)
    assert game.card("Ann").role == "Ninja 2-Shot Bus Driver"
    assert (game.card("Bob").faction, game.card("Bob").role) == ("Unlyncher", "Loved Watcher")
    assert game.role("Bob") == "Unlyncher Loved Insane Watcher"
    plain = Game("glossary", CAST | cast | {"Bob": "Unlyncher Loved Watcher"})
    assert plain.card("Bob") == game.card("Bob")


@pytest.mark.parametrize(
    "role", ["Town Delayed Cop", "Town Delayed Jack of All Trades", "Mafia Long Lost"]
)
def test_a_card_with_only_hidden_roles_is_the_published_one(role):
    game = Game("glossary", CAST | {"Ann": role})
    assert game.referee.card(game.table, game.id("Ann")) == game.referee.sample_card()


def test_a_vanilla_who_gains_an_ability_is_not_told_that_they_have_none():
    game = Game("glossary", CAST | {"Ann": "Town Giver"})
    game.night(Ann="giver Tam")
    assert [rule.partition(":")[0] for rule in game.card("Tam").rules] == ["1-Shot Doctor"]


def test_no_card_has_a_gap_in_it():
    for scenario in scenarios():
        if scenario.entry in referee("glossary").setup.roles and scenario.lines[0][0] != "cast":
            card = Game("glossary", CAST | {"Ann": f"Town {scenario.entry}"}).card("Ann")
            assert not set("${}") & set(" ".join([*card.rules, *card.knowledge, *card.orders]))


def test_a_master_has_every_ability_of_its_phases():
    library = referee("glossary").library
    roles = [library.role(name) for name, r in library.setup.roles.items() if r.kind == "role"]
    phases = {r.name: r.abilities[0].phase for r in roles if r.abilities}
    twins = {"Hitman", "Killer", "Prostitute"}
    for master, wanted in (("All", {"night"}), ("Epic", {"night", "day", "dusk"})):
        held = {library.role(n).base for n in library.included(f"Master of {master} Trades")}
        assert held == {name for name, phase in phases.items() if phase in wanted} - twins


def test_only_judgements_need_a_host():
    roles = referee("glossary").setup.roles
    assert {name for name, r in roles.items() if r.needs_host and r.kind == "role"} == {
        *("Journalist", "Lie Detector", "Drunk", "Fan", "Pathological Liar", "Post Restricted"),
        *("Cthulhu", "Necromancer", "Parasite", "Restrictor"),
        *("Jack of Day Trades", "Jack of Religious Trades"),
        *("Master of All Trades", "Master of Epic Trades"),
    }


def test_a_faction_kill_is_one_kill_from_any_member(custom):
    rules = custom('options = { kill = "faction", conversion = "faction" }')
    game = Table(rules, CAST | {"Ann": "Cult Vanilla", "Bob": "Cult Converter"}, 1)
    night = game.night(Hal="kill Tam", Mo="kill Uma", Bob="convert Val", Ann="convert Wes")
    assert night.killers == {"Uma": ["Mo"]}
    assert (game.role("Val"), game.role("Wes")) == ("Town Vanilla", "Cult Vanilla")


def test_an_inherited_kill_passes_on_and_a_static_one_does_not(custom):
    rules = custom('options = { kill = "inherited", conversion = "inherited" }')
    cast = CAST | {"Ann": "Cult Vanilla", "Bob": "Cult Converter", "Cy": "Mafia Long Lost"}
    game = Table(rules, cast, 1)
    assert game.night(lynch="Hal", Mo="kill Bob").deaths == ["Bob"]
    assert game.role("Ann") == "Cult Converter"
    assert "kill" not in repr(game.card("Cy"))
    assert "Mo" in Game("glossary", CAST).night(lynch="Hal", refusals=True, Mo="kill Tam").refused


def test_an_unknown_kind_of_kill_is_an_error(custom):
    with pytest.raises(InputError, match="factional"):
        custom('options.kill = "factional"')


def test_a_hidden_condition_works_and_only_a_therapist_sees_it(story):
    game = story("Therapist")
    night = game.night(Ann="cop Hal", Bob="therapist Ann")
    assert night.results == {"Ann": ["failed"], "Bob": ["Cop", "Thwarted (Weasel)"]}
    assert game.night(Ann="cop Mo").results == {"Ann": ["guilty"]}
    assert "Thwarted" not in repr(game.card("Ann"))
    assert "Otter" in repr(game.card("Hal").knowledge)


@pytest.mark.parametrize(
    ("role", "target", "found"),
    [
        ("Name Cop", "Tam", ["Rabbit"]),
        ("Insane Name Cop", "Tam", ["Otter"]),
        ("Naive Name Cop", "Hal", ["Mole"]),
        ("Paranoid Name Cop", "Tam", ["Weasel"]),
        ("Role Cop", "Hal", ["Mafia", "Hitman", "Weasel"]),
        ("Flavor Cop", "Ann", ["smells of whitewash"]),
        ("Thief", "Ann", ["a spade"]),
    ],
)
def test_investigations_of_characters(story, role, target, found):
    assert story(role).night(Bob=target).results == {"Bob": found}


def test_a_coroner_finds_the_killers_hint(story):
    game = story("Coroner")
    game.night(Hal="kill Tam")
    assert game.night(Bob="coroner Tam").results["Bob"] == ["Hitman", "small sharp teeth"]


def test_changed_bodies_carry_their_characters(story):
    game = story("Name Cop")
    game.night(Mo="body changer Tam")
    night = game.night(lynch="Tam", Bob="name cop Mo")
    assert (night.flips["Tam"], night.results["Bob"]) == ("Mafia Vanilla (Stoat)", ["Rabbit"])


@pytest.mark.parametrize(
    ("sanity", "target", "nature"),
    [
        ("Insane", "Hal", "protective"),
        ("Insane", "Ann", "manipulative"),
        ("Naive", "Hal", "protective"),
        ("Paranoid", "Ann", "destructive"),
    ],
)
def test_an_oracle_gets_abilities_of_the_nature_that_its_sanity_gives(
    story, sanity, target, nature
):
    for seed in range(3):
        (name,) = story(f"{sanity} Oracle", seed).night(Bob=target).results["Bob"]
        assert referee("glossary").library.role(name).nature == nature


@pytest.mark.parametrize("role", ["Tracker", "Watcher", "Oracle", "Name Cop"])
def test_strange_results_hold_steady_and_random_ones_vary(story, role):
    def seen(game):
        return tuple(game.night(Bob="Ann", Ann="cop Mo", Mo="body changer Ann").results["Bob"])

    def again(game):
        return tuple(game.night(Bob="Ann", Ann="cop Mo").results["Bob"])

    assert seen(story(f"Strange {role}")) != seen(story(role))
    game = story(f"Strange {role}")
    assert again(game) == again(game)
    assert len({seen(story(f"Random {role}", seed)) for seed in range(8)}) > 1


def test_the_dealer_makes_valid_and_different_games_that_use_every_entry():
    library = referee("glossary").library
    used, deals = set(), set()
    for seed in range(400):
        players = 7 + seed % 24
        slots = draw_slots(library, players, Chance(str(seed)))
        deals.add(tuple(slots))
        castings = [library.casting(slot) for slot in slots]
        factions = [library.faction(casting.faction.name) for casting in castings]
        parts = [[library.role(part.name) for part in casting.roles] for casting in castings]
        roles = [[role for role in own if role.kind == "role"] for own in parts]
        sides = Counter(faction.side for faction in factions)
        assert len(slots) == players < 2 * sides["town"]
        natures = {(f.name, r.nature) for f, own in zip(factions, roles, strict=True) for r in own}
        assert {("Town", "investigative"), ("Town", "protective")} <= natures
        for faction in (faction for faction in factions if faction.side == "anti-town"):
            assert natures & {(faction.name, "destructive"), (faction.name, "conversive")}
        assert all(len(own) == 1 for own in roles if "Vanilla" in [role.base for role in own])
        used |= {name for own in roles for role in own for name in (role.base, *role.tags)}
        used |= {faction.base for faction in factions}
        used |= {word for word in library.setup.prefixes for s in slots if s.startswith(word)}
    assert len(deals) == 400
    assert {scenario.entry for scenario in scenarios()} <= used


@pytest.mark.parametrize("players", [7, 9, 13, 20])
def test_a_lone_team_is_dealt_its_share_of_seats_and_points(players):
    balances = [weigh(referee("glossary"), players, str(seed)) for seed in range(15)]
    warnings = [" ".join(balance.warnings) for balance in balances]
    assert not [text for text in warnings if "worse than no role" in text or "2 to 3" in text]
    lone = [balance for balance in balances if len(balance.parity_in) == 1]
    assert lone
    assert not [text for balance in lone for text in balance.warnings if "points" in text]


def test_every_dealt_seat_has_its_own_character_and_a_safe_claim_is_safe():
    rules = referee("glossary")
    foul = set(rules.setup.options["personas"]["foul"])
    suspicious = Counter()
    for seed in range(12):
        table = rules.deal(seats(30), str(seed)).table
        cards = [rules.card(table, seat) for seat in table.seats]
        characters = {card.character for card in cards} - {""}
        assert len(characters) == 30
        for card in cards:
            claims = re.findall(
                r"Nobody has the character (.*), so", " ".join(map(str, card.rules))
            )
            assert len(claims) == (card.faction.endswith("Town") < (card.character in foul))
            assert not (characters | foul) & set(claims)
            suspicious[card.faction.endswith("Town"), card.character in foul] += 1
    assert suspicious[True, False] > 3 * suspicious[True, True] > 0
    assert suspicious[False, True] > 3 * suspicious[False, False] > 0


def test_a_name_cop_finds_the_dealers_characters():
    personas = referee("glossary").setup.options["personas"]
    cast = {"Hal": "Mafia Hitman + Persona(name=Pirate)", "Tam": "Town Persona(name=Baker)"}

    def found(role):
        return Game("glossary", cast | {"Ann": role}).night(Ann="Hal").results["Ann"][0]

    assert found("Town Name Cop") == "Pirate"
    absent = {*personas["fair"], *personas["foul"]} - {"Baker", "Pirate"}
    assert found("Town Insane Name Cop") in absent


def test_no_two_night_abilities_of_a_master_are_ordered_alike():
    library = referee("glossary").library
    roles = [library.role(name) for name in library.included("Master of All Trades")]
    abilities = [a for role in roles for a in role.abilities if a.phase == "night"]
    verbs = Counter((*ability.verbs, ability.name)[0].lower() for ability in abilities)
    assert verbs.most_common(1)[0][1] == 1


def test_dealt_games_end():
    tallies = simulate(referee("glossary"), 15, seed=1)
    assert (tallies.unfinished, tallies.wins.total()) == (0, 15)


def test_what_scripted_players_type_is_accepted():
    rules = referee("glossary")
    for seed in map(str, range(3)):
        table = rules.begin_night(rules.deal(seats(30), seed).table).table
        for seat in table.living:
            for channel, text in rules.random_orders(table, seat, seed):
                replies = rules.submit(table, seat, text, channel).replies
                assert [reply.verdict for reply in replies] == [Verdict.ACCEPTED], text


def test_every_entry_is_explained():
    assert all(len(entry.card) > 15 for entry in entries("glossary"))


def test_a_day_action_must_be_public():
    game = Game("glossary", CAST | {"Ann": "Town Assassin"})
    game.step("begin_day")
    assert game.send("Ann", "assassinate Hal").replies[0].verdict is Verdict.ILLEGAL
    assert game.send("Ann", "assassinate Hal", Channel.THREAD).deaths


def test_under_plurality_an_executioner_takes_only_the_leader():
    game = Game("glossary", CAST | {"Ann": "Town Executioner"})
    game.step("begin_day")
    wagons = {"Tam": "Hal", "Uma": "Hal", "Hal": "Mo"}
    votes = Votes({game.id(voter): game.id(target) for voter, target in wagons.items()})
    assert not game.step("submit", game.id("Ann"), "execute Mo", Channel.THREAD, votes).deaths
    assert game.step("submit", game.id("Ann"), "execute Hal", Channel.THREAD, votes).ends_day


def kings(game):
    return [name for name in game.alive if game.power(name).king]


def test_kingmaker_always_has_one_new_king_and_a_kingmaker():
    cast = CAST | {"Hal": "Mafia Vanilla", "Ann": "Town Kingmaker", "Bob": "Town Hero"}
    game = Game("kingmaker", cast | {"Cy": "Town Vanilla"})
    game.night(Ann="pass")
    game.step("begin_day")
    (first,) = kings(game)
    game.step("end_day")
    game.step("begin_night")
    assert game.send("Ann", f"crown {first}").replies[0].verdict is Verdict.ILLEGAL
    second = next(name for name in ("Tam", "Uma") if name != first)
    game.send("Ann", f"crown {second}")
    game.send("Mo", "kill Ann")
    game.step("end_night")
    assert kings(game) == [second]
    assert [game.role(name) for name in game.alive].count("Town Kingmaker") == 1
    assert game.night(day={second: "decree Bob"}).day_deaths == [second]


@pytest.mark.parametrize(("shot", "winners"), [("Ann", ["Hal"]), ("Tam", ["Ann", "Tam", "Uma"])])
def test_a_lynched_assassin_wins_only_by_hitting_the_monarch(shot, winners):
    cast = {"Ann": "Town Monarch", "Hal": "Assassins Vengeful"}
    game = Game("assassins-in-the-palace", cast | {"Tam": "Town Guard", "Uma": "Town Guard"})
    assert "Ann" in game.card("Tam").knowledge[0]
    assert "Ann" not in repr(game.card("Hal"))
    game.night(lynch="Hal", replies={"Hal": shot})
    assert game.winners == winners


@pytest.mark.parametrize("setup", ["kingmaker", "assassins-in-the-palace"])
def test_both_sides_can_win_a_ready_made_setup(setup):
    tallies = simulate(referee(setup), 30, seed=1)
    assert tallies.unfinished == 0
    assert len(tallies.wins.keys() - {"Draw"}) == 2
