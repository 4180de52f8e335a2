"""Play a scenario through the real scripts and HTTP, in the simulated region."""

from bridge.inworld.board import Board
from bridge.rehearsal.rig import Rig, rehearse
from bridge.scenario.file import RUNNER, Chat, Scenario
from bridge.scenario.staging import Staging
from bridge.sim.region import Avatar
from bridge.tables.people import Person

# Enough for the board to have sent a line that it will send at all.
LINE_SECONDS = 1.2


async def play(scenario: Scenario, flavour: str = "sl") -> Staging:
    async with rehearse(flavour=flavour) as rig:
        thing = await rig.add_board()
        avatars = {
            n: rig.owner if n == RUNNER else rig.region.add_avatar(n) for n in scenario.names
        }
        people = {name: Person(avatar.key, name) for name, avatar in avatars.items()}
        switchboard = rig.server.bridge.switchboard
        async with switchboard.hub.open(rig.board(thing).table.id) as board:
            board.table.now = rig.region.now
            staging = Staging(scenario, board, people)
            await switchboard.hub.save(board)
        await _chat(rig, board, rig.owner, "/order")
        for line in scenario.script:
            if isinstance(line, Chat):
                await _chat(rig, board, avatars[line.name], line.text)
            else:
                await rig.region.run(line)
        return staging


async def _chat(rig: Rig, board: Board, avatar: Avatar, text: str) -> None:
    """In a scenario chat takes no time, so the clocks are put back by what it took here."""
    await _hold_clock(rig, board, 0)
    avatar.say(text)
    await _hold_clock(rig, board, LINE_SECONDS)


async def _hold_clock(rig: Rig, board: Board, seconds: float) -> None:
    """Run the region for `seconds`, and on until the board is up to date."""
    table, region = board.table, rig.region
    began, deadline, paused_at = region.now, table.deadline, table.snapshot.pause.latest
    left = deadline.due_in(began) if deadline else 0.0

    def rewind() -> None:
        if (current := table.deadline) and current.ends is not None:
            current.start(region.now)
            if current is deadline:
                current.start(region.now + left - current.due_in(region.now))

    def settled() -> bool:
        rewind()
        started = table.deadline is None or table.deadline.ends is not None
        return started and not board.link.outbox and region.now >= began + seconds

    region.at(seconds, lambda: None)
    await rig.wait(settled, "the board to settle")
    pause = table.snapshot.pause
    pause.latest = region.now - (began - paused_at if pause.latest == paused_at else 0)
