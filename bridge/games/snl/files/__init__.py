"""The files that a venue may bring: its board and its poses."""

from importlib.resources import files

from bridge.games.game import FileKind
from bridge.games.snl.files.board import KINDS
from bridge.games.snl.files.poses import listing


def _shipped(name: str) -> str:
    return (files(__name__) / "shipped" / f"{name}.toml").read_text(encoding="utf-8")


BOARD = FileKind(
    "board",
    "Board",
    "TOML, or a spreadsheet saved as CSV with the columns space, kind, target, label. "
    f"The kinds are {', '.join(KINDS)}. Only a ladder or a slide has a target.",
    {name: _shipped(name) for name in ("classic", "deluxe")},
)
POSES = FileKind(
    "poses",
    "Poses",
    "TOML, or a spreadsheet saved as CSV with the columns name, kind, spaces.",
    {"gentle": _shipped("poses")},
    listing,
)
