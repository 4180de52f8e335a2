"""Tables that play on through whatever happens to their bridge, resending as a script does."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bridge.sim.plain import ReplyError
from trials import Failed
from trials.party import Party

THINK_SECONDS = 0.04
RETRY_SECONDS = 0.05
PATIENCE_SECONDS = 60


class Crowd:
    def __init__(self, parties: Sequence[Party]) -> None:
        self.parties = parties
        self.cut_off = 0
        """Commands whose request went out and got no answer: saved or not, nobody could tell."""
        self._going = True
        self._tasks: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Afterwards every command has been acknowledged."""
        self._going = True
        self._tasks = [asyncio.create_task(self._play(party)) for party in self.parties]
        try:
            yield
            self._going = False
            await asyncio.wait_for(asyncio.gather(*self._tasks), PATIENCE_SECONDS)
        finally:
            for task in self._tasks:
                task.cancel()

    async def goes_on(self, commands: int = 1) -> None:
        """Wait until each table has had so many new commands acknowledged."""
        goals = [len(party.orders) + commands for party in self.parties]
        deadline = time.monotonic() + PATIENCE_SECONDS + commands
        for number, (party, goal) in enumerate(zip(self.parties, goals, strict=True), 1):
            while len(party.orders) - bool(party.unacked) < goal:
                for task in self._tasks:
                    if task.done():
                        task.result()
                if time.monotonic() > deadline:
                    raise Failed(f"the game at table {number} does not go on")
                await asyncio.sleep(0.01)

    async def _play(self, party: Party) -> None:
        while self._going:
            await asyncio.sleep(party.chance.uniform(0, THINK_SECONDS))
            # Polling first lets a bridge that is just back call time, if it wrongly would.
            await self._settle(party)
            if party.hold and party.chance.random() < 0.1:
                party.grant()
            else:
                party.act()
            await self._settle(party)

    async def _settle(self, party: Party) -> None:
        epoch = party.epoch
        while True:
            try:
                await party.settle()
                break
            except OSError as error:
                self.cut_off += bool(party.unacked) and isinstance(error, ConnectionResetError)
            except ReplyError as refusal:
                if refusal.status not in (429, 502, 503):
                    raise Failed(f"a board was turned away with {refusal}") from None
            await asyncio.sleep(RETRY_SECONDS)
        if party.epoch != epoch:
            raise Failed("the bridge no longer knows of something that it had acknowledged")
