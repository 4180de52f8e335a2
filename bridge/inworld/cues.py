"""What each kind of cue sounds and looks like on a board."""

from functools import lru_cache
from typing import NamedTuple

from board_art.palette import GOLD, GREEN, ORANGE, PINK, RED, TEAL, VIOLET, WHITE
from board_art.scenes import Colour
from bridge.inworld.info import BoardInfo
from bridge.inworld.prims import shade


class Effect(NamedTuple):
    sound: str = ""
    sparks: tuple[Colour, Colour] | None = None
    """Their colours at first and at last."""
    power: float = 1
    """How many sparks fly, how fast, and for how long."""


NO_EFFECT = Effect()
EFFECTS = {
    "start": Effect("snl-turn"),
    "die": Effect("snl-roll"),
    "ladder": Effect("snl-ladder", (GOLD, GREEN)),
    "slide": Effect("snl-slide", (WHITE, PINK)),
    "bullet_bill": Effect("snl-bill", (GOLD, RED)),
    "box": Effect("snl-box", (GOLD, VIOLET)),
    "vote": Effect("snl-vote", (WHITE, TEAL)),
    "elected": Effect("snl-ladder", (GOLD, GREEN), 2),
    "rejected": Effect("snl-slide", (ORANGE, RED)),
    "win": Effect("snl-win", (GOLD, PINK), 3),
}


def lacking(info: BoardInfo) -> list[str]:
    """The sounds that are not in a board's contents."""
    return sorted({effect.sound for effect in EFFECTS.values()} - {*info.sounds})


@lru_cache(maxsize=256)
def sparks(colours: tuple[Colour, Colour], power: float, side: float) -> str:
    """Rules of llLinkParticleSystem. They run out by themselves, in case nothing stops them."""
    size, speed = max(0.04, side / 50), side / 9 * power**0.7
    rules = {
        0: "i257",  # They shine, and change colour.
        9: "i2",  # They fly in all directions.
        1: shade(colours[0]),
        3: shade(colours[1]),
        5: f"v<{size:.2g},{size:.2g},0>",
        7: f"f{0.4 + 0.5 * power:g}",
        8: f"v<0,0,{-side / 12:.2g}>",
        15: f"i{round(8 * power)}",
        17: f"f{speed / 3:.2g}",
        18: f"f{speed:.2g}",
        19: "f5",
    }
    return "|".join(f"i{rule}|{value}" for rule, value in rules.items())
