"""Drawings of both games as a viewer would show them, for the Kit page and the README.

`python -m bridge.rehearsal.pictures [FOLDER]` plays each in the simulated region, and draws it.
"""

import asyncio
import sys
from pathlib import Path
from random import Random

from PIL import Image

from board_art import Size, draw
from board_art.atlas import draw_atlas
from board_art.palette import WHITE
from board_art.text import write
from bridge.inworld.layout import SHEET
from bridge.kit import contents, scripts
from bridge.rehearsal.demo import NAMES
from bridge.rehearsal.rig import WHOLE_KIT, rehearse
from bridge.sim.players import Player, sit_on_own_token
from bridge.sim.region import Thing
from bridge.sim.viewer import Camera, HudView, WorldView
from bridge.sim.world.inventory import key_of
from bridge.tables.settings import Settings

FOLDER = Path(__file__).parent.parent / "web" / "static"
CAPTION = "A drawing of the simulated region, not a screenshot"
TOP_LEFT = 34

MOMENTS = {"snl": ("snl-ladder", 3, False), "levelup": ("snl-vote", 1, True)}
"""By game: the sound to wait for, how many times, and whether it is night."""


def whole_board(board: Thing, width: int = 1440, height: int = 1000) -> Camera:
    """From in front, where the board and its scoreboard are just in view."""
    side = board.prims[0].size[0]
    eye, target = (0, -0.95 * side, 0.58 * side), (0, 0, 0.06 * side)
    return Camera(board.in_region(eye), board.in_region(target), width, height)


async def drawings(game: str, sound: str, times: int, night: bool) -> dict[str, Image.Image]:
    """The board under the game's name, and the HUD of a player in a window 700 pixels tall."""
    settings = Settings(game=game)
    async with rehearse(settings) as rig:
        board = await rig.add_board(inventory=WHOLE_KIT)
        avatars = await rig.seat(board, *NAMES[:6])
        rig.board(board).table.next.choose_seed("drawing")
        for avatar in avatars:
            Player(avatar, Random(avatar.name), think=(6, 7))
        await rig.start(board)
        await rig.region.run(4)
        for avatar in avatars[::2]:
            sit_on_own_token(avatar, board)
        await rig.wait(lambda: avatars[0].sounds.count(sound) >= times, sound, 3600)
        hud = avatars[0].wear(scripts.hud(), scripts.HUD_PRIMS)
        hud.point = TOP_LEFT
        await rig.region.run(2)
        name, floor = next(iter(contents.backdrops(settings).items()))
        textures = {name: draw(floor, Size.TEXTURE_2048), SHEET: draw_atlas()}
        seen = WorldView(whole_board(board), [board], board.sitters).picture(textures, night)
        pictures = {game: seen.crop((0, 50, seen.width, seen.height - 50))}
        if not night:
            await rig.region.run(3)
            by_key = {key_of(name): texture for name, texture in textures.items()}
            pictures["hud"] = HudView(hud, 700).picture(by_key).crop((0, 0, 560, 380))
    for picture in pictures.values():
        write(picture, (16, picture.height - 20), CAPTION, 16, WHITE)
    return pictures


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for game, moment in MOMENTS.items():
        for name, picture in asyncio.run(drawings(game, *moment)).items():
            path = folder / f"in-world-{name}.webp"
            picture.save(path, quality=85)
            print(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
