"""A board that talks straight to a switchboard: real signatures and storage, no HTTP, no LSL."""

from contextlib import asynccontextmanager

from bridge.inworld.switchboard import Switchboard
from bridge.sim.clock import VirtualClock
from bridge.sim.plain import PlainBoard, Visitor
from bridge.store import venues
from bridge.store.connect import MEMORY, open_database
from bridge.tables.history import History
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue

ANN, BOB, CYD, DEE, RUNNER = map(Visitor.named, ["Ann", "Bob", "Cyd", "Dee", "Runner"])


async def change_settings(switchboard, venue_id, **changes):
    """As the host's page does."""
    row = await venues.get(switchboard.db, venue_id)
    settings = Settings.model_validate_json(row.settings).model_copy(update=changes)
    saving = venues.update(row, row.name, settings.model_dump_json())
    await switchboard.db.commit([saving, venues.touch(venue_id, switchboard.clock.now())])
    await switchboard.venue_changed(venue_id)


class Desk(PlainBoard):
    def __init__(self, switchboard, venue):
        super().__init__(None, "https://bridge.example", RUNNER)
        self.switchboard, self.venue, self.clock = switchboard, venue, switchboard.clock

    async def _post(self, path, body):
        if path == "/pair":
            return await self.switchboard.pair(body)
        return (await self.switchboard.sync(self.table, body)).decode()

    async def another(self):
        """A second board of the same venue."""
        desk = Desk(self.switchboard, self.venue)
        await desk.pair(await self.switchboard.new_code(self.venue))
        return desk

    def restart(self):
        """From here on, talk to a bridge that has nothing but the database."""
        self.switchboard = Switchboard(self.switchboard.db, self.clock)

    @property
    def board(self):
        return next(b for b in self.switchboard.tables.loaded() if b.table.id == self.table)

    @property
    def match(self):
        return self.board.table.match

    @property
    def awaited(self):
        return Visitor.named(self.match.names.name(self.board.table.question.seats[0]))

    async def do(self, who, command):
        self.say(who, command)
        await self.settle()

    async def wait(self, seconds):
        for _ in range(seconds):
            self.clock.time += 1
            await self.settle()

    async def sudden_death(self):
        """To the win, with the board rolling for everyone."""
        await self.do(RUNNER, "gr sudden")
        for _ in range(500):
            if not self.board.table.running:
                return
            await self.do(RUNNER, "gr skip")
        raise AssertionError(f"Sudden Death does not end: {self.told(RUNNER)[-1:]}")

    async def start(self, *people, seed="test"):
        for who in people:
            self.say(who, "join")
        await self.settle()
        self.board.table.next.choose_seed(seed)
        await self.do(RUNNER, "gr start")

    @property
    def context(self):
        return self.board.context(self.clock.now())

    async def host_saves(self, **changes):
        await change_settings(self.switchboard, self.venue, **changes)
        await self.settle()

    async def history(self):
        return await History.read(self.switchboard.db, self.match.id)

    async def verbs(self):
        history = await self.history()
        return [history.move(n).command.verb for n in range(len(history.rows))]

    def told(self, who):
        return [text for to, text in self.chat if to == who.key]

    @property
    def public(self):
        return [text for to, text in self.chat if not to]


@asynccontextmanager
async def open_desk(database=MEMORY, **settings):
    db = await open_database(database)
    try:
        switchboard = Switchboard(db, VirtualClock())
        desk = Desk(switchboard, await create_venue(db, "Test venue", 0, Settings(**settings)))
        await desk.pair(await switchboard.new_code(desk.venue))
        yield desk
    finally:
        await db.close()
