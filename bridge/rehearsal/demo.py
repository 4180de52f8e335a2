"""The demo: scripted avatars play a whole game, and its pictures are fetched as a host would."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import aiohttp

from bridge.inworld.session import BoardSession
from bridge.sim.clock import VirtualClock
from bridge.sim.plain import PlainBoard, Visitor
from bridge.sim.players import Player, choose
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.server import Server, serving

VENUE = "The Demo Lounge"
NAMES = "Ann Bo Cyd Dee Élise Finn Gus Hana Ivo Jun Kit Lux Mo Nia Oz Pia Quin Rae Sol Tao".split()  # noqa: SIM905

PACE = 5.0
"""How much faster than life the chat scrolls by, unless it is to wait for nothing."""

LONGEST_GAME = 48 * 3600


@dataclass(frozen=True)
class Demo:
    game: str
    players: int
    seed: int
    fast: bool
    out: Path
    show: Callable[[str], None]

    async def play(self, *, lsl: bool) -> None:
        self.out.mkdir(parents=True, exist_ok=True)
        with (self.out / "chat.txt").open("w", encoding="utf-8") as chat:

            def log(line: str, private: bool) -> None:
                chat.write(f"{line}\n")
                if not private:
                    self.show(line)

            await (self._in_region if lsl else self._without_lsl)(log)

    async def _in_region(self, log: Callable[[str, bool], None]) -> None:
        from bridge.rehearsal.rig import WHOLE_KIT, rehearse
        from bridge.sim.region import Said

        async with rehearse(self._settings(), seed=self.seed, venue=VENUE) as rig:
            region = rig.region

            def overhear(said: Said) -> None:
                if said.channel == 0:
                    to = f" (to {region.avatars[said.to].name})" if said.to else ""
                    log(f"{said.name}{to}: {said.text}", bool(to))

            region.on_chat.append(overhear)
            thing = await rig.add_board(inventory=WHOLE_KIT)
            for avatar in await rig.seat(thing, *NAMES[: self.players]):
                Player(avatar, Random(f"{self.seed} {avatar.name}"))
            board = self._prepare(rig.server)
            region.pace = 0 if self.fast else PACE
            # The board salts the dice, so its draws must not depend on how long setting up took.
            region.random.seed(self.seed)
            await rig.start(thing)
            await rig.wait(lambda: not board.table.running, "a winner", LONGEST_GAME)
            await region.run(5)
            await self._fetch_pictures(rig.server, board)

    async def _without_lsl(self, log: Callable[[str, bool], None]) -> None:
        clock, chance = VirtualClock(time.time()), Random(self.seed)
        async with serving(clock=clock) as server, aiohttp.ClientSession() as session:
            venue = await create_venue(server.bridge.db, VENUE, clock.now(), self._settings())
            plain = PlainBoard(session, server.url, Visitor.named("Runner"))
            await plain.pair(await server.bridge.switchboard.new_code(venue))
            visitors = {who.key: who for who in map(Visitor.named, NAMES[: self.players])}
            for who in visitors.values():
                plain.say(who, "join")
            await plain.settle()
            board = self._prepare(server)
            plain.say(plain.owner, "gr start")
            while plain.unacked or board.table.running:
                await plain.settle()
                for to, text in plain.chat:
                    aside = f" (to {visitors.get(to, plain.owner).name})" if to else ""
                    log(f"SNL board{aside}: {text}", bool(to))
                plain.chat.clear()
                clock.time += 2
                await asyncio.sleep(0 if self.fast else 2 / PACE)
                for key, menu in list(plain.menus.items()):
                    if label := choose(list(menu.actions), chance):
                        plain.click(visitors[key], label)
            await self._fetch_pictures(server, board)

    def _settings(self) -> Settings:
        return Settings(game=self.game)

    def _prepare(self, server: Server) -> BoardSession:
        [board] = server.bridge.switchboard.tables.loaded()
        board.table.next.choose_seed(f"demo-{self.seed}")
        if not self.fast:
            self.show(f"Follow it live at {server.url}/t/{board.table.id}")
        return board

    async def _fetch_pictures(self, server: Server, board: BoardSession) -> None:
        async with aiohttp.ClientSession(raise_for_status=True) as session:
            for name in ("board.png", "winner.png"):
                async with session.get(f"{server.url}/t/{board.table.id}/{name}") as response:
                    (self.out / name).write_bytes(await response.read())
