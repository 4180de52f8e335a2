"""The LSL scripts, by the names that they go under in-world."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the scripts inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "lsl" if (_PACKAGE / "lsl").is_dir() else _PACKAGE.parent / "lsl"

BOARD_PRIMS = 32
HUD_PRIMS = 64
DIALOG_COPIES = 3


def _read(name: str) -> str:
    return (FOLDER / f"{name}.lsl").read_text(encoding="utf-8")


def board() -> dict[str, str]:
    names = ("link", "ears", "people", "show", "pieces", "poses", "setup")
    single = {f"snl-{n}": _read(n) for n in names}
    dialog = _read("dialog")
    return single | {f"snl-dialog-{copy + 1}": dialog for copy in range(DIALOG_COPIES)}


def hud() -> dict[str, str]:
    return {"snl-hud": _read("hud")}


def builder() -> dict[str, str]:
    return {"snl-build": _read("build")}


def pose_stand() -> dict[str, str]:
    return {"snl-pose-stand": _read("pose_stand")}
