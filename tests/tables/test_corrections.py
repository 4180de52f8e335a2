"""A gamerunner's corrections and undos, as each player is told of them."""

import pytest

from bridge.sim.plain import Visitor
from tests.desk import ANN, BOB, CYD, DEE, RUNNER, open_desk
from tests.tables.test_pace import PULLS, pull

PLAIN = {"snl": {"board": "star = [50]"}}


def player(desk, who):
    return desk.match.state.players[desk.match.seat_of(who.key)]


async def click(desk, *labels):
    for label in labels:
        desk.click(RUNNER, label)
        await desk.wait(1)


@pytest.mark.parametrize(
    ("labels", "field", "value"),
    [
        (["Hearts", "2"], "clothes", 2),
        (["Skips", "3"], "skips", 3),
        (["Give an egg"], "egg", True),
        (["Mark as away"], "away", True),
        (["Has crashed"], "gone", True),
    ],
)
async def test_a_correction_is_made_by_buttons(desk, labels, field, value):
    await desk.start(ANN, BOB, CYD)
    await desk.do(RUNNER, "gr")
    await click(desk, "Correct", "Bob", *labels)
    assert getattr(player(desk, BOB), field) == value


async def test_move_offers_every_player_by_name(desk):
    crowd = [Visitor.named(f"Guest {letter}") for letter in "ABCDEFGHJKMNPQRSTUVW"]
    await desk.start(*crowd)
    await desk.do(RUNNER, "gr move")
    await desk.wait(5)
    offered = set(desk.menus[RUNNER.key].actions)
    await click(desk, "More ▸")
    assert offered | set(desk.menus[RUNNER.key].actions) >= {who.name for who in crowd}


async def test_a_player_can_be_moved_during_a_pull_once_the_game_is_paused():
    async with open_desk(files=PULLS) as desk:
        await desk.start(ANN, BOB, CYD)
        _, pulled = await pull(desk)
        await desk.do(RUNNER, f"gr move {pulled.name} 80")
        assert "Pause the game first" in desk.told(RUNNER)[-1]
        await desk.do(RUNNER, "pause")
        await desk.do(RUNNER, f"gr move {pulled.name} 80")
        assert (player(desk, pulled).space, desk.board.table.paused) == (80, True)


async def test_an_undo_tells_each_player_what_changed_for_them_and_nobody_else():
    async with open_desk(files=PLAIN) as desk:
        await desk.start(ANN, BOB, CYD)
        mover, victim, other = (Visitor.named(desk.match.names.name(s)) for s in desk.match.order)
        await desk.do(mover, "roll")
        space = player(desk, mover).space
        for line in ("undo", f"move {victim.name} {space}"):
            await desk.do(RUNNER, f"gr {line}")
        await desk.do(mover, "roll")
        desk.chat.clear()
        await desk.do(RUNNER, "gr undo")
        assert desk.public[0].startswith(f"↩ Runner undid the roll of {mover.name}.")
        assert [desk.told(who) for who in (mover, victim, other)] == [
            ["↩ A step was undone. Go back to the start, beside space 1."],
            ["↩ A step was undone. You get 1 heart back, and have 4."],
            [],
        ]


async def test_a_turn_given_back_has_a_fresh_die_and_is_offered_before_an_undo():
    async with open_desk(files=PLAIN) as desk:
        await desk.start(ANN, BOB, CYD)
        late = desk.awaited
        await desk.wait(19)
        await desk.do(desk.awaited, "roll")
        used = desk.match.dice.rolled
        await desk.do(RUNNER, f"gr turn {late.name}")
        await desk.do(desk.awaited, "roll")
        await desk.do(late, "roll")
        assert desk.match.dice.rolled == used + 2
        assert not desk.told(RUNNER)
        for _ in range(5):
            await desk.do(RUNNER, "gr undo")
        assert await desk.verbs() == ["start", "timeout"]
        offer = desk.menus[RUNNER.key]
        assert f"would give {late.name} a die that everyone has seen" in offer.text
        assert offer.actions["Give turn"] == f"gr turn #{desk.match.seat_of(late.key)}"
        for _ in range(2):
            desk.menus[RUNNER.key] = offer
            desk.click(RUNNER, "Still undo")
            await desk.settle()
        assert desk.awaited == late
        assert desk.told(RUNNER)[-1].startswith("The game moved on")


async def test_a_time_out_is_undone_at_once_if_no_die_was_seen_since():
    async with open_desk(files=PLAIN) as desk:
        await desk.start(ANN, BOB)
        late = desk.awaited
        await desk.wait(19)
        await desk.do(RUNNER, "gr undo")
        assert desk.awaited == late


@pytest.mark.parametrize(
    ("report", "crashed"),
    [("presence|{key},|||", True), ("presence||{key},||", False)],
)
async def test_a_crash_while_asked_to_pose_is_no_refusal_and_one_who_walks_off_has_their_time(
    report, crashed
):
    async with open_desk(files=PULLS) as desk:
        await desk.start(ANN, BOB, CYD)
        for who in (ANN, BOB, CYD):
            if who != desk.awaited:
                await desk.do(RUNNER, f"gr move {who.name} 80")
        _, pulled = await pull(desk)
        desk.queue(report.format(key=pulled.key))
        await desk.settle()
        assert desk.board.table.is_asked(pulled.key) != crashed
        await desk.wait(0 if crashed else 34)
        assert (player(desk, pulled).space == 80, player(desk, pulled).away) == (crashed, True)
        desk.miss()
        await desk.settle()
        assert not player(desk, pulled).away


async def test_a_game_has_room_after_a_hundred_people_have_come_and_gone(desk):
    await desk.start(ANN, BOB)
    for number in range(100):
        for word in ("join", "leave"):
            desk.say(Visitor.named(f"Guest {number}"), word)
        await desk.settle()
    await desk.do(CYD, "join")
    assert (desk.match.seat_of(CYD.key), len(desk.match.order)) == ("103", 3)


async def test_no_name_passes_for_a_gamerunners_button():
    named = [Visitor(CYD.key, "#1 3"), Visitor(DEE.key, f"#{ANN.key} 90")]
    async with open_desk(files=PLAIN) as desk:
        await desk.start(ANN, *named)
        await desk.do(RUNNER, "gr skips #1 3")
        await desk.do(RUNNER, f"gr time #{ANN.key} 90")
        assert player(desk, ANN).skips == 3
        assert desk.board.table.next.own_clock(ANN.key) == 90
