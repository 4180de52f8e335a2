"""A region as its user drives it: people arrive, time passes, and it restarts."""

import copy
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Self

from bridge.clock import Clock
from bridge.sim.compiler import compile_lsl
from bridge.sim.events import CHANGED_REGION_START, Point, Said
from bridge.sim.limits import FLAVOURS, Breach
from bridge.sim.place import CENTRE, Avatar, Dialog, Place, Thing
from bridge.sim.world import FUNCTIONS

__all__ = ["CENTRE", "Avatar", "Breach", "Dialog", "Region", "Said", "Thing"]

_compile = lru_cache(maxsize=256)(partial(compile_lsl, FUNCTIONS))


class Region(Place):
    def __init__(
        self,
        clock: Clock,
        flavour: str = "sl",
        seed: int = 0,
        rating: str = "MATURE",
        name: str = "Sandbox",
        pace: float = 0.0,
    ) -> None:
        if flavour not in FLAVOURS:
            raise ValueError(f"the flavour is one of {', '.join(FLAVOURS)}, not {flavour!r}")
        super().__init__(clock, FLAVOURS[flavour], _compile, seed, rating, name)
        self.pace = pace

    async def __aenter__(self) -> Self:
        self.network.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        for thing in list(self.things.values()):
            for script in thing.scripts.values():
                script.stop()
        await self.network.close()

    async def run(self, seconds: float) -> None:
        await self.agenda.run(seconds, bool, self.pace)

    async def until(self, predicate: Callable[[], object], timeout: float) -> bool:
        return await self.agenda.run(timeout, predicate, self.pace)

    def restart(self, down_seconds: float) -> None:
        """Freeze every script and lose every request; avatars stay, unheard meanwhile."""
        self.up_at = self.now + down_seconds
        self.network.drop_all()
        for thing in self.things.values():
            for script in thing.scripts.values():
                script.started = self.up_at
            thing.post("changed", CHANGED_REGION_START)

    def save(self) -> Callable[[float], None]:
        """Returns a `restart` after a crash: rezzed objects' scripts, prims and data are as now."""
        things = [thing for thing in self.things.values() if not thing.attached]
        scripts = [(one, one.saved()) for thing in things for one in thing.scripts.values()]
        parts = [copy.deepcopy((thing.prims, thing.data, thing.passwords)) for thing in things]

        def crash(down_seconds: float) -> None:
            for thing, saved in zip(things, parts, strict=True):
                for avatar in list(thing.sitters):
                    avatar.stand()
                thing.prims, thing.data, thing.passwords = copy.deepcopy(saved)
            for script, old in scripts:
                script.stop()
                script.alive = old.alive
                script.resume_from(old)
            self.restart(down_seconds)

        return crash

    def add_avatar(
        self,
        name: str,
        username: str | None = None,
        position: Point = CENTRE,
        key: str | None = None,
    ) -> Avatar:
        words = re.findall("[a-z0-9]+", name.lower())[:2]
        username = username or ".".join(words) or f"resident{len(self.avatars)}"
        avatar = Avatar(self, key or self.new_key(), name, username, position)
        self.avatars[avatar.key] = avatar
        return avatar
