import pytest

from modbot.game.roles.library import Library
from modbot.setup import freeze, load_setup, referee_for, thaw
from modbot.setup.loading import vocabulary
from modbot.setup.proofing import faults
from parsers.errors import InputError
from tests.tables import Game

SPY = (
    '[roles.Spy]\ncard = "Look."\ntarget = "other"\neffects = { do = "inspect", what = "guilt" }\n'
)
SLIPS = {
    'immune = "kil"': ("immune", "kill"),
    'fails = "target in Mafai"': ("fails", "Mafia"),
    'fails = "target in mafia"': ("fails", "Mafia"),
    'active = "phase nihgt"': ("active", "night"),
    'active = "not trait outsidr"': ("active", "outsider"),
    'pierces = "protecton"': ("pierces", "protection"),
    "params.result_dealy = 1": ("params.result_dealy", "result_delay"),
    'fails = "target has Millar"': ("fails", "Miller"),
    'fails = "target alve"': ("fails", "alive"),
    'fails = "any visiters"': ("fails", "visitors"),
    'fails = "target can destructve"': ("fails", "destructive"),
    'fails = "target died lynhc"': ("fails", "lynch"),
    'factions = "not Serail"': ("factions", "Serial"),
    'traits.appears.guit = "innocent"': ("traits.appears", "guilt"),
    'traits.kills_pierce = ["imunity"]': ("traits.kills_pierce", "immunity"),
    'chats = { title = "Spies", open = "nite" }': ("chats.open", "night"),
    'triggers = { event = "attacked", when = "tagged kill/poisn" }': ("triggers", "poison"),
    'triggers = { event = "dawn", effects = { do = "tell", text = "{facton}" } }': (
        "triggers.effects",
        "faction",
    ),
}
ELSEWHERE = """
[options]
chat_opne = ["day"]
[modifiers.Shy]
applies = "activ"
"""


def load(folder, text):
    (folder / "mine.toml").write_text(text, encoding="utf-8")
    return load_setup(folder / "mine.toml")


def test_each_slip_is_named_with_its_file_its_key_and_the_nearest_word(tmp_path):
    roles = [SPY.replace("Spy", f"Spy{n}") + line for n, line in enumerate(SLIPS)]
    wanted = [(f"roles.Spy{n}.{key}", word) for n, (key, word) in enumerate(SLIPS.values())]
    wanted += [("modifiers.Shy.applies", "active"), ("options.chat_opne", "chat_open")]
    with pytest.raises(InputError) as error:
        load(tmp_path, "\n".join(roles) + ELSEWHERE)
    lines = [line.split(": ", 2) for line in str(error.value).splitlines()]
    assert {file for file, _, _ in lines} == {str(tmp_path / "mine.toml")}
    assert [(key, fault.rpartition("mean ")[2].strip('"?')) for _, key, fault in lines] == wanted


@pytest.mark.parametrize("text", ["", "\n\n", "# my setup\n"])
def test_an_empty_file_is_refused(tmp_path, text):
    with pytest.raises(InputError, match=r"mine\.toml: it is empty"):
        load(tmp_path, text)


def test_a_hosts_own_tags_and_parameters_work(tmp_path):
    load(
        tmp_path,
        SPY
        + """params.result_delay = 1
        [roles.Slayer]
        target = "other"
        tags = "silver"
        params.mood = "grim"
        fails = "target in Red Mafia"
        effects = "kill"
        [roles.Ghoul]
        immune = "silver"
        """,
    )
    cast = {"Ann": "Town Slayer", "Bob": "Mafia Ghoul", "Cy": "Town Spy", "Di": "Town Vanilla"}
    game = Game(str(tmp_path / "mine.toml"), cast)
    first = game.night(Ann="slayer Bob", Cy="spy Bob")
    assert (first.deaths, first.results, game.night().results) == ([], {}, {"Cy": ["guilty"]})


def test_an_inherited_role_may_name_what_the_host_has_removed(tmp_path):
    assert "Seer" in load(tmp_path, "factions.Werewolf = false").roles


def test_a_stored_game_opens_with_a_slip_in_it():
    frozen = freeze(load_setup("normal"))
    frozen["roles"]["Cop"]["active"] = ["not phase nihgt"]
    table = referee_for(thaw(frozen)).deal({"1": "Ann"}, "1", {"1": "Town Cop"}).table
    assert table.seats["1"].dealt_as == "Town Cop"


@pytest.mark.parametrize("book", ["normal", "glossary", "salem", "two-mafias", "mafia-vii"])
def test_the_rulebooks_have_no_slips(book):
    setup = load_setup(book)
    assert faults(Library(setup, vocabulary()), repr(setup)) == []
