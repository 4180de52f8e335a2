"""A desk whose board also says who is near and who has gone."""

from contextlib import asynccontextmanager

from bridge.sim.plain import Visitor
from tests.desk import ANN, BOB, CYD, DEE, open_desk

EVE = Visitor.named("Eve")
PEOPLE = [ANN, BOB, CYD, DEE, EVE]


class Party:
    def __init__(self, desk):
        self.desk, self.near, self.gone = desk, [], set()
        perform = desk._perform

        def answer_scans(operation):
            if operation.startswith("scan|"):
                desk.queue("|".join(["near", *(who.fields for who in self.near)]))
            perform(operation)

        desk._perform = answer_scans

    def __getattr__(self, name):
        return getattr(self.desk, name)

    @property
    def table(self):
        return self.desk.board.table

    @property
    def seated(self):
        return {who.name for who in PEOPLE if self.match.plays(who.key)}

    def buttons(self, who):
        return set(self.menus[who.key].actions)

    async def all_do(self, people, command):
        for who in people:
            await self.do(who, command)

    async def press(self, who, *labels):
        for label in labels:
            self.clock.time += 1
            await self.settle()
            self.click(who, label)
            await self.settle()

    async def wait(self, seconds):
        """Calling only when the bridge has asked to be called, as an idle board does."""
        until = self.clock.time + seconds
        while self.clock.time < until:
            due = self.board.due_in(self.clock.time)
            self.clock.time = min(until, self.clock.time + min(due, 30))
            await self.settle()

    async def crash(self, *people):
        await self._report(self.gone | set(people))

    async def relog(self, *people):
        await self._report(self.gone - set(people))

    async def _report(self, gone):
        self.gone = gone
        self.miss(*sorted(gone))
        await self.settle()

    async def restart(self):
        self.desk.restart()
        await self.settle()

    async def finish(self):
        """Bring the running game to a win."""
        if self.table.game.key == "snl":
            await self.sudden_death()
        while self.table.running:
            seat = self.table.question.seats[0]
            line = self.table.game.show.spell(
                self.context.stage(seat), self.match.bot_command(seat)
            )
            await self.do(self.awaited, line)


@asynccontextmanager
async def open_party(people=PEOPLE, *, started=False, **settings):
    async with open_desk(**{"players_run": True, **settings}) as desk:
        party = Party(desk)
        await (party.start(*people) if started else party.all_do(people, "join"))
        yield party
