"""Votes, and the clock while one is open."""

from bridge.scenario import direct, file
from tests.desk import ANN, BOB, CYD, DEE, RUNNER
from tests.rounds.party import EVE, PEOPLE, open_party


async def test_the_clock_stops_for_a_gamerunners_poll_and_is_whole_afterwards():
    async with open_party(started=True) as party:
        asked = party.table.asked
        await party.wait(10)
        await party.do(RUNNER, "gr poll")
        await party.all_do(PEOPLE[:4], "poll yes")
        await party.wait(44 + 12)
        assert party.table.asked == asked and party.table.poll is None
        assert any(line.endswith("4 yes, 0 no, 1 silent.") for line in party.public)
        assert "Roll" in party.buttons(party.awaited)
        await party.wait(10)
        assert party.table.asked > asked and not party.match.state.contest


def test_a_scenarios_wait_goes_on_after_a_poll():
    text = """game = "snl"
    players = [{name = "Ann"}, {name = "Bob"}]
    script = ["Runner: /gr poll", "wait %d"]"""
    waiting = [direct.play(file.parse(text % s)).outcome()["waiting"]["for"] for s in (55, 70)]
    assert waiting == [["Ann"], ["Bob"]]


async def test_most_of_those_present_carry_sudden_death():
    async with open_party(started=True) as party:
        await party.do(ANN, "menu")
        await party.press(ANN, "Call a vote", "Sudden end")
        await party.press(BOB, "Yes")
        await party.press(CYD, "Yes")
        await party.wait(10)
        await party.press(DEE, "No")
        assert not party.match.state.contest  # Eve has had no time to read it.
        await party.wait(8)
        assert party.match.state.contest and party.table.deadline


async def test_silence_is_no_and_a_failed_vote_is_not_repeated_at_once():
    async with open_party(PEOPLE[:4], started=True) as party:
        await party.do(ANN, "poll sudden")
        await party.do(BOB, "poll yes")
        await party.wait(46)
        assert "✘ The vote fails: 2 said yes, and it needed 3. Play goes on." in party.public
        await party.do(BOB, "poll sudden")
        assert party.table.poll is None and "has just failed" in party.told(BOB)[-1]


async def test_an_idle_player_is_marked_away_only_after_fair_notice(game):
    async with open_party(started=True, game=game) as party:
        await party.do(ANN, "poll away")
        await party.press(ANN, "Eve")
        await party.all_do([BOB, CYD, DEE], "poll yes")
        await party.wait(15)
        seat = party.match.seat_of(EVE.key)
        assert "I'm here" in party.buttons(EVE) and not party.match.is_away(seat)
        await party.wait(6)
        assert party.match.is_away(seat) and EVE.key in party.table.party


async def test_any_sign_of_life_ends_a_vote_to_mark_someone_away():
    async with open_party(started=True) as party:
        await party.do(ANN, "poll away eve")
        await party.all_do([BOB, CYD, DEE], "poll yes")
        await party.do(EVE, "where")
        assert party.public[-1] == "✔ Eve is here, so the vote is off. Play goes on."
        assert not party.match.is_away(party.match.seat_of(EVE.key))


async def test_a_vote_is_off_once_the_gamerunner_has_done_the_thing():
    async with open_party(started=True) as party:
        await party.do(ANN, "poll sudden")
        await party.do(RUNNER, "gr sudden")
        assert party.table.poll is None and party.table.deadline


async def test_players_cannot_vote_to_remove_and_watchers_cannot_vote():
    async with open_party(PEOPLE[:4], started=True) as party:
        await party.do(ANN, "poll remove bob")
        await party.do(EVE, "poll sudden")
        assert party.table.poll is None
        await party.do(ANN, "poll sudden")
        await party.do(EVE, "poll yes")
        assert party.table.poll.said(True) == [ANN.key]


async def test_the_last_player_standing_cannot_end_the_game_alone():
    async with open_party([ANN, BOB, CYD], started=True) as party:
        await party.do(ANN, "poll sudden")
        await party.crash(BOB, CYD)
        assert party.table.poll is None and not party.match.state.contest
        party.clock.time += 61
        await party.do(ANN, "poll sudden")
        assert party.told(ANN)[-1] == "That vote needs 2 or more players who are here."
