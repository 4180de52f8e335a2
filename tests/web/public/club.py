"""A bridge with one venue, whose games are played over the board's protocol without LSL."""

import json
import random
from contextlib import asynccontextmanager

import aiohttp

from bridge.sim.clock import VirtualClock
from bridge.sim.plain import PlainBoard, Visitor
from bridge.sim.players import choose
from bridge.store import venues
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.server import serving

NAMES = ("Annabel", "Bobbie", "Cydney")
HOSTILE = ("<script>alert(1)</script>", '@everyone"><img src=x>', "[url=x]y[/url]")


class Club:
    def __init__(self, server, web, venue, settings):
        self.server, self.bridge, self.web = server, server.bridge, web
        self.venue, self.settings, self.name = venue, settings, "The Velvet Die"
        self.owner = Visitor.named("Gamerunner")
        self.board = PlainBoard(web, server.url, self.owner)
        self.people = []
        self.chance = random.Random(1)

    @property
    def table(self):
        loaded = self.bridge.switchboard.tables.loaded()
        return next(board.table for board in loaded if board.table.id == self.board.table)

    @property
    def t(self):
        return f"/t/{self.board.table}"

    @property
    def g(self):
        return f"/g/{self.table.match.id}"

    @property
    def v(self):
        return f"/v/{self.venue}"

    async def settle(self, seconds=1):
        if isinstance(self.bridge.clock, VirtualClock):
            self.bridge.clock.time += seconds
        await self.board.settle()

    async def say(self, who, command):
        self.board.say(who, command)
        await self.settle()

    async def join(self, *names, unnamed=False):
        for name in names:
            who = Visitor.named(name)
            self.people.append(who)
            await self.say(who, "join")
            if who.key not in self.table.party:
                await self.click(who, "Join")
            if unnamed:
                await self.say(who, "unnamed")

    async def click(self, who, label):
        self.board.click(who, label)
        await self.settle()

    async def start(self):
        self.table.next.choose_seed(f"{self.chance.getrandbits(128):032x}")
        await self.say(self.owner, "gr start")
        assert self.table.running, self.board.chat[-3:]

    async def play(self, steps=5000):
        """Answer that many questions, or all of them."""
        for _ in range(steps):
            if self.table.question is None:
                return
            who = next((p for p in self.people if self.table.is_asked(p.key)), None)
            if who is None:
                await self.settle(3)
                continue
            menu = self.board.menus.get(who.key)
            label = menu and choose(list(menu.actions), self.chance)
            await (self.click(who, label) if label else self.say(who, "ask"))

    async def change(self, **changes):
        """As the host's page would."""
        self.settings = self.settings.model_copy(update=changes)
        was = await venues.get(self.bridge.db, self.venue)
        saved = venues.update(was, self.name, self.settings.model_dump_json())
        await self.bridge.db.commit([saved, venues.touch(self.venue, self.bridge.clock.now())])
        await self.bridge.switchboard.venue_changed(self.venue)

    async def board_knows(self, address):
        """As if it had been paired through this address."""
        tables = self.bridge.switchboard.tables
        async with tables.open(self.board.table) as board:
            board.channel.facts.address = address
            await tables.save(board)

    def open(self, path, **headers):
        return self.web.get(self.server.url + path, headers=headers)

    async def get(self, path, status=200, **headers):
        async with self.open(path, **headers) as reply:
            body = await reply.read()
        assert reply.status == status, (path, reply.status, body[:200])
        reply.body = body
        return reply

    async def text(self, path, status=200, **headers):
        return (await self.get(path, status, **headers)).body.decode()

    async def state(self):
        return json.loads(await self.text(f"{self.t}/state.json"))


@asynccontextmanager
async def opened(*, config=None, clock=None, rating="MATURE", database=None, **choices):
    clock, settings = clock or VirtualClock(), Settings(**choices)
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as web,
        serving(*filter(None, [database]), clock=clock, config=config) as server,
    ):
        venue = await create_venue(server.bridge.db, "The Velvet Die", clock.now(), settings)
        club = Club(server, web, venue, settings)
        club.board.rating = rating
        await club.board.pair(await server.bridge.switchboard.new_code(venue))
        yield club


async def next_event(stream):
    """Its name and data, past any keep-alives; None once the stream has ended."""
    while block := await stream.content.readuntil(b"\n\n"):
        if not block.startswith(b":"):
            name, data = (line.partition(": ")[2] for line in block.decode().split("\n")[:2])
            return name, json.loads(data)
    return None
