"""What is posted, and the ways in which posting can fail. Every message is for the host."""

import io
import random
import time
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

LINK_WORDS = "See the game"


_SIDE = 1080
_PIPS = {
    "one": [(0, 0)],
    "two": [(-1, -1), (1, 1)],
    "three": [(-1, -1), (0, 0), (1, 1)],
}


class Picture(NamedTuple):
    filename: str
    data: bytes
    alt: str


class Post(NamedTuple):
    """Plain text throughout; each site makes its own markup. `link` may be empty."""

    title: str
    text: str
    link: str
    pictures: Sequence[Picture] = ()
    link_words: str = LINK_WORDS
    adult: bool = False
    """Whether its words are those of an adult theme."""


class SettingsError(ValueError):
    """What the host typed cannot be used. The message never repeats it."""


class Trouble(Exception):
    """A post is not known to be on show. Unless a subclass says more, it is tried again later."""


class SlowDown(Trouble):
    def __init__(self, seconds: float) -> None:
        super().__init__("The site asked the bridge to slow down.")
        self.seconds = seconds


class PostRejected(Trouble):
    """The site will never take this post, but may take others."""


class Dead(Trouble):
    """The site will take nothing until the host puts something right."""


class Unconfirmed(Trouble):
    """The site may have taken the post, so sending it again could show it twice."""


class Held(Trouble):
    """The site has the post, and shows it only once a moderator agrees."""


def sample_post(now: float, link: str) -> Post:
    """A host's test. Slow the first time. It gives the time, as forums refuse a repeated post.

    It asks as much of a site as a win does: as many pictures, as large, and a link. Otherwise a
    site could pass its test and refuse every win.
    """
    when = time.strftime("%Y-%m-%d %H.%M.%S UTC", time.gmtime(now))
    return Post(
        "A test from the game table",
        f"Pictures of your games will arrive here. This test was sent on {when}.",
        link,
        [Picture(f"test-{face}.png", _die(face), f"A die showing {face}") for face in _PIPS],
    )


@cache
def _die(face: str) -> bytes:
    # The grain keeps the file as large as a game's picture.
    grain = Image.frombytes("L", (_SIDE, _SIDE), random.Random(face).randbytes(_SIDE * _SIDE))
    image = Image.new("RGB", grain.size, "#3b2a6b")
    image.paste("#46347d", mask=grain.point(lambda level: 255 * (level > 127)))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((240, 240, 840, 840), 110, "white")
    for x, y in _PIPS[face]:
        draw.circle((_SIDE / 2 + 150 * x, _SIDE / 2 + 150 * y), 55, "#e0458b")
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=1)
    return data.getvalue()
