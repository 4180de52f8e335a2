"""What is posted, and the ways in which posting can fail. Every message is for the host."""

from collections.abc import Sequence
from typing import NamedTuple

LINK_WORDS = "See the game"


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
