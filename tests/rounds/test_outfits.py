"""A gamerunner gives one player a starting count of their own."""

from tests.desk import ANN, BOB, RUNNER, open_desk


def clothes(desk, who):
    return desk.match.state.players[desk.match.seat_of(who.key)].clothes


async def test_it_keeps_what_was_lost_and_outlasts_an_undo_a_restart_and_the_game():
    async with open_desk() as desk:
        await desk.start(ANN, BOB)
        await desk.do(RUNNER, "gr clothes Ann 3")
        await desk.do(RUNNER, "gr outfit Ann 6")
        assert (clothes(desk, ANN), clothes(desk, BOB)) == (5, 4)
        assert desk.told(ANN)[-1] == "You now have 5 hearts."
        await desk.do(RUNNER, "gr undo")
        assert clothes(desk, ANN) == 6
        await desk.do(RUNNER, "gr clothes Ann 7")
        assert desk.told(RUNNER)[-1].endswith("The count must be from 0 to 6.")
        desk.restart()
        await desk.do(RUNNER, "gr again")
        assert clothes(desk, ANN) == 6
        await desk.do(RUNNER, "gr outfit Ann off")
        assert clothes(desk, ANN) == 4


async def test_under_quick_start_it_dresses_nobody():
    async with open_desk(options={"snl": {"quick_start": True}}) as desk:
        await desk.start(ANN, BOB)
        await desk.do(RUNNER, "gr outfit Ann 6")
        assert "Hearts for Ann: 0 of 6." in desk.public[-1]


async def test_it_ends_when_its_player_leaves_and_a_bad_one_is_refused():
    async with open_desk() as desk:
        await desk.do(ANN, "join")
        await desk.do(RUNNER, "gr outfit Ann 10")
        assert "1 to 9" in desk.told(RUNNER)[-1]
        await desk.do(RUNNER, "gr outfit Ann 2")
        await desk.do(ANN, "leave")
        await desk.start(ANN, BOB)
        assert clothes(desk, ANN) == 4


async def test_a_game_without_clothing_has_none():
    async with open_desk(game="levelup") as desk:
        await desk.do(ANN, "join")
        await desk.do(RUNNER, "gr outfit Ann 2")
        assert desk.told(RUNNER)[-1].endswith("This game has no starting count.")
