"""The kit's files. Drawing them takes seconds, so call this off the event loop."""

import io
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from PIL import Image

import board_art
from board_art import Scene, Size
from bridge.games.registry import GAMES
from bridge.inworld.layout import THICKNESS, texture_name
from bridge.kit import scripts, steps
from bridge.kit.archive import KitObject, write_oar
from bridge.tables.settings import Settings

_DESCRIPTION_BYTES = 127


def backdrops(settings: Settings) -> dict[str, Scene]:
    """What to draw for each texture, by its in-world name. The venue's own comes first."""
    found: dict[str, Scene] = {}
    for choice in (settings, *_shipped_choices()):
        for game in GAMES.values():
            scene = game.show.backdrop(choice.setup(game, {}), settings.theme)
            if scene and (name := texture_name(scene)):
                found.setdefault(name, scene)
    return found


def _shipped_choices() -> Iterator[Settings]:
    for game in GAMES.values():
        for kind in game.files:
            for name in kind.shipped:
                yield Settings(files={game.key: {kind.name: name}})


@lru_cache(maxsize=8)
def texture(scene: Scene, size: Size = Size.TEXTURE_1024) -> bytes:
    return board_art.png(scene, size)


def pasted_scripts() -> dict[str, str]:
    """Each script once, under the name that the steps use."""
    every = scripts.board() | scripts.hud() | scripts.pose_stand()
    return {name.rstrip("-0123456789"): source for name, source in every.items()}


def files(address: str, settings: Settings) -> dict[str, bytes]:
    """By path. `address` may be empty. Raises Faults."""
    scenes = backdrops(settings)
    kit = {"READ ME FIRST.txt": _notepad(steps.as_text(address, next(iter(scenes))))}
    kit |= {f"scripts/{name}.txt": _notepad(text) for name, text in pasted_scripts().items()}
    for name, scene in scenes.items():
        kit[f"textures/{name}.png"] = texture(scene)
        kit[f"textures/sharper/{name}.png"] = texture(scene, Size.TEXTURE_2048)
    pictures = {name: Image.open(io.BytesIO(texture(scene))) for name, scene in scenes.items()}
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, steps.ARCHIVE)
        write_oar(archive, _objects(address, settings.side, pictures))
        return kit | {steps.ARCHIVE: archive.read_bytes()}


def as_zip(kit: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in kit.items():
            archive.writestr(f"snl-kit/{path}", data)
    return packed.getvalue()


def _objects(address: str, side: float, pictures: Mapping[str, Image.Image]) -> list[KitObject]:
    beside = 128 + side / 2 + 1.5
    return [
        KitObject(
            "SNL board",
            # A region would cut a longer one into a wrong address.
            address if len(address.encode()) <= _DESCRIPTION_BYTES else "",
            (128, 128, 25),
            scripts.BOARD_PRIMS,
            scripts.board(),
            pictures,
            (side, side, THICKNESS),
        ),
        KitObject("SNL HUD", "", (beside, 128, 26), scripts.HUD_PRIMS, scripts.hud()),
        KitObject(
            "SNL pose stand", "", (beside, 125, 25), 1, scripts.pose_stand(), {}, (1, 1, 0.1)
        ),
    ]


def _notepad(text: str) -> bytes:
    """No byte order mark: pasted into a script, it would not compile."""
    return text.replace("\n", "\r\n").encode()
