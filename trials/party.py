"""A board and its players, who play Mario SNL by their dialogs and remember what was taken."""

import asyncio
import json
import time
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple, Protocol, cast

from bridge.clock import Clock
from bridge.games.game import Value
from bridge.games.rules import EVERY_KIND
from bridge.inworld.switchboard import Switchboard
from bridge.sim.plain import Menu, PlainBoard, ReplyError, Visitor
from bridge.sim.players import choose
from bridge.store import games, move_log, venues
from bridge.store.connect import open_database
from bridge.store.database import Database
from bridge.tables.match import read_move
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from trials import Failed
from trials.line import Line

PEOPLE = [Visitor.named(name) for name in ("Ada", "Bram", "Cleo", "Dov", "Esme", "Finn")]
PATIENT: Mapping[str, Value] = {"turn_seconds": 600, "answer_seconds": 600}
NO_HOLDS: Mapping[str, Value] = {"pose_seconds": 0, "step_seconds": 0}
AT_ONCE = 8
"""Pairings in hand count as wrong guesses until they succeed, and one owner has ten."""

_BROWSING = ("ask", "page")
"""Buttons that only show another dialog."""


class Reachable(Protocol):
    @property
    def port(self) -> int: ...


class Order(NamedTuple):
    """A command as a game's log has it. The table's own have no avatar."""

    avatar: str
    verb: str


class Party(PlainBoard):
    def __init__(self, server: Reachable, seed: object = 0) -> None:
        super().__init__(cast(Any, None), "https://bridge.example", PEOPLE[0])
        self.server, self.chance = server, Random(str(seed))
        self.line: Line | None = None
        """A kept connection. Without one, each request has its own."""
        self.orders: list[Order] = []
        """All that were given. They are acknowledged once `unacked` is empty."""
        self._answered = 0

    async def begin(self, code: str) -> None:
        await self.pair(code)
        for who in PEOPLE:
            self.say(who, "join")
        self.act()
        await self.settle()

    def question(self) -> tuple[Visitor, Menu] | None:
        """The newest question's dialog, unless it has been answered."""
        found, newest = None, self._answered
        for who in PEOPLE:
            if (menu := self.menus.get(who.key)) and int(menu.tag) > newest:
                found, newest = (who, menu), int(menu.tag)
        return found

    def act(self) -> str:
        """Queue an answer or a new game, and return its verb; "" if there is nothing to do yet."""
        if not self.hold:  # Polls are held only while a game is on.
            self.menus.clear()
            self.say(self.owner, "gr start")
            self.orders.append(Order("", "start"))
            return "start"
        if not (question := self.question()):
            return ""
        who, menu = question
        label = choose(list(menu.actions), self.chance)
        if label is None:
            raise Failed(f"a question has no answer: {menu}")
        verb = menu.actions[label].partition(" ")[0]
        self.click(who, label)
        if verb not in _BROWSING:
            self._answered = int(menu.tag)
            self.orders.append(Order(who.key, verb))
        return verb

    def grant(self) -> None:
        """Give a token. Unlike an answer, this would count again if it were carried out again."""
        self.say(self.owner, f"gr token {self.chance.choice(PEOPLE).name}")
        self.orders.append(Order("", "grant"))

    async def play(self, commands: int) -> None:
        goal, deadline = len(self.orders) + commands, time.monotonic() + 30 + commands
        while len(self.orders) < goal:
            if time.monotonic() > deadline:
                raise Failed("a game does not go on")
            if not self.act():
                await asyncio.sleep(0.05)  # The bridge paces dialogs.
            await self.settle()

    async def play_out(self, most: int = 10_000) -> None:
        """To the end of the game, as a board with so many dialog scripts that none must wait."""
        self._hello()
        self.unacked[-1] = self.unacked[-1].replace("dialog:0", ",".join(["dialog:0"] * 10))
        await self.settle()
        while self.hold and len(self.orders) < most:
            await self.play(1)

    def _perform(self, operation: str) -> None:
        if operation.startswith("*menu|"):
            super()._perform(operation)

    async def _post(self, path: str, body: bytes) -> str:
        status, reply = await (self.line or Line()).ask(self.server.port, path, body)
        if status != 200:
            raise ReplyError(status, reply.decode(errors="replace"))
        return reply.decode()


async def seat(
    server: Reachable,
    database: str,
    count: int,
    *,
    seed: int = 0,
    options: Mapping[str, Value] = PATIENT,
    clock: Clock | None = None,
) -> list[Party]:
    """Tables of six regulars, each with a game on. Venues go straight into the database."""
    parties = [Party(server, (seed, number)) for number in range(count)]
    db, settings = await open_database(database), Settings(options={"snl": {**NO_HOLDS, **options}})
    switchboard, turns = Switchboard(db, clock or Clock()), asyncio.Semaphore(AT_ONCE)

    async def open_venue(number: int) -> str:
        venue = await create_venue(db, f"Venue {number}", time.time(), settings)
        kinds = json.dumps({EVERY_KIND: True})
        await db.commit(
            [venues.enrol(venue, who.key, who.name) for who in PEOPLE]
            + [venues.set_accepts(venue, who.key, kinds) for who in PEOPLE]
        )
        return await switchboard.new_code(venue)

    async def begin(party: Party, code: str) -> None:
        async with turns:
            await party.begin(code)

    try:
        codes = await asyncio.gather(*map(open_venue, range(count)))
    finally:
        await db.close()
    await asyncio.gather(*map(begin, parties, codes))
    return parties


async def audit(database: str, parties: Sequence[Party]) -> int:
    """Every order is stored once and in its place, and nothing else is. Returns how many."""
    db = await open_database(database)
    try:
        for number, party in enumerate(parties, 1):
            if party.unacked:
                raise Failed(f"table {number} has a command that was never acknowledged")
            stored = await stored_orders(db, party.table)
            if lost := sum(order.verb == "timeout" for order in stored):
                raise Failed(f"table {number} lost {lost} turns to the clock")
            for place, (given, kept) in enumerate(zip_longest(party.orders, stored), 1):
                if given != kept:
                    raise Failed(
                        f"table {number} had {len(party.orders)} commands acknowledged and has "
                        f"{len(stored)} stored; number {place} was {given}, but is {kept}"
                    )
    finally:
        await db.close()
    return sum(len(party.orders) for party in parties)


async def stored_orders(db: Database, table: str) -> list[Order]:
    orders = []
    for (game,) in await db.fetch("SELECT id FROM games WHERE board = ? ORDER BY started", table):
        avatars = {row.seat: row.avatar for row in await games.seats(db, game)}
        for row in await move_log.read(db, game):
            seat, verb, _ = read_move(row).command
            orders.append(Order(avatars.get(seat, ""), verb))
    return orders
