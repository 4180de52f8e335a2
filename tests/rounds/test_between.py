"""Where ready checks and votes meet the pace, pauses, and people's names."""

import pytest

from bridge.sim.plain import Visitor
from tests.desk import ANN, BOB, CYD, RUNNER
from tests.rounds.party import open_party

THREE = [ANN, BOB, CYD]


async def test_the_relaxed_pace_lengthens_a_ready_check_and_its_dialog_says_so():
    async with open_party(THREE, pace="relaxed") as party:
        await party.do(ANN, "start")
        await party.all_do([ANN, BOB], "ready")
        await party.wait(350)
        assert "waits 6 minutes" in party.menus[CYD.key].text and party.table.poll
        await party.wait(11)
        assert party.seated == {"Ann", "Bob"}


@pytest.mark.parametrize(("line", "seconds"), [("gr pace relaxed", 135), ("gr time Bob 90", 90)])
async def test_an_open_vote_gets_a_longer_clock_at_once_and_keeps_it(line, seconds):
    async with open_party(THREE, started=True) as party:
        await party.do(RUNNER, "gr poll")
        await party.wait(40)
        for command in (line, "gr pace house"):
            await party.do(RUNNER, command)
        await party.wait(seconds - 1)
        assert party.table.poll
        await party.wait(2)
        assert not party.table.poll


async def test_a_typed_yes_or_afk_answers_a_ready_check():
    async with open_party(THREE) as party:
        for who, line in ((ANN, "start"), (CYD, "afk"), (ANN, "yes"), (BOB, "yes")):
            await party.do(who, line)
        assert party.seated == {"Ann", "Bob"}
        assert not any("when the others are" in line for line in party.told(BOB))


async def test_between_games_the_menu_offers_resume_as_soon_as_it_would_be_taken():
    async with open_party(THREE) as party:
        await party.do(ANN, "start")
        await party.do(ANN, "pause")
        for offered in (False, True):
            await party.wait(70)
            await party.do(BOB, "menu")
            assert ("Resume" in party.buttons(BOB)) == offered
        await party.press(BOB, "Resume")
        assert not party.table.paused


@pytest.mark.parametrize("mid_game", [True, False])
async def test_a_new_display_name_is_used_from_the_next_game_on(mid_game):
    async with open_party(THREE, started=True) as party:
        old, zed = party.match, Visitor(BOB.key, "Zed")
        if mid_game:
            await party.do(zed, "where")
            await party.do(RUNNER, "gr again")
        else:
            await party.finish()
            await party.do(zed, "start")
            assert party.public[-1].startswith("? Zed calls a ready check")
            await party.restart()
            await party.do(RUNNER, "gr start")
        names = [match.names.name(match.seat_of(BOB.key)) for match in (old, party.match)]
        assert names == ["Bob", "Zed"]


async def test_a_name_that_ends_a_sentence_gets_no_second_stop():
    async with open_party(THREE, game="levelup") as party:
        await party.do(ANN, "start")
        assert "a ready check for Level Up! Take your time." in party.public[-1]
        assert party.context.words("table.party", names="Ann Jr.").endswith(": Ann Jr.")
        assert party.context.words("table.party", names="A... b").endswith(": A... b.")
