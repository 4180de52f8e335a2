"""A served venue whose games end in the order that a test names."""

import re
from contextlib import asynccontextmanager
from datetime import datetime
from html import unescape
from zoneinfo import ZoneInfo

import aiohttp

from bridge.sim.clock import VirtualClock
from bridge.tables.season import SeasonTable
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.context import Config
from bridge.web.server import serving
from tests.desk import RUNNER, Desk

BOT = "Fizzbot"


def slt(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("America/Los_Angeles")).timestamp()


class League:
    def __init__(self, server, web, desk):
        self.server, self.web, self.desk = server, web, desk
        self.db, self.v = server.bridge.db, f"/v/{desk.venue}"

    async def at(self, when, *desks):
        self.desk.clock.time = slt(when)
        for desk in (self.desk, *desks):
            await desk.settle()

    async def play(self, *order, desk=None, stay=False):
        """One game, best first. People roll 1 in Sudden Death, so a bot can only be first."""
        desk, people = desk or self.desk, [who for who in order if who != BOT]
        await desk.do(RUNNER, f"gr bots {order.count(BOT)}")
        await desk.start(*people)
        for place, who in enumerate(order):
            await desk.do(RUNNER, f"gr move {who if who == BOT else who.name} {81 - 20 * place}")
        await desk.do(RUNNER, "gr sudden")
        for _ in order:
            is_bot = desk.awaited.name == BOT
            await desk.do(RUNNER, "gr skip" if is_bot else f"gr roll {desk.awaited.name} 1")
        assert desk.match.winners, desk.chat[-3:]
        desk.clock.time += 600
        for who in () if stay else people:
            await desk.do(who, "leave")

    async def venue(self):
        return await self.desk.switchboard.tables.venue(self.desk.venue)

    async def points(self, day):
        """Of that day's season, best first, whether they are named in it or not."""
        venue = await self.venue()
        table = await SeasonTable.read(self.db, venue, venue.settings.season_at(slt(day)))
        return [(tally.who.name, tally.points) for tally in table.standings.tallies]

    async def stats(self, who):
        """All that they are told."""
        before = len(self.desk.told(who))
        await self.desk.do(who, "stats")
        return "\n".join(self.desk.told(who)[before:])

    async def get(self, path, status=200):
        async with self.web.get(path) as reply:
            assert reply.status == status, path
            return await reply.read()

    async def section(self, path, key):
        """Its words, with single spaces."""
        found = re.search(f'id="{key}">(.*?)</section>', (await self.get(path)).decode(), re.S)
        return " ".join(unescape(re.sub("<.*?>", " ", found[1])).split())


@asynccontextmanager
async def open_league(when="2027-02-24 12:00", database=None, **settings):
    clock, config = VirtualClock(slt(when)), Config("https://bridge.example", False, True)
    async with (
        serving(*filter(None, [database]), clock=clock, config=config) as server,
        aiohttp.ClientSession(server.url) as web,
    ):
        bridge = server.bridge
        chosen = Settings(dice="board", **settings)
        venue = await create_venue(bridge.db, "The Velvet Die", clock.now(), chosen)
        desk = Desk(bridge.switchboard, venue)
        await desk.pair(await bridge.switchboard.new_code(venue))
        yield League(server, web, desk)
