"""Play a scenario through the real scripts and HTTP, in the simulated region."""

from functools import partial

from bridge.inworld.session import BoardSession
from bridge.rehearsal.rig import Rig, rehearse
from bridge.scenario.file import RUNNER, Chat, Remedy, Scenario
from bridge.scenario.staging import Staging
from bridge.sim.region import Avatar, Thing
from bridge.tables.people import AvatarKey, Person

# Enough for the board to have sent a line that it will send at all.
LINE_SECONDS = 1.2


async def play(scenario: Scenario, flavour: str = "sl") -> Staging:
    async with rehearse(flavour=flavour) as rig:
        staging, _ = await play_at(rig, await rig.add_board(), scenario)
        return staging


async def play_at(rig: Rig, thing: Thing, scenario: Scenario) -> tuple[Staging, dict[str, Avatar]]:
    """Also returns the avatars by name, for whoever wants to play on."""
    avatars = {
        name: rig.owner if name == RUNNER else rig.region.add_avatar(name, position=thing.position)
        for name in scenario.names
    }
    people = {name: Person(AvatarKey(avatar.key), name) for name, avatar in avatars.items()}
    board = rig.board(thing)
    staging = Staging(scenario, board.table, people)
    await rig.server.bridge.switchboard.perform(board.table.id, staging.set_up)
    board.listeners.append(staging.note)
    # An idle board calls only every half minute, unless it has something to say.
    rig.owner.touch(thing)
    await _hold_clock(rig, board, LINE_SECONDS)
    for line in scenario.script:
        if isinstance(line, Chat):
            await _hold_clock(rig, board, 0)
            avatars[line.name].say(line.text)
            await _hold_clock(rig, board, LINE_SECONDS)
        elif isinstance(line, Remedy):
            remedy = partial(staging.remedy, line)
            await rig.server.bridge.switchboard.perform(board.table.id, remedy)
        else:
            await _wait(rig, board, line)
    return staging, avatars


async def _wait(rig: Rig, board: BoardSession, seconds: float) -> None:
    """A deadline at a time, so that the round trips which follow each don't add up."""
    table, region = board.table, rig.region
    while (deadline := table.deadline) and (due := deadline.due_in(region.now)) <= seconds + 1e-3:
        await rig.wait(lambda: table.deadline is not deadline, "a deadline", due + 60)
        await _hold_clock(rig, board, 0)
        seconds -= due
    await region.run(max(0.0, seconds))


async def _hold_clock(rig: Rig, board: BoardSession, seconds: float) -> None:
    """Run the region for `seconds`, and on until the board is up to date.

    In a scenario chat takes no time, so the table's clocks are put back by what it took here.
    """
    table, region = board.table, rig.region
    began = looked = region.now

    def settled() -> bool:
        nonlocal looked
        table.postpone(looked, region.now)
        looked = region.now
        started = table.deadline is None or table.deadline.ends is not None
        return started and not board.channel.outbox and region.now >= began + seconds

    region.at(seconds, lambda: None)
    await rig.wait(settled, "the board to settle")
