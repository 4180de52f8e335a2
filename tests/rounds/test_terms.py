"""What people agree to says what will be played, and they hear of what changes."""

from contextlib import asynccontextmanager

import pytest

from tests.desk import ANN, BOB, CYD, DEE, RUNNER
from tests.rounds.party import open_party

THREE = [ANN, BOB, CYD]
QUICK = {"snl": {"quick_start": True}}


@asynccontextmanager
async def adult_party(people=THREE, **settings):
    async with open_party([], theme="classic", **settings) as party:
        party.board.channel.facts.rating = "ADULT"
        for who in people:
            await party.do(who, "join")
            await party.press(who, "Join")
        yield party


async def quick_start_by(party, chooser):
    if chooser == "host":
        await party.host_saves(options=QUICK, edition=1)
    else:
        await party.do(RUNNER, "gr set quick_start on")


async def test_the_join_dialog_says_that_it_is_a_quick_start_and_so_does_the_start():
    async with adult_party([ANN, BOB], options=QUICK) as party:
        await party.do(RUNNER, "gr start")
        assert "This is a quick start: everyone begins with no clothing." in party.public
        await party.host_saves(options={}, edition=1)
        await party.do(CYD, "join classic")
        text = party.menus[CYD.key].text
        assert "begins with no clothing" in text and "four" not in text
        assert party.seated == {"Ann", "Bob"}
        await party.press(CYD, "Join")
        assert "Cyd" in party.seated


@pytest.mark.parametrize("chooser", ["host", "gamerunner"])
async def test_a_yes_to_four_pieces_is_no_yes_to_none(chooser):
    async with adult_party() as party:
        await party.do(DEE, "join")
        await quick_start_by(party, chooser)
        await party.press(DEE, "Join")  # Her dialog promised four.
        assert DEE.key not in party.table.party
        await party.restart()
        await party.do(RUNNER, "gr start")
        assert party.match is None and len(party.table.party) == 3
        assert "too few have said yes" in party.told(RUNNER)[-1]
        for who in (ANN, BOB):
            assert "no clothing" in party.menus[who.key].text
            await party.press(who, "Join")
        await party.do(RUNNER, "gr start")
        assert party.seated == {"Ann", "Bob"}
        assert "beyond what you said yes to" in party.told(CYD)[-1]


async def test_going_back_to_four_pieces_is_told_and_needs_no_new_yes():
    async with adult_party(options=QUICK) as party:
        await party.do(RUNNER, "gr set quick_start off")
        assert "starts with 4 pieces" in party.public[-1]
        await party.do(RUNNER, "gr start")
        assert len(party.seated) == 3


async def test_a_change_during_a_game_spares_that_game_and_is_asked_after_it():
    async with adult_party() as party:
        await party.do(RUNNER, "gr start")
        match = party.match
        await quick_start_by(party, "host")
        await party.do(RUNNER, "gr again")
        assert party.match is match and len(party.seated) == 3
        await party.finish()
        assert "no clothing" in party.menus[ANN.key].text


async def test_one_who_had_crashed_is_asked_on_return():
    async with adult_party() as party:
        await party.crash(ANN)
        await quick_start_by(party, "gamerunner")
        await party.relog(ANN)
        assert "no clothing" in party.menus[ANN.key].text


@pytest.mark.parametrize("line", ["gr set quick_start on", "gr game levelup"])
async def test_ready_for_one_game_is_not_ready_for_another(line):
    async with open_party(THREE) as party:
        await party.do(RUNNER, "gr ready")
        await party.all_do([ANN, BOB], "ready")
        await party.do(RUNNER, line)
        await party.wait(130)
        assert party.match is None
        assert "✘ The next game has changed, so the ready check is off." in party.public


async def test_in_the_party_theme_people_are_told_and_need_not_answer():
    async with open_party([ANN, BOB]) as party:
        await quick_start_by(party, "host")
        assert "no hearts" in party.public[-1]
        await party.do(CYD, "join")
        assert any("no hearts" in line for line in party.told(CYD))
        await party.do(RUNNER, "gr start")
        assert len(party.seated) == 3


async def test_players_hear_once_that_names_now_go_on_the_web():
    async with open_party(THREE, started=True, pages=False) as party:
        await party.host_saves(pages=True)
        await party.restart()
        assert sum("names now go on the web" in line for line in party.public) == 1


@pytest.mark.parametrize("before", ["", "afk", "gr gone Bob", "all crash"])
async def test_one_who_was_moved_while_crashed_is_told_once_on_return(before):
    async with open_party(THREE, started=True) as party:
        await party.do(RUNNER, "gr move Bob 12")
        if before in ("afk", "gr gone Bob"):
            await party.do(BOB if before == "afk" else RUNNER, before)
        await party.crash(*(THREE if before == "all crash" else [BOB]))
        if party.table.halted:
            await party.do(RUNNER, "resume")
        await party.do(RUNNER, "gr move Bob 30")
        await party.restart()
        heard = len(party.told(BOB))
        await party.relog(BOB)
        moved, where = party.told(BOB)[heard:]
        assert moved == "While you were not here, you were moved from 12 to 30."
        assert where.startswith("You are on space 30: 4 hearts")
        await party.crash(BOB)
        await party.relog(BOB)
        assert party.told(BOB).count(moved) == 1
