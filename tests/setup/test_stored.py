from modbot.setup import freeze, load_setup, thaw


def test_a_stored_setup_comes_back_the_same():
    setup = load_setup("salem")
    assert thaw(freeze(setup)) == setup


def test_a_stored_setup_keeps_the_defaults_that_it_began_with():
    frozen = freeze(load_setup("mountainous"))
    assert "quiet_cycles" not in frozen
    earlier = frozen["defaults"] | {"Setup": frozen["defaults"]["Setup"] | {"quiet_cycles": 9}}
    assert thaw(frozen | {"defaults": earlier}).quiet_cycles == 9


def test_a_format_1_setup_takes_that_formats_defaults():
    setup = thaw({"name": "old", "roles": {"Owl": {"card": "Hoot."}}})
    assert (setup.quiet_cycles, setup.flip, setup.roles["Owl"].kind) == (3, "full", "role")
