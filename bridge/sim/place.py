"""A place, its objects and its people. Each holds the others, so they share this file."""

from __future__ import annotations

import copy
import itertools
import math
import operator
import random
import re
import uuid
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType
from typing import Any

from bridge.clock import Clock
from bridge.sim import limits
from bridge.sim.clock import Timeline
from bridge.sim.compiler import Program
from bridge.sim.events import CHANGED_INVENTORY, CHANGED_LINK, CHANGED_OWNER, Point, Said, Touch
from bridge.sim.interpreter import Interpreter
from bridge.sim.language import Key
from bridge.sim.limits import Breach, Flavour
from bridge.sim.network import Network
from bridge.sim.prim import Prim, turned

CENTRE = (128.0, 128.0, 22.0)
HUD_CENTRE = 35
SIT_LIFT = 0.35
"""How far above a sit target the platform puts an avatar's centre."""


class Place(Timeline):
    """A region as its scripts meet it: who and what is in it, and how far chat carries."""

    def __init__(
        self,
        clock: Clock,
        flavour: Flavour,
        compile_lsl: Callable[[str, str], Program],
        seed: int,
        rating: str,
        name: str,
    ) -> None:
        super().__init__(clock, flavour)
        self.compile_lsl, self.rating, self.name = compile_lsl, rating, name
        self.random = random.Random(f"scripts {name} {seed}")
        self._keys = random.Random(f"keys {name} {seed}")
        self.network = Network(self, random.Random(f"network {name} {seed}"))
        self.avatars: dict[str, Avatar] = {}
        self.things: dict[str, Thing] = {}
        self.chat: list[Said] = []
        self.on_chat: list[Callable[[Said], object]] = []
        self.allows_rezzing = True

    def new_key(self) -> str:
        return str(uuid.UUID(int=self._keys.getrandbits(128), version=4))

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


class Script(Interpreter):
    def __init__(self, thing: Thing, name: str, source: str) -> None:
        self.thing, self.region, self.source = thing, thing.region, source
        try:
            program = self.region.compile_lsl(source, self.region.flavour.name)
        except Breach as breach:
            raise Breach(f"{name}: {breach}") from None
        super().__init__(self.region, name, program)

    def __str__(self) -> str:
        return f"{self.thing.name}/{self.name}"


class Thing:
    """An object: a linkset with scripts and an inventory in its root prim."""

    def __init__(
        self, region: Place, owner: Avatar, position: Point, inventory: Mapping[str, str]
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


@dataclass(frozen=True, eq=False)
class Dialog:
    at: float
    text: str
    buttons: list[str]
    channel: int
    text_box: bool
    thing: Thing


class Avatar:
    """A person, and all that their viewer would show them."""

    def __init__(self, region: Place, key: str, name: str, username: str, position: Point) -> None:
        self.region, self.key, self.position = region, key, position
        self.name, self.username = name, username
        self.language = "en-us"
        self.present = True
        self.grants: bool | None = True
        """Their answer when a script asks for permission; None if they give none."""
        self.sit_stopped = False
        self.seat: Thing | None = None
        self.sits_on: Prim | None = None
        """The prim whose sit target they have."""
        self.camera: tuple[Point, Point] | None = None
        """Their eye and its focus in the region, while a script holds them."""
        self.sounds: list[str] = []
        self.heard: list[Said] = []
        self.dialogs: list[Dialog] = []
        self.on_dialog: list[Callable[[Dialog], object]] = []
        self.urls: list[str] = []
        self.gifts: list[str] = []
        self.animations: set[str] = set()
        self.seats_animations: set[str] = set()
        """Those that their seat has started, which a viewer stops when they get up."""
        self.facing: tuple[float, ...] | None = None
        """A direction in the region, once a script has turned them."""
        self._open: list[Dialog] = []

    def __repr__(self) -> str:
        return f"<Avatar {self.name}>"

    @property
    def legacy_name(self) -> str:
        """The name that chat and touches carry, which is never the display name."""
        first, _, last = self.username.partition(".")
        return f"{first.capitalize()} {last.capitalize() or 'Resident'}"

    @property
    def dialog(self) -> Dialog | None:
        return self._open[-1] if self._open else None

    @property
    def frozen(self) -> bool:
        """Seated with no animation at all, so stuck in the last frame of the one before."""
        return self.sit_stopped and not self.animations

    def show(self, thing: Thing, text: str, buttons: list[str], channel: int) -> None:
        dialog = Dialog(self.region.now, text, buttons, channel, not buttons, thing)
        self._open = [*(old for old in self._open if old.thing is not dialog.thing), dialog]
        self.dialogs.append(dialog)
        for callback in self.on_dialog:
            self.region.at(0, partial(callback, dialog))

    def say(self, text: str, channel: int = 0) -> None:
        if typed := re.fullmatch(r" */(-?\d+) *(.*)", text, re.DOTALL):
            channel, text = int(typed[1]), typed[2]
        self.region.speak(self, channel, limits.cut(text, limits.CHAT_BYTES), limits.SAY)

    def click(self, label: str, dialog: Dialog | None = None) -> None:
        dialog = self._chosen(dialog)
        if label not in dialog.buttons:
            raise ValueError(f"{self.name} sees no {label!r} among {dialog.buttons}")
        self._answer(dialog, label)

    def type(self, text: str, dialog: Dialog | None = None) -> None:
        dialog = self._chosen(dialog)
        if not dialog.text_box:
            raise ValueError(f"{self.name} sees buttons, not a text box: {dialog.text!r}")
        self._answer(dialog, limits.cut(text, limits.TEXT_BOX_BYTES))

    def _chosen(self, dialog: Dialog | None) -> Dialog:
        if (dialog := dialog or self.dialog) is None:
            raise ValueError(f"{self.name} has no dialog open")
        return dialog

    def _answer(self, dialog: Dialog, text: str) -> None:
        self._open = [other for other in self._open if other is not dialog]
        self.region.speak(self, dialog.channel, text)

    def touch(
        self, thing: Thing, link: int = 1, face: int = 0, st: tuple[float, float] = (0.5, 0.5)
    ) -> None:
        if not 0 <= link <= len(thing.prims):
            raise ValueError(f"{thing.name} has no link {link}")
        # A face with media takes every click for itself.
        taken = any(side.media for side in thing.prims[max(link - 1, 0)].sides(face))
        if self.present and self.region.up and not taken:
            link = link if link > 1 else thing.root_link
            touch = Touch(self.key, self.legacy_name, self.position, link, face, st)
            thing.post("touch_start", 1, touch=touch)
            thing.post("touch_end", 1, touch=touch)

    def leave(self) -> None:
        self.stand()
        self.present = False
        self.animations.clear()
        for thing in list(self.region.things.values()):
            if thing.temporary and thing.owner is self:
                thing.take()

    def arrive(self) -> None:
        self.present = True

    def sit(self, thing: Thing, link: int = 1) -> None:
        """Take that prim's sit target, or else the first that is free, or else just perch."""
        self.stand()
        clicked = thing.prims[max(link - 1, 0)]
        taken = {other.sits_on.key for other in thing.sitters if other.sits_on}
        free = (one for one in (clicked, *thing.prims) if one.sit_target and one.key not in taken)
        self.seat, self.sits_on = thing, next(free, None)
        prim = self.sits_on or clicked
        self.position = thing.position
        if prim is not thing.prims[0]:
            x, y, z = prim.sit_target or (0, 0, 0)
            offset = turned((x, y, z + SIT_LIFT), prim.rotation)
            self.position = thing.in_region(tuple(map(operator.add, prim.position, offset)))
        thing.sitters.append(self)
        thing.post("changed", CHANGED_LINK)

    def stand(self) -> None:
        if (thing := self.seat) is None:
            return
        self.seat = self.sits_on = None
        self.sit_stopped = False
        self.animations -= self.seats_animations
        self.seats_animations.clear()
        thing.sitters.remove(self)
        thing.post("changed", CHANGED_LINK)

    def wear(self, scripts: Mapping[str, str], prims: int = 1, name: str = "HUD") -> Thing:
        thing = self.region.rez(self, scripts, prims, self.position, name)
        thing.attached = True
        thing.post("on_rez", 0)
        thing.post("attach", Key(self.key))
        return thing
