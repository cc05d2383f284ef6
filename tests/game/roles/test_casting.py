import pytest

from parsers.errors import InputError
from tests.tables import Game, referee


def title(description, rulebook="normal"):
    return Game(rulebook, {"Ann": description, "Bob": "Town Vanilla"}).role("Ann")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Vanilla Townie", "Town Vanilla"),
        ("VT", "Town Vanilla"),
        ("town Vanilla Townie", "Town Vanilla"),
        ("Hated Townie", "Town Hated"),
        ("Goon", "Mafia Goon"),
        ("Mason", "Town Mason"),
        ("Cop (Mafia)", "Mafia Cop"),
        ("macho town cop", "Town Macho Cop"),
        ("Ascetic Mafia Encryptor", "Mafia Ascetic Encryptor"),
        ("1-Shot Mafia Ninja", "Mafia 1-Shot Ninja"),
        ("Red Mafia Goon", "Red Mafia Goon"),
        ("Mafia-Goon", "Mafia Goon"),
        ("SK", "Serial Killer"),
        ("3rd Party One-Shot Bullet Proof Serial Killer", "Serial 1-Shot Bulletproof Killer"),
        ("Third Party Arsonist", "Serial Arsonist"),
        ("Town Two-Shot Dayvig", "Town 2-Shot Day Vigilante"),
        ("Town Vigilante (2 shots)", "Town 2-Shot Vigilante"),
        ("Town Cop, Odd–Night", "Town Odd-Night Cop"),
        ("Town Odd-Night-Cop", "Town Odd-Night Cop"),
        ("Town Cop Backup", "Town Backup Cop"),
        ("Town Backup", "Town Universal Backup"),
        ("Mafia Night Two Role Cop", "Mafia Night 2 Rolecop"),
        ("Town One-Shot Macho Cop", "Town Macho 1-Shot Cop"),
        ("Town 1-Shot Bulletproof Cop", "Town 1-Shot Bulletproof Cop"),
        ("Town 1-Shot Neighbour Cop", "Town Neighbor 1-Shot Cop"),
        ("Town Doc/Neighboriser", "Town Doctor + Neighborizer"),
        ("Mafia Traitor Encryptor-Enabler", "Mafia Traitor Encryptor Enabler"),
        (
            "Town JOAT (vanilla cop, track, 2-shot doc & strongman)",
            "Town Jack of All Trades(abilities=1-Shot Vanilla Cop/1-Shot Tracker/2-shot Doctor"
            "/1-Shot Activated Strongman)",
        ),
    ],
)
def test_a_cast_is_read_as_hosts_write_it(written, meant):
    assert title(written) == meant


def test_every_rulebook_takes_the_faction_anywhere_or_implied():
    assert title("Two-Shot Town Cop", "glossary") == "Town Two-Shot Cop"
    library = referee("salem").library
    assert library.casting("Third Party Serial Killer").faction.name == "Neutral"
    assert library.casting("Lookout").faction.name == "Town"


@pytest.mark.parametrize(
    ("written", "error"),
    [
        ("Roleblocker", "does not say which faction"),
        ("Third Party Cop", "does not say which faction"),
        ("Town Mafia Goon", "two factions"),
        ("Third Party Town Cop", "two factions"),
        ("Town 2-Shot Viglant", 'Did you mean "Vigilante" for "Viglant"'),
        ("Town Gated Cop", '"Gated"'),
        ("Town Tracker A", '"A"'),
        ("Town Vigilante 2", '"2"'),
        ("Ascetik Mafia Goon", 'Did you mean "Ascetic"'),
        ("Town Cop (Bob, Cy)", "one player"),
        ("Town Cop (1-shot", "brackets"),
        ("Town JOAT (cop, dance)", '"dance"'),
        ("Town JOAT (check)", '"check"'),
        ("Town 1-Shot Mason", "would do nothing"),
        ("Town Day Tracker", "would do nothing"),
        ("Town Loyal Commuter", "would do nothing"),
        ("Town Odd-Night Doublevoter", "would do nothing"),
        ("Town Insane Doctor", "would do nothing"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(written, error):
    with pytest.raises(InputError, match=error):
        title(written)


@pytest.mark.parametrize("written", ["Town Lucky Vigilante", "Town Supervigilante"])
def test_no_suggestion_drops_a_word(written):
    with pytest.raises(InputError) as error:
        title(written)
    assert '"Vigilante"?' not in str(error.value)
    assert 'mean "Vigilante"' not in str(error.value)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Town 2-Shot Day Viglante", "Town 2-Shot Day Vigilante"),
        ("Vanila Townie", "Town Vanilla"),
        ("Town Fruit Vender", "Town Fruit Vendor"),
        ("Town Freindly Neighbor", "Town Friendly Neighbor"),
        ("Asetic Mafia Goon", "Mafia Ascetic"),
        ("Town Masons", "Town Mason"),
        ("Town Backup-Tracker", "Town Backup Tracker"),
        ("Eastern Mafia Goon", "Eastern Mafia Goon"),
        ("Sicilian Mafia Goon", "Sicilian Mafia Goon"),
        (
            "Town JOAT: kill, protect",
            "Town Jack of All Trades(abilities=1-Shot Vigilante/1-Shot Doctor)",
        ),
        ("Serial Killer (1-shot BP)", "Serial 1-shot Bulletproof Killer"),
        ("Mafia Roleblocker w/ daytalk", "Mafia Roleblocker + Encryptor"),
    ],
)
def test_plain_slips_plurals_and_asides_are_read(written, meant):
    assert title(written) == meant
