"""The files that a venue may bring: its board and its poses."""

from importlib.resources import files

from bridge.games.game import FileKind


def _shipped(name: str) -> str:
    return (files(__name__) / "shipped" / f"{name}.toml").read_text(encoding="utf-8")


BOARD = FileKind(
    "board",
    "Board",
    "TOML, or a spreadsheet saved as CSV with the columns space, kind, target, label.",
    {name: _shipped(name) for name in ("classic", "deluxe")},
)
POSES = FileKind(
    "poses",
    "Poses",
    "TOML, or a spreadsheet saved as CSV with the columns name, kind, spaces.",
    {"gentle": _shipped("poses")},
)
