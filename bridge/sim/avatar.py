"""A person in the region, and all that their viewer would show them."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from bridge.sim import limits
from bridge.sim.events import CHANGED_LINK, Point, Said, Touch
from bridge.sim.language import Key

if TYPE_CHECKING:
    from bridge.sim.prim import Prim
    from bridge.sim.region import Region
    from bridge.sim.thing import Thing

SIT_LIFT = 0.35
"""How far above a sit target the platform puts an avatar's centre."""


@dataclass(frozen=True, eq=False)
class Dialog:
    at: float
    text: str
    buttons: list[str]
    channel: int
    text_box: bool
    thing: Thing


class Avatar:
    def __init__(self, region: Region, key: str, name: str, username: str, position: Point) -> None:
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
        self.sounds: list[str] = []
        self.heard: list[Said] = []
        self.dialogs: list[Dialog] = []
        self.on_dialog: list[Callable[[Dialog], object]] = []
        self.urls: list[str] = []
        self.gifts: list[str] = []
        self.animations: set[str] = set()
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
            touch = Touch(self, link if link > 1 else thing.root_link, face, st)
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
            x, y, z = map(operator.add, prim.position, prim.sit_target or (0, 0, 0))
            self.position = thing.in_region((x, y, z + SIT_LIFT))
        thing.sitters.append(self)
        thing.post("changed", CHANGED_LINK)

    def stand(self) -> None:
        if (thing := self.seat) is None:
            return
        self.seat = self.sits_on = None
        self.sit_stopped = False
        thing.sitters.remove(self)
        thing.post("changed", CHANGED_LINK)

    def wear(self, scripts: Mapping[str, str], prims: int = 1, name: str = "HUD") -> Thing:
        thing = self.region.rez(self, scripts, prims, self.position, name)
        thing.attached = True
        thing.post("on_rez", 0)
        thing.post("attach", Key(self.key))
        return thing
