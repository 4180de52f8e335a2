"""A board is sent what has changed, and only a change is saved."""

from bridge.store import boards
from tests.desk import ANN, BOB


async def saves(desk):
    return (await boards.get(desk.switchboard.db, desk.table)).version


def kinds(operations):
    return {operation.partition("|")[0] for operation in operations}


async def test_a_roll_is_saved_once_and_its_confirmation_not_at_all(desk):
    await desk.start(ANN, BOB)
    before = await saves(desk)
    desk.say(desk.awaited, "roll")
    await desk.sync()
    assert await saves(desk) == before + 1
    await desk.settle()
    assert (await saves(desk), desk.board.channel.outbox) == (before + 1, [])


async def test_confirmed_lines_leave_the_disk_when_no_move_will_overwrite_them(desk):
    await desk.do(ANN, "join")
    assert "Ann" not in (await boards.get(desk.switchboard.db, desk.table)).link


async def test_a_command_that_changes_nothing_shown_gets_only_its_answer(desk):
    await desk.start(ANN, BOB)
    desk.say(ANN, "order")
    await desk.sync()
    assert kinds(desk.operations) == {"tell"}


async def test_a_board_that_was_out_of_touch_gets_the_whole_frame_with_its_pieces_last(desk):
    await desk.start(ANN, BOB)
    desk.queue("online")
    await desk.sync()
    standing = {"words", "ignore", "pauses", "watch", "phrase", "share", "stops", "dice", "title"}
    assert standing <= kinds(desk.operations)
    names = [operation.partition("|")[0] for operation in desk.operations]
    assert names.index("*menu") < names.index("walk")
