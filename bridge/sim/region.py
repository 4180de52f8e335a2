"""The region: who and what is in it, how far chat carries, and the passing of time."""

import math
import random
import re
import uuid
from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Self

from bridge.clock import Clock
from bridge.sim.avatar import Avatar, Dialog
from bridge.sim.clock import Agenda, VirtualClock
from bridge.sim.events import CHANGED_OWNER, CHANGED_REGION_START, Point, Said
from bridge.sim.language import Key
from bridge.sim.limits import FLAVOURS, Breach
from bridge.sim.network import Network
from bridge.sim.thing import Thing

__all__ = ["Avatar", "Breach", "Dialog", "Region", "Said", "Thing"]

CENTRE = (128.0, 128.0, 22.0)


class Region:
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
        self.clock, self.flavour = clock, FLAVOURS[flavour]
        self.rating, self.name, self.pace = rating, name, pace
        self.agenda = clock.agenda if isinstance(clock, VirtualClock) else Agenda(clock)
        self.random = random.Random(f"scripts {name} {seed}")
        self._keys = random.Random(f"keys {name} {seed}")
        self.network = Network(self, random.Random(f"network {name} {seed}"))
        self.avatars: dict[str, Avatar] = {}
        self.things: dict[str, Thing] = {}
        self.chat: list[Said] = []
        self.on_chat: list[Callable[[Said], object]] = []
        self.up_at = self.now
        self.allows_rezzing = True

    async def __aenter__(self) -> Self:
        self.network.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        for thing in list(self.things.values()):
            for script in thing.scripts.values():
                script.stop()
        await self.network.close()

    @property
    def now(self) -> float:
        return self.clock.now()

    @property
    def up(self) -> bool:
        return self.now >= self.up_at

    def at(self, delay: float, callback: Callable[[], object]) -> None:
        self.agenda.at(self.clock.now() + delay, callback)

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

    def new_key(self) -> str:
        return str(uuid.UUID(int=self._keys.getrandbits(128), version=4))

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

    def avatar(self, key: str) -> Avatar | None:
        """The avatar with this key, if they are here now."""
        avatar = self.avatars.get(key)
        return avatar if avatar and avatar.present else None

    def rez(
        self,
        owner: Avatar,
        scripts: Mapping[str, str],
        prims: int = 1,
        position: Point = CENTRE,
        name: str = "Object",
        description: str = "",
        inventory: Mapping[str, str] = MappingProxyType({}),
    ) -> Thing:
        thing = Thing(self, owner, position, inventory)
        thing.prims[0].name, thing.prims[0].description = name, description
        thing.link(prims - 1)
        thing.start(scripts)
        self.things[thing.key] = thing
        return thing

    def rez_again(
        self,
        thing: Thing,
        position: Point | None = None,
        owner: Avatar | None = None,
        parameter: int = 0,
        worn: bool | None = None,
    ) -> Thing:
        twin = thing.copy(owner or thing.owner, position or thing.position)
        twin.start_parameter = parameter
        twin.attached = thing.attached if worn is None else worn
        self.things[twin.key] = twin
        twin.post("on_rez", parameter)
        if twin.attached:
            twin.post("attach", Key(twin.owner.key))
        if twin.owner is not thing.owner:
            twin.post("changed", CHANGED_OWNER)
        return twin

    def speak(
        self,
        speaker: Avatar | Thing,
        channel: int,
        text: str,
        reach: float = math.inf,
        to: str | None = None,
        scripts_hear: bool = True,
    ) -> None:
        """Carry chat to all within reach, or to one key: an object, or an avatar and their wear."""
        if not speaker.present or not self.up:
            return
        said = Said(self.now, speaker.key, speaker.name, channel, text, to)
        self.chat.append(said)
        for callback in self.on_chat:
            self.at(0, partial(callback, said))
        origin = speaker.position
        if channel == 0:
            for avatar in self.avatars.values():
                meant = to is None or to == avatar.key
                if meant and avatar.present and math.dist(avatar.position, origin) <= reach:
                    avatar.heard.append(said)
        if not scripts_hear:
            return
        name = speaker.legacy_name if isinstance(speaker, Avatar) else speaker.name
        for thing in self.things.values():
            meant = to in (None, thing.key) or (
                thing.attached and to == thing.owner.key and channel != 0
            )
            if not meant or thing is speaker or not thing.present:
                continue
            if math.dist(thing.position, origin) > reach:
                continue
            for script in thing.scripts.values():
                if any(each.hears(said, name) for each in script.listens.values()):
                    script.post("listen", channel, name, Key(speaker.key), text)
