import asyncio
import itertools
import logging
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from bridge.sim.plain import PlainBoard
from bridge.tables import dice
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from tests.fuzz.fuzzing import no_hang
from tests.trials.served import StillClock, served
from trials.club.table import SteadyBoard
from trials.party import PEOPLE, Party


class HastyClock(StillClock):
    async def hold(self, release, seconds):
        self.time += seconds


class Listener(Party):
    """A board of the present release, which keeps the chat and the last link that it offered."""

    url = ""
    dialogs = SteadyBoard.dialogs

    def _perform(self, operation):
        PlainBoard._perform(self, operation)
        if operation.startswith("*url|"):
            self.url = operation.rpartition("|")[2]


@pytest.fixture
def here(caplog, monkeypatch):
    """A bridge for all of a test's examples. `run` plays one; an error in the log fails it."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        here = runner.run(stack.enter_async_context(served(":memory:", 0, HastyClock())))

        async def table(game, players=4, **settings):
            seeds = itertools.count()
            same = SimpleNamespace(token_hex=lambda size: f"{next(seeds):0{2 * size}x}")
            monkeypatch.setattr(dice, "secrets", same)
            here.bridge.clock.time += 1000
            venue = await create_venue(here.bridge.db, "V", 0, Settings(game=game, **settings))
            party = Listener(here)
            await party.pair(await here.bridge.switchboard.new_code(venue))
            for who in PEOPLE[:players]:
                party.say(who, "join")
            party.act()
            await party.settle()
            assert party.hold, "no game began"
            return party

        def run(example):
            caplog.clear()
            with no_hang():
                runner.run(asyncio.wait_for(example, 120))
            for record in caplog.records:
                if record.exc_info:
                    raise record.exc_info[1]
                assert record.levelno < logging.ERROR, record.getMessage()

        here.table, here.run = table, run
        yield here
        runner.run(stack.aclose())
