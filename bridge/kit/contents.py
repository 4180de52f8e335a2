"""The kit's files. Drawing them takes seconds."""

import io
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image

from board_art import Scene, Size, draw, png
from board_art.atlas import draw_atlas
from bridge import sounds
from bridge.games.registry import GAMES
from bridge.inworld.layout import THICKNESS, sheet_name, texture_name
from bridge.kit import scripts, steps
from bridge.kit.archive import KitObject, write_oar
from bridge.kit.oxp import oxp
from bridge.tables.settings import Night, Settings
from bridge.text.pictures import worded
from bridge.text.wording import DEFAULT_THEME

_DESCRIPTION_BYTES = 127
_IMPORT_HEIGHT = 2.8
"""Above the ground, where Firestorm starts: 2 m over an avatar's middle."""


def backdrops(settings: Settings, *, spares: bool = True) -> dict[str, Scene]:
    """What to draw for each texture, by its in-world name. The venue's own comes first.

    The spares are the shipped boards that it does not play.
    """
    found: dict[str, Scene] = {}
    own = settings, *settings.nights.values()
    # Outside an Adult region, a board plays in the default theme.
    mild = (night.model_copy(update={"theme": DEFAULT_THEME}) for night in own)
    for night in (*own, *mild, *(_shipped_choices(settings) if spares else ())):
        say = night.words(settings.language)
        for game in GAMES.values():
            if floor := night.floor(game, settings.language):
                found.setdefault(texture_name(floor), worded(floor.scene, say))
    return found


def _shipped_choices(usual: Night) -> Iterator[Night]:
    for game in GAMES.values():
        for kind in game.files:
            for name in kind.shipped:
                yield usual.model_copy(update={"files": {game.key: {kind.name: name}}})


def pasted_scripts() -> dict[str, str]:
    """Each script once, under the name that the steps use."""
    every = scripts.builder() | scripts.board() | scripts.hud() | scripts.pose_stand()
    return {name.rstrip("-0123456789"): source for name, source in every.items()}


@cache
def sheet_png(neutral: bool = False) -> bytes:
    return _png(draw_atlas(neutral=neutral))


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def sections(address: str, settings: Settings) -> list[steps.Section]:
    played = list(backdrops(settings, spares=False))
    return steps.sections(address, played, settings.side, sheet_name(neutral=settings.neutral))


def import_file(address: str, settings: Settings) -> bytes:
    """It has only the pictures that the venue plays with, since each costs money to upload."""
    scenes = backdrops(settings, spares=False)
    pictures = {name: draw(scene, Size.TEXTURE_1024) for name, scene in scenes.items()}
    sheet = Image.open(io.BytesIO(sheet_png(settings.neutral)))
    pictures[sheet_name(neutral=settings.neutral)] = sheet
    board, hud, _ = objects(address, settings.side, pictures)
    # At its full size the board would appear around the avatar. It grows when it is paired.
    small = replace(board, position=(0, 0, 0), root_size=hud.root_size)
    return oxp([replace(hud, position=(0, 0, _IMPORT_HEIGHT)), small])


def files(address: str, settings: Settings) -> dict[str, bytes]:
    """By path. `address` may be empty. Raises Faults."""
    scenes = backdrops(settings)
    kit = {"READ ME FIRST.txt": _notepad(steps.as_text(address, sections(address, settings)))}
    kit[steps.IMPORT] = import_file(address, settings)
    kit |= {f"scripts/{name}.txt": _notepad(text) for name, text in pasted_scripts().items()}
    pictures = {name: draw(scene, Size.TEXTURE_1024) for name, scene in scenes.items()}
    for name, scene in scenes.items():
        kit[f"textures/{name}.png"] = _png(pictures[name])
        kit[f"textures/sharper/{name}.png"] = png(scene, Size.TEXTURE_2048)
    sheet = sheet_name(neutral=settings.neutral)
    pictures[sheet] = Image.open(io.BytesIO(sheet_png(settings.neutral)))
    kit[f"textures/{sheet}.png"] = sheet_png(settings.neutral)
    kit |= {f"sounds/{name}.wav": sounds.wav(name) for name in sounds.NAMES}
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, steps.ARCHIVE)
        write_oar(archive, objects(address, settings.side, pictures))
        return kit | {steps.ARCHIVE: archive.read_bytes()}


def objects(address: str, side: float, pictures: Mapping[str, Image.Image]) -> list[KitObject]:
    beside = 128 + side / 2 + 1.5
    hud = KitObject("SNL HUD", "", (beside, 128, 26), scripts.HUD_PRIMS, scripts.hud())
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
            sounds={name: sounds.ogg(name) for name in sounds.NAMES},
            objects=[hud],
        ),
        hud,
        KitObject(
            "SNL pose stand", "", (beside, 125, 25), 1, scripts.pose_stand(), {}, (1, 1, 0.1)
        ),
    ]


def _notepad(text: str) -> bytes:
    """No byte order mark: pasted into a script, it would not compile."""
    return text.replace("\n", "\r\n").encode()
