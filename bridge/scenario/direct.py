"""Play a scenario through the chat parser, table and engine: no storage, and no real clock."""

from bridge.inworld import chat, playing, polls
from bridge.inworld.board import Board
from bridge.inworld.link import Link
from bridge.inworld.room import Call
from bridge.scenario.file import RUNNER, Chat, Scenario
from bridge.scenario.staging import Staging
from bridge.tables.people import Person
from bridge.tables.records import Snapshot
from bridge.tables.table import Table
from bridge.tables.venue import Venue


def play(scenario: Scenario) -> Staging:
    people = {name: Person(f"avatar{n}", name) for n, name in enumerate(scenario.names)}
    table = Table("scenario", Venue("scenario"), Snapshot(people[RUNNER].avatar))
    board = Board(table, Link(""))
    staging = Staging(scenario, board, people)
    for line in scenario.script:
        if not isinstance(line, Chat):
            _wait(board, table.now + line)
        elif said := chat.overheard(
            line.text, table.venue.settings.channel, playing.words(board.room)
        ):
            board.hear(Call(people[line.name], *said))
        polls.tend(board.room)
    return staging


def _wait(board: Board, until: float) -> None:
    table = board.table
    while deadline := table.deadline:
        if deadline.ends is None:
            deadline.start(table.now)
        if table.now + deadline.due_in(table.now) > until:
            break
        table.now += deadline.due_in(table.now)
        board.expire()
    table.now = until
