"""The ready check, and the places that are kept between games."""

from tests.desk import ANN, BOB, CYD, DEE, RUNNER
from tests.rounds.party import EVE, PEOPLE, open_party


async def test_the_new_round_button_asks_and_the_game_starts_at_the_last_answer():
    async with open_party(started=True, players_run=False) as party:
        await party.finish()
        old = party.match.id
        await party.do(RUNNER, "gr confirm again")
        for who in PEOPLE[:4]:
            await party.press(who, "Ready")
        assert party.match.id == old
        assert party.context.headline() == "Ready check: 4 of 5 ready. Waiting for Eve."
        await party.press(EVE, "Sit out")
        assert party.table.running and party.seated == {"Ann", "Bob", "Cyd", "Dee"}
        party.touch(EVE)
        await party.press(EVE, "Join")
        assert "Eve" in party.seated


async def test_the_adult_theme_tells_players_to_dress():
    async with open_party([], theme="classic") as party:
        party.board.channel.facts.rating = "ADULT"
        await party.all_do([ANN, BOB], "join classic")
        await party.do(RUNNER, "gr ready")
        assert "Get dressed: everyone starts with 4 pieces" in party.menus[ANN.key].text


async def test_a_gamerunner_can_go_past_it_with_all_or_with_the_ready():
    for button, seated in ("Start: all", 4), ("Start: ready", 2):
        async with open_party() as party:
            await party.do(RUNNER, "gr ready")
            await party.all_do([ANN, BOB], "ready")
            await party.do(CYD, "ready no")
            await party.press(RUNNER, button)
            assert len(party.seated) == seated and "Cyd" not in party.seated


async def test_one_who_asks_is_waited_for_once():
    async with open_party() as party:
        await party.do(ANN, "start")
        await party.all_do(PEOPLE[:4], "ready")
        await party.wait(100)
        assert "closes in 30 seconds" in party.told(EVE)[-1]
        await party.press(EVE, "Wait for me")
        await party.wait(110)
        await party.do(EVE, "ready wait")
        assert "more time once" in party.told(EVE)[-1] and party.match is None
        await party.wait(11)
        assert len(party.seated) == 4 and EVE.key in party.table.party


async def test_those_who_let_a_check_go_by_do_not_hold_up_the_next():
    async with open_party() as party:
        for seconds, starts in (121, False), (21, True):
            await party.do(ANN, "start")
            await party.all_do([ANN, BOB], "ready")
            await party.wait(seconds - 2)
            assert party.table.poll
            await party.wait(2)
            assert party.table.running is starts
        assert party.seated == {"Ann", "Bob"} and len(party.table.party) == 5


async def test_a_pause_holds_a_check_even_before_the_first_game():
    async with open_party([ANN, BOB]) as party:
        await party.do(ANN, "start")
        await party.do(ANN, "ready")
        await party.do(CYD, "pause")
        await party.do(BOB, "ready")
        await party.do(RUNNER, "gr ready all")
        await party.wait(200)
        assert party.match is None and party.table.poll.said(True) == [ANN.key]
        await party.do(ANN, "resume")
        await party.press(BOB, "Ready")
        assert party.table.running


async def test_a_late_click_answers_no_later_check():
    async with open_party() as party:
        await party.do(RUNNER, "gr ready")
        old = party.menus[ANN.key]
        await party.press(RUNNER, "Call it off")
        await party.do(RUNNER, "gr ready")
        await party.wait(2)
        party.menus[ANN.key] = old
        party.click(ANN, "Ready")
        await party.settle()
        assert party.table.poll.said(True) == []


async def test_a_check_waits_for_a_relog_and_asks_again():
    async with open_party([ANN, BOB, CYD]) as party:
        await party.do(ANN, "start")
        await party.do(CYD, "ready")
        await party.crash(CYD)
        await party.all_do([ANN, BOB], "ready")
        await party.restart()
        await party.wait(60)
        await party.relog(CYD)
        assert party.match is None
        await party.press(CYD, "Ready")
        assert len(party.seated) == 3


async def test_an_outage_does_not_use_up_a_check():
    async with open_party() as party:
        await party.do(ANN, "start")
        await party.all_do(PEOPLE[:3], "ready")
        party.clock.time += 500
        await party.wait(100)
        assert party.match is None and party.table.poll


async def test_a_place_is_kept_for_ten_minutes_through_a_start_and_a_restart():
    async with open_party() as party:
        await party.crash(DEE, EVE)
        assert (
            party.public[-1] == "… Dee and Eve are not here. Their places are kept for 10 minutes."
        )
        await party.do(RUNNER, "gr start")
        await party.do(ANN, "pause")
        await party.restart()
        await party.wait(590)
        await party.relog(DEE)
        assert "Your place was kept" in party.told(DEE)[-1] and EVE.key in party.table.party
        await party.wait(11)
        assert party.public[-1] == "− Eve has not come back, and has left the table."
        assert set(party.table.party) == {who.key for who in PEOPLE[:4]}


async def test_players_start_only_where_the_venue_lets_them():
    async with open_party(players_run=False) as party:
        await party.do(ANN, "start")
        assert party.table.poll is None
        assert party.told(ANN)[-1] == "At this venue a gamerunner decides that."


async def test_a_gamerunner_who_is_there_is_asked_and_has_two_minutes_to_act():
    async with open_party() as party:
        party.near = [RUNNER]
        for answers in True, False:
            await party.do(ANN, "start")
            assert party.table.poll is None
            assert party.told(RUNNER)[-1].startswith("Ann asks for a game.")
            await party.wait(121)
            if answers:
                await party.do(RUNNER, "gr order")
        await party.do(ANN, "start")
        assert party.table.poll.is_check


async def test_players_can_replace_a_game_that_everyone_has_walked_away_from():
    async with open_party([ANN, BOB], started=True) as party:
        await party.crash(ANN, BOB)
        await party.all_do([CYD, DEE], "join")
        party.touch(CYD)
        await party.press(CYD, "New round", "Ready")
        await party.press(DEE, "Ready")
        assert party.seated == {"Cyd", "Dee"} and party.table.status == "playing"


async def test_a_check_waits_for_the_victory_pose():
    async with open_party([ANN, BOB], started=True) as party:
        await party.finish()
        match = party.match
        winner = next(who for who in (ANN, BOB) if match.seat_of(who.key) in match.winners)
        await party.do(RUNNER, "gr ready")
        await party.do(winner, "victory")
        await party.all_do([ANN, BOB], "ready")
        assert party.match is match and party.table.deadline
        await party.wait(120)
        assert party.match is not match


async def test_a_check_waits_for_one_who_relogs_after_the_win_but_not_for_one_long_gone():
    async with open_party(started=True) as party:
        await party.crash(EVE)
        await party.finish()
        lines = len(party.public)
        await party.crash(DEE)
        await party.do(RUNNER, "gr ready")
        await party.all_do([ANN, BOB, CYD], "ready")
        assert party.context.headline() == "Ready check: 3 of 4 ready. Waiting for Dee."
        await party.relog(DEE)
        assert [line for line in party.public[lines:] if "Dee" in line] == [
            "… Dee is not here. Their place is kept for 10 minutes.",
            "✚ Dee is here again.",
        ]
        await party.press(DEE, "Ready")
        assert len(party.seated) == 4
