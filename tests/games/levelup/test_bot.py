from random import Random

import pytest

from bridge.games.levelup.rules.answers import legal
from tests.games.levelup.playing import RULES, Table, configure

SETUP = configure()


def play(seats, seed):
    """Bots play for their Line Ups; people, at random."""
    table, chance = Table.start(seats, seed, SETUP), Random(seed)
    while question := table.question:
        seat = question.seats[0]
        if seat.startswith("b"):
            table.apply(RULES.bot(SETUP, RULES.view(table.state, seat), seat, chance))
        else:
            table.apply(chance.choice(legal(table.state, seat)))
    return table


def test_a_bot_beats_two_who_play_at_random():
    wins = sum(RULES.winners(play(["b1", "1", "2"], seed).state) == ["b1"] for seed in range(200))
    print(f"won {wins} of 200 outright")
    assert wins >= 180


@pytest.mark.parametrize("count", [3, 4, 5, 6])
def test_bots_alone_finish_a_game(count):
    table = play([f"b{n + 1}" for n in range(count)], seed=count)
    assert [len(player.rounds) for player in table.state.players] == [3] * count
    assert RULES.winners(table.state)


@pytest.mark.parametrize(("character", "verb"), [("Mario", "yes"), ("Bowser", "no")])
def test_a_bot_votes_for_its_own(character, verb):
    table = Table.at({5: [character]}, seats=["b1", "2", "3"])
    table.say("b1", f"up {character}")
    assert RULES.bot(SETUP, table.stage("b1").view, "b1", Random(0)).verb == verb
