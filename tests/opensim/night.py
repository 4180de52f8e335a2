"""A host with a bridge on a real region, and short ways to get a game going there."""

import asyncio
import os
import statistics
from functools import cache
from random import Random

from bridge.kit import contents, steps
from bridge.sim.players import choose
from bridge.tables.history import History
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from tests.opensim.viewer import until

NAMES = ["Bo Peep", "Cyd Vane", "Dee Light", "Eve Nings", "Fay Lure", "Gil Ding"]
NO_HOLDS = {"snl": {"pose_seconds": 0, "step_seconds": 0}}


@cache
def kit():
    return contents.files("", Settings())


def report(what, *seconds):
    print(
        f"\n{what}, over {len(seconds)}: median {statistics.median(seconds):.2f} s, "
        f"most {max(seconds):.2f} s, at a load of {os.getloadavg()[0]:.1f}"
    )


class Night:
    def __init__(self, opensim, server, owner):
        self.opensim, self.server, self.owner = opensim, server, owner
        self.chance = Random(1)
        self.board, self.venue, self.players = None, "", []

    @property
    def session(self):
        """The bridge's side of the board."""
        loaded = self.server.bridge.switchboard.tables.loaded()
        return next((each for each in loaded if each.channel.object == str(self.board)), None)

    @property
    def table(self):
        return self.session.table

    async def verbs(self):
        history = await History.read(self.server.bridge.db, self.table.match.id)
        return [history.move(n).command.verb for n in range(len(history.rows))]

    async def load_kit(self):
        """The kit's archive, byte for byte. Returns its things by name."""
        archive = self.opensim.folder / steps.ARCHIVE
        archive.write_bytes((await asyncio.to_thread(kit))[steps.ARCHIVE])
        things = await self.opensim.load(self.owner, archive)
        self.board = things["SNL board"]
        return things

    async def pair(self, **settings):
        bridge = self.server.bridge
        self.venue = await create_venue(bridge.db, "The Club", 0, Settings(**settings))
        await until(lambda: "not paired" in self.owner.text(self.board))
        await asyncio.sleep(2)
        await self.owner.ask(self.board)
        self.owner.type(f"{self.server.url}/pair/{await bridge.switchboard.new_code(self.venue)}")
        await self.laid_out()

    async def laid_out(self):
        await until(lambda: self.session and self.session.channel.facts.scripts)
        await until(lambda: not self.session.channel.outbox)

    async def join(self, player):
        await until(lambda: self.board in player.things())
        await player.ask(self.board)
        player.click("Join")
        await until(lambda: player.key in self.table.party)
        self.players.append(player)

    async def open(self, players, **settings):
        """From an empty region to a game that has begun."""
        await self.load_kit()
        await self.pair(**settings)
        for name in NAMES[:players]:
            await self.join(await self.opensim.add_avatar(name))
        await self.start()
        return self.players

    async def start(self):
        self.table.next.choose_seed("opensim")
        await self.owner.ask(self.board)
        self.owner.click("Start game")
        await until(lambda: self.table.running)

    def asked(self):
        return [p for p in self.players if p.dialog and choose(p.dialog.buttons, Random(0))]

    def answer(self, player):
        player.click(choose(player.dialog.buttons, self.chance))

    async def play(self, done, seconds=900):
        async with asyncio.timeout(seconds):
            while not done():
                for player in self.asked():
                    self.answer(player)
                await asyncio.sleep(0.3)
