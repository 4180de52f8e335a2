"""The LSL scripts, by the names that they go under in-world."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the scripts inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "lsl" if (_PACKAGE / "lsl").is_dir() else _PACKAGE.parent / "lsl"

BOARD_PRIMS = 32
HUD_PRIMS = 64
DIALOG_COPIES = 3


def _read(folder: Path, name: str) -> str:
    return (folder / f"{name}.lsl").read_text(encoding="utf-8")


def board(folder: Path = FOLDER) -> dict[str, str]:
    names = ("link", "ears", "people", "show", "pieces", "setup")
    # An earlier release's folder has fewer.
    single = {f"snl-{n}": _read(folder, n) for n in names if (folder / f"{n}.lsl").exists()}
    dialog = _read(folder, "dialog")
    return single | {f"snl-dialog-{copy + 1}": dialog for copy in range(DIALOG_COPIES)}


def hud(folder: Path = FOLDER) -> dict[str, str]:
    return {"snl-hud": _read(folder, "hud")}


def builder(folder: Path = FOLDER) -> dict[str, str]:
    return {"snl-build": _read(folder, "build")}


def pose_stand(folder: Path = FOLDER) -> dict[str, str]:
    return {"snl-pose-stand": _read(folder, "pose_stand")}
