"""A venue, ready to play: a bridge, a simulated region, and boards paired as an owner would."""

import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bridge import sounds
from bridge.inworld.layout import SHEET
from bridge.inworld.session import BoardSession
from bridge.kit import scripts
from bridge.sim.clock import VirtualClock
from bridge.sim.events import Point
from bridge.sim.region import CENTRE, Avatar, Region, Thing
from bridge.store.connect import MEMORY
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.text.wording import wording
from bridge.web.server import Server, serving

PATIENCE = 300

WHOLE_KIT = {"snl-classic": "texture", SHEET: "texture", **dict.fromkeys(sounds.NAMES, "sound")}
"""A board's contents, for the `inventory` of `Rig.add_board`."""


def title_of(board: Thing) -> str:
    """The root prim's text; or else the highest, which is over the scoreboard."""
    texts = sorted((prim.position[2], prim.text) for prim in board.prims[1:] if prim.text)
    return board.prims[0].text.strip() or (texts[-1][1] if texts else "")


class Stuck(RuntimeError):
    """Something that was waited for did not happen."""


@dataclass
class Rig:
    server: Server
    region: Region
    venue: str
    owner: Avatar

    async def wait(self, done: Callable[[], object], what: str, seconds: float = PATIENCE) -> None:
        if not await self.region.until(done, seconds):
            raise Stuck(f"waited {seconds} s for {what}")

    async def add_board(
        self,
        prims: int = scripts.BOARD_PRIMS,
        position: Point = CENTRE,
        sources: Mapping[str, str] | None = None,
        inventory: Mapping[str, str] | None = None,
    ) -> Thing:
        held = {"snl-classic": "texture"} if inventory is None else inventory
        thing = self.region.rez(
            self.owner, sources or scripts.board(), prims, position, "SNL board", inventory=held
        )
        await self.region.run(3)
        code = await self.server.bridge.switchboard.new_code(self.venue)
        await self.ask(self.owner, thing, "")
        self.owner.type(f"{self.server.url}/pair/{code}")
        await self.wait(lambda: self._shows_its_table(thing), "the board to pair")
        await self.region.run(4)
        return thing

    def _shows_its_table(self, thing: Thing) -> bool:
        loaded = self.server.bridge.switchboard.tables.loaded()
        titles = (b.context(b.heard).headline() for b in loaded if b.channel.object == thing.key)
        return any(title in title_of(thing) for title in titles)

    def board(self, thing: Thing) -> BoardSession:
        """The bridge's side of a board, as it is in memory now."""
        loaded = self.server.bridge.switchboard.tables.loaded()
        return next(board for board in loaded if board.channel.object == thing.key)

    async def ask(self, avatar: Avatar, thing: Thing, label: str) -> None:
        """Touch the board, and click `label` if one is given."""
        before = len(avatar.dialogs)
        avatar.touch(thing)
        await self.wait(lambda: len(avatar.dialogs) > before, f"a dialog for {avatar.name}")
        if label:
            avatar.click(label)

    async def seat(self, thing: Thing, *names: str) -> list[Avatar]:
        """New avatars, who come to the board and join."""
        avatars = [self.region.add_avatar(name, position=thing.position) for name in names]
        for avatar in avatars:
            await self.ask(avatar, thing, wording()("table.button.join"))
        keys = {avatar.key for avatar in avatars}
        await self.wait(lambda: keys <= self.board(thing).table.party.keys(), "all to join")
        return avatars

    async def start(self, thing: Thing) -> None:
        await self.ask(self.owner, thing, wording()("table.button.start"))
        await self.wait(lambda: self.board(thing).table.running, "the game to start")


@asynccontextmanager
async def rehearse(
    settings: Settings | None = None,
    *,
    flavour: str = "sl",
    seed: int = 0,
    rating: str = "MATURE",
    pace: float = 0.0,
    database: str = MEMORY,
    venue: str = "The Rehearsal Room",
) -> AsyncIterator[Rig]:
    clock = VirtualClock(time.time() // 3 * 3)
    async with (
        serving(database, clock=clock) as server,
        Region(clock, flavour, seed, rating, pace=pace) as region,
    ):
        venue_id = await create_venue(server.bridge.db, venue, clock.now(), settings)
        yield Rig(server, region, venue_id, region.add_avatar("Runner"))
