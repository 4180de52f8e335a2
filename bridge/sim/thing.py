"""An object in the region: a linkset with scripts and an inventory in its root prim."""

from __future__ import annotations

import copy
import itertools
import operator
from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from bridge.sim import limits
from bridge.sim.events import CHANGED_INVENTORY, CHANGED_LINK, Point
from bridge.sim.limits import Breach
from bridge.sim.prim import Prim, turned
from bridge.sim.script import Script

if TYPE_CHECKING:
    from bridge.sim.avatar import Avatar
    from bridge.sim.region import Region

HUD_CENTRE = 35


class Thing:
    def __init__(
        self, region: Region, owner: Avatar, position: Point, inventory: Mapping[str, str]
    ) -> None:
        self.region, self.owner, self._position = region, owner, position
        self.key = region.new_key()
        self.prims = [Prim(self.key)]
        self.inventory = dict(inventory)
        self.contents: dict[str, Thing] = {}
        self.start_parameter = self.pin = 0
        self.next_permissions: dict[str, int] = {}
        self.permissions: dict[str, int] = {}
        """The owner's, and above the next owner's, of those items that lack any."""
        self.notecards: dict[str, str] = {}
        self.scripts: dict[str, Script] = {}
        self.data: dict[str, str] = {}
        self.passwords: dict[str, str] = {}
        self.link_messages: deque[tuple[int, str, str]] = deque(maxlen=5000)
        self.sitters: list[Avatar] = []
        self.attached = self.temporary = False
        self.group = ""
        """Its group's key. A deeded object's owner has the same."""
        self.point = HUD_CENTRE
        """Where it is worn, when it is."""

    def __repr__(self) -> str:
        return f"<Thing {self.name}>"

    @property
    def name(self) -> str:
        return self.prims[0].name

    @property
    def position(self) -> Point:
        return self.owner.position if self.attached else self._position

    @position.setter
    def position(self, position: Point) -> None:
        self._position = position

    @property
    def present(self) -> bool:
        return self.key in self.region.things and (not self.attached or self.owner.present)

    @property
    def links(self) -> int:
        return len(self.prims) + len(self.sitters)

    @property
    def root_link(self) -> int:
        return 1 if self.links > 1 else 0

    def in_region(self, local: tuple[float, ...]) -> Point:
        """A point in the root prim's frame, as a place in the region."""
        x, y, z = map(operator.add, self.position, turned(local, self.prims[0].rotation))
        return x, y, z

    def post(self, event: str, *arguments: Any, **details: Any) -> None:
        for script in self.scripts.values():
            script.post(event, *arguments, **details)

    def start(self, scripts: Mapping[str, str]) -> None:
        self.scripts = {name: Script(self, name, source) for name, source in scripts.items()}

    def add_script(self, name: str, source: str) -> None:
        script = Script(self, name, source)
        if name in self.scripts:
            self.scripts.pop(name).stop()
        self.post("changed", CHANGED_INVENTORY)
        self.scripts[name] = script

    def put(self, item: Thing) -> None:
        """Take another object, and put it into this one's contents."""
        item.take()
        self.inventory[item.name], self.contents[item.name] = "object", item
        self.post("changed", CHANGED_INVENTORY)

    def receive(self, giver: Thing, name: str) -> None:
        """Take a copy of an item. A name in use gets a number, and a script does not run."""
        names = (f"{name} {number}" if number else name for number in itertools.count())
        new = next(each for each in names if each not in self.inventory | self.scripts)
        if name in giver.scripts:
            self.add_script(new, giver.scripts[name].source)
            self.scripts[new].stop()
            return
        self.inventory[new] = giver.inventory[name]
        if name in giver.contents:
            self.contents[new] = giver.contents[name]
        self.post("changed", CHANGED_INVENTORY)

    def link(self, count: int) -> None:
        """Link `count` more plain prims."""
        if len(self.prims) + count > limits.PRIMS:
            raise Breach(f"a linkset holds {limits.PRIMS} prims at most")
        self.prims += [Prim(self.region.new_key()) for _ in range(count)]
        self.post("changed", CHANGED_LINK)

    def reset(self, script: str | None = None) -> None:
        for name in [script] if script else self.scripts:
            self.scripts[name].reset()

    def take(self) -> None:
        for avatar in list(self.sitters):
            avatar.stand()
        for script in self.scripts.values():
            script.stop()
        self.region.things.pop(self.key, None)

    def copy(self, owner: Avatar, position: Point) -> Thing:
        twin = Thing(self.region, owner, position, self.inventory)
        twin.prims = copy.deepcopy(self.prims)
        for prim in twin.prims:
            prim.key = self.region.new_key()
        twin.prims[0].key = twin.key
        twin.data, twin.passwords = dict(self.data), dict(self.passwords)
        twin.notecards, twin.contents = dict(self.notecards), dict(self.contents)
        twin.attached, twin.point = self.attached, self.point
        for name, script in self.scripts.items():
            twin.scripts[name] = Script(twin, name, script.source)
            twin.scripts[name].resume_from(script)
        return twin
