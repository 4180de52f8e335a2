"""A gamerunner's choices end with the evening."""

import pytest

from bridge.games.registry import GAMES
from tests.desk import ANN, BOB, RUNNER
from tests.rounds.party import open_party

HOUR = 3600
CHOICES = "set quick_start on, game levelup, bots 2, pace relaxed, dice board, time Ann 60"
CHOSEN = True, "levelup", 2, "relaxed", "board", 60
HOSTS = False, "snl", 0, "house", "bridge", 0


def chosen(party):
    next_, clock = party.table.next, party.table.next.own_clock(ANN.key)
    quick = next_.options(GAMES["snl"])["quick_start"]
    return quick, next_.game.key, next_.bots, next_.pace, next_.dice, clock


async def later(party, hours, restart=False):
    party.clock.time += hours * HOUR
    await (party.restart() if restart else party.settle())


@pytest.mark.parametrize("how", ["quiet", "restart", "button"])
async def test_every_choice_ends_with_the_evening(how):
    async with open_party([ANN, BOB]) as party:
        await later(party, 3)
        for choice in CHOICES.split(", "):
            await party.do(RUNNER, f"gr {choice}")
        await later(party, 3.9, how == "restart")
        await party.all_do([BOB], "menu")
        assert chosen(party) == CHOSEN
        if how == "button":
            await party.do(RUNNER, "gr evening")
            await party.press(RUNNER, "New evening", "Yes, clear")
        else:
            await later(party, 0.2, how == "restart")
        assert chosen(party) == HOSTS
        await party.restart()
        assert sum("host's settings apply" in line for line in party.public) == 1
        await party.do(RUNNER, "gr game levelup")
        assert party.table.next.bots == 0


async def test_the_first_to_come_next_day_gets_the_hosts_game_even_from_a_board_that_was_off():
    async with open_party([]) as party:
        await party.do(RUNNER, "gr set quick_start on")
        party.clock.time += 20 * HOUR
        party.touch(ANN)
        await party.settle()
        assert (
            "uick start" not in party.menus[ANN.key].text and "hearts" in party.menus[ANN.key].text
        )


async def test_moves_keep_an_evening_open_however_long_but_coming_and_going_does_not():
    async with open_party([ANN, BOB]) as party:
        await party.do(RUNNER, "gr pace relaxed")
        for _ in range(5):
            await later(party, 3)
            await party.do(RUNNER, "gr start")
            await party.finish()
        assert len(party.table.evening.standings.games) == 5 and party.table.next.pace == "relaxed"
        await later(party, 3)
        await party.do(BOB, "leave")
        await later(party, 1.1)
        assert party.table.next.pace == "house"
        assert len(party.table.evening.standings.games) == 5  # Its card can still be posted.


async def test_a_win_that_is_undone_after_a_pause_overnight_does_not_reopen_the_evening():
    async with open_party([ANN, BOB], started=True) as party:
        await party.finish()
        await party.do(RUNNER, "gr start")
        await party.finish()
        await party.do(BOB, "pause")
        await later(party, 20)
        await party.do(BOB, "resume")
        await party.do(RUNNER, "gr undo")
        await party.do(RUNNER, "gr skip")
        assert party.table.evening.standings.games == [party.match.id]
