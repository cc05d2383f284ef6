"""A 13-player night in modbot and in the PyPI package `mafia`, and 1,000 simulated games.

    pip install mafia==1.0.0 && python -m benchmarks.nights

Each side starts with the roles dealt and the four orders in, and ends with the night resolved.
modbot's time also includes copying the table and checking the wins.
"""

import time
from dataclasses import replace

import mafia

from modbot.game.roles.schema import Lineup
from modbot.setup import load_setup, referee_for
from modbot.setup.simulation import simulate

NIGHTS, ROUNDS = 500, 5
CAST = ["Mafia Goon", "Mafia Roleblocker", "Mafia Goon", "Town Cop", "Town Doctor"]
CAST += ["Town Vanilla"] * 8
NAMES = [f"Player{letter}" for letter in "ABCDEFGHIJKLM"]
SETUP = replace(load_setup("normal"), lineups=(Lineup(tuple(CAST)),))


def ours() -> float:
    referee = referee_for(SETUP)
    table = referee.deal({n: n for n in NAMES}, "1", dict(zip(NAMES, CAST, strict=True))).table
    table = referee.begin_night(table).table
    for seat, verb, target in ((0, "kill", 5), (1, "block", 4), (3, "cop", 0), (4, "protect", 5)):
        table = referee.submit(table, NAMES[seat], f"{verb} {NAMES[target]}").table
    start = time.process_time()
    for _ in range(NIGHTS):
        ruling = referee.end_night(table)
    seconds = time.process_time() - start
    assert [death.seat for death in ruling.deaths] == [NAMES[5]]
    return NIGHTS / seconds


def peer_game() -> tuple[mafia.Game, mafia.Night]:
    game = mafia.Game()
    town, mob = game.add_faction(mafia.Town()), game.add_faction(mafia.Mafia("Mafia"))
    roles = [mafia.Goon(mob), mafia.Roleblocker(mob), mafia.Goon(mob)]
    roles += [mafia.Cop(town), mafia.Doctor(town), *(mafia.Villager(town) for _ in range(8))]
    seats = [game.add_player(name, role) for name, role in zip(NAMES, roles, strict=True)]
    game.begin()
    night = mafia.Night(0)
    night.add_action(mafia.FactionAction(mob, mafia.Kill(seats[0], seats[5])))
    night.add_action(mafia.Roleblock(seats[1], seats[4]))
    night.add_action(mafia.Investigate(seats[3], seats[0]))
    night.add_action(mafia.Protect(seats[4], seats[5]))
    return game, night


def peer() -> float:
    seconds = 0.0
    for _ in range(NIGHTS):
        game, night = peer_game()
        start = time.process_time()
        game.resolve(night)
        seconds += time.process_time() - start
    assert [player.name for player in game.all_players if not player.alive] == [NAMES[5]]
    return NIGHTS / seconds


if __name__ == "__main__":
    rates = [(ours(), peer()) for _ in range(ROUNDS)]
    own, other = (max(side) for side in zip(*rates, strict=True))
    print(f"nights per CPU second: modbot {own:,.0f}, mafia {other:,.0f} ({own / other:.1f} times)")
    start = time.process_time()
    simulate(referee_for(SETUP), 1000, 1)
    print(f"1,000 games of 13 players: {time.process_time() - start:.1f} CPU seconds")
