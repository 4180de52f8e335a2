"""Pictures of table games, drawn by Pillow from plain descriptions."""

from board_art.alt import alt_text
from board_art.heat import heat_map
from board_art.page import Size
from board_art.render import draw, png, recap
from board_art.scenes import (
    Award,
    Card,
    Character,
    EveningCard,
    Figure,
    Move,
    Name,
    Placing,
    Poster,
    Scene,
    Score,
    SheetScene,
    SpaceKind,
    StairScene,
    Step,
    Subject,
    Token,
    Track,
    TrackScene,
)
from board_art.words import Plural, Words

__all__ = [
    "Award",
    "Card",
    "Character",
    "EveningCard",
    "Figure",
    "Move",
    "Name",
    "Placing",
    "Plural",
    "Poster",
    "Scene",
    "Score",
    "SheetScene",
    "Size",
    "SpaceKind",
    "StairScene",
    "Step",
    "Subject",
    "Token",
    "Track",
    "TrackScene",
    "Words",
    "alt_text",
    "draw",
    "heat_map",
    "png",
    "recap",
]
