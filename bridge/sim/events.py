"""The plain records and constants that events carry."""

from typing import NamedTuple

from bridge.sim.language import NULL_KEY

Point = tuple[float, float, float]

CHANGED_INVENTORY, CHANGED_LINK, CHANGED_OWNER, CHANGED_REGION_START = 0x1, 0x20, 0x80, 0x400


class Reset(Exception):
    """Unwinds a script that called llResetScript."""


class Said(NamedTuple):
    at: float
    key: str
    name: str
    channel: int
    text: str
    to: str | None


class Touch(NamedTuple):
    key: str
    name: str
    position: Point
    link: int
    face: int
    st: tuple[float, float]


class Listen(NamedTuple):
    channel: int
    name: str
    key: str
    text: str
    active: bool = True

    def hears(self, said: Said, name: str) -> bool:
        return (
            self.channel == said.channel
            and self.active
            and self.name in ("", name)
            and self.key in ("", NULL_KEY, said.key)
            and self.text in ("", said.text)
        )
