"""Plain descriptions of what to draw. All are frozen and hashable."""

from dataclasses import dataclass
from typing import Literal

from board_art.words import ENGLISH, Words

Colour = tuple[int, int, int]

HouseIcon = Literal[
    "sparkle", "moon", "gem", "bolt", "flame", "key", "flower", "music", "drink", "hourglass",
    "hearts", "skull", "cards", "speech",
]  # fmt: skip
"""For the kinds of space that a venue makes up."""

SpaceKind = Literal[
    "pull",
    "egg",
    "star",
    "box",
    "strip",
    "full_strip",
    "steal",
    "roll_again",
    "warp",
    "blue_shell",
    "koopa",
    "goomba",
    "strip_garment",
    "full_strip_garment",
    "koopa_garment",
    HouseIcon,
]


@dataclass(frozen=True, slots=True)
class Name:
    """Only `display` is ever drawn or told."""

    display: str
    username: str = ""


@dataclass(frozen=True, slots=True)
class Track:
    """A hundred spaces in ten rows that snake, with a pipe from beyond 100 to 88."""

    name: str = ""
    marks: tuple[tuple[int, SpaceKind], ...] = ()
    """A space may have a star and one other mark."""
    ladders: tuple[tuple[int, int], ...] = ()
    slides: tuple[tuple[int, int], ...] = ()
    labels: tuple[tuple[int, str], ...] = ()
    legend: tuple[tuple[SpaceKind, str], ...] = ()
    """What to call each kind of space."""
    palette: str = "candy"
    """One of `palettes.PALETTES`."""
    logo: bytes = b""
    """From `logo.read_logo`."""


@dataclass(frozen=True, slots=True)
class Token:
    name: Name
    number: int
    """From 0. Picks the colour, and is drawn as number + 1 so that colour tells nothing alone."""
    space: int
    hearts: int
    notes: str = ""
    to_move: bool = False
    won: bool = False
    lead: int = 0
    """In the standings a higher one comes first, whatever the space."""
    garments: bool = False
    """Whether its `hearts` are drawn as clothing."""
    total: int | None = None
    """What the standings show in place of the space, in a game that totals have decided."""


@dataclass(frozen=True, slots=True)
class Move:
    """A token walked from `path[0]` to `path[1]`, then was carried to each further space."""

    number: int
    path: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TrackScene:
    track: Track
    tokens: tuple[Token, ...] = ()
    last_move: Move | None = None
    title: str = ""
    venue: str = ""
    caption: str = ""
    words: Words = ENGLISH


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    number: int
    """From 0 to 12. Picks the emblem and the colour."""
    level: int | None = None
    """None when off the staircase: eliminated if `out`, else still to be placed."""
    out: bool = False
    moved: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    level: int
    spots: int | None = None
    """None for no limit."""
    blocked: int = 0
    face_down: int = 0


@dataclass(frozen=True, slots=True)
class Score:
    name: Name
    number: int
    total: int
    notes: str = ""
    to_move: bool = False
    won: bool = False
    columns: tuple[str, ...] = ()
    """This row's cells on a score sheet."""


@dataclass(frozen=True, slots=True)
class StairScene:
    steps: tuple[Step, ...]
    characters: tuple[Character, ...] = ()
    scores: tuple[Score, ...] = ()
    title: str = ""
    venue: str = ""
    caption: str = ""
    words: Words = ENGLISH


@dataclass(frozen=True, slots=True)
class SheetScene:
    """A score sheet: a row for each score, a column for each heading, then the totals."""

    headings: tuple[str, ...]
    scores: tuple[Score, ...]
    title: str = ""
    venue: str = ""
    caption: str = ""
    words: Words = ENGLISH


@dataclass(frozen=True, slots=True)
class Figure:
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class Card:
    """A winner's card."""

    name: Name
    title: str
    venue: str
    date: str
    figures: tuple[Figure, ...]
    serial: str
    words: Words = ENGLISH
    notes: tuple[str, ...] = ()
    """Up to two lines of small print."""


@dataclass(frozen=True, slots=True)
class Placing:
    name: Name
    rank: int
    """From 1. Several may share one."""
    points: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Award:
    title: str
    names: tuple[Name, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class EveningCard:
    """The standings over several games."""

    title: str
    venue: str
    date: str
    played: str
    """How many games, in words."""
    placings: tuple[Placing, ...]
    """Best first."""
    awards: tuple[Award, ...] = ()
    words: Words = ENGLISH


@dataclass(frozen=True, slots=True)
class Poster:
    """The invitation to a night."""

    title: str
    game: str
    venue: str
    when: str
    weekday: str
    """This and the next two are for the calendar's leaf."""
    day: str
    month: str
    note: str
    season: str = ""
    """The heading of the leaders."""
    leaders: tuple[Placing, ...] = ()
    """Up to three."""
    words: Words = ENGLISH


Scene = TrackScene | StairScene | SheetScene
Subject = Scene | Card | EveningCard | Poster
"""All that can be drawn."""
