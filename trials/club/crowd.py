"""Tables that play on through whatever happens to their bridge."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from trials import require
from trials.club.browser import PATIENCE_SECONDS
from trials.club.ledger import Ledger
from trials.club.table import PlayedTable


class Crowd:
    def __init__(self, tables: Sequence[PlayedTable]) -> None:
        self.tables = tables
        self._going = True
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def ledgers(self) -> list[Ledger]:
        return [table.club.ledger for table in self.tables]

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Afterwards every table has a game on it, and its ledger is complete."""
        self._going = True
        self._tasks = [asyncio.create_task(self._play(table)) for table in self.tables]
        try:
            yield
            self._going = False
            await asyncio.wait_for(asyncio.gather(*self._tasks), PATIENCE_SECONDS)
        finally:
            for task in self._tasks:
                task.cancel()

    async def goes_on(self, acts: int = 1, rounds: int = 0) -> None:
        """Wait until each table's people have done so much more, and begun so many more games."""
        goals = [(it.board.acts + acts, len(it.club.ledger.rounds) + rounds) for it in self.tables]
        for number, (table, goal) in enumerate(zip(self.tables, goals, strict=True), 1):
            board, begun, done, deadline = table.board, table.club.ledger.rounds, -1, 0.0
            while board.acts < goal[0] or len(begun) < goal[1]:
                for task in self._tasks:
                    if task.done():
                        task.result()
                if board.acts != done:
                    done, deadline = board.acts, time.monotonic() + 2 * PATIENCE_SECONDS
                require(time.monotonic() < deadline, f"the game at table {number} does not go on")
                await asyncio.sleep(0.01)

    async def _play(self, table: PlayedTable) -> None:
        while self._going:
            await table.step()
        await table.club.note_result()
