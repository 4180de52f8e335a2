"""Play a scenario through the commands, table and rules: no board, storage or real clock."""

from collections.abc import Callable
from functools import partial

from bridge.commands import dispatch, poses, upkeep
from bridge.commands.context import Context, Place
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.inworld import chat
from bridge.scenario.file import RUNNER, Chat, Remedy, Scenario
from bridge.scenario.staging import Staging
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Snapshot, Table
from bridge.tables.venue import Venue


def play(scenario: Scenario) -> Staging:
    people = {name: Person(AvatarKey(f"avatar{n}"), name) for n, name in enumerate(scenario.names)}
    table = Table("scenario", Venue("scenario"), Snapshot(people[RUNNER].avatar))
    staging, now = Staging(scenario, table, people), 0.0
    _perform(staging, staging.set_up, now)
    for line in scenario.script:
        if isinstance(line, Remedy):
            _perform(staging, partial(staging.remedy, line), now)
        elif not isinstance(line, Chat):
            _wait(staging, now, now + line)
            now += line
        elif said := chat.overheard(
            line.text,
            table.venue.settings.channel,
            chat.listened_for(table),
            poses.is_posing(table, people[line.name].avatar),
        ):
            _perform(staging, partial(dispatch.run, request=Request(people[line.name], *said)), now)
        _perform(staging, upkeep.tick, now)
    return staging


def _perform(staging: Staging, change: Callable[[Context], Outputs], now: float) -> None:
    ctx = Context(staging.table, Place(), now, staging.table.venue.language)
    for output in (*change(ctx), *upkeep.settle(ctx)):
        staging.note(output)


def _wait(staging: Staging, now: float, until: float) -> None:
    table = staging.table
    while not table.deadline and (due := table.polls.due_in(now)) <= until - now:
        now += max(due, 0) + 1e-6
        _perform(staging, upkeep.tick, now)
    while deadline := table.deadline:
        table.clock.start(now)
        now += deadline.due_in(now)
        if now > until:
            return
        _perform(staging, upkeep.confirm_deadline, now)
