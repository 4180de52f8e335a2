import io
import tarfile
import xml.etree.ElementTree as ET

import pytest
from PIL import Image

from bridge import sounds
from bridge.games.registry import GAMES
from bridge.inworld.layout import SHEET, texture_name
from bridge.kit import contents, scripts, steps
from bridge.tables.settings import Settings
from bridge.text.wording import wording
from tests.kit import firestorm

ADDRESS = "http://192.168.1.20:8123"


@pytest.fixture(scope="module")
def kit():
    return contents.files(ADDRESS, Settings())


def test_the_archive_has_everything_ready_built(kit):
    with tarfile.open(fileobj=io.BytesIO(kit[steps.ARCHIVE])) as archive:
        linksets = [
            ET.parse(archive.extractfile(name)) for name in archive.getnames() if "objects/" in name
        ]
    assert [len(linkset.findall(".//SceneObjectPart")) for linkset in linksets] == [32, 64, 1]
    root = linksets[0].find("SceneObjectPart")
    assert (root.findtext("Description"), float(root.findtext("Scale/X"))) == (ADDRESS, 16)
    held = {name.text for name in root.iterfind("TaskInventory/*/Name")}
    pictures = {"snl-classic", "snl-deluxe", "snl-masquerade", "snl_sheet3"}
    assert held == {"SNL HUD", *pictures, *sounds.NAMES, *scripts.board()}


def test_the_import_has_a_board_and_a_hud_at_the_cost_that_the_steps_state_first(kit):
    hud, board = firestorm.read(kit[steps.IMPORT])
    assert [len(hud), len(board)] == [scripts.HUD_PRIMS, scripts.BOARD_PRIMS]
    assert (board[0].name, board[0].description, hud[0].name) == ("SNL board", ADDRESS, "SNL HUD")
    for prim in (*hud, *board):
        assert (prim.shape, prim.faces, prim.next_owner) == (firestorm.BOX, 6, 0xE000)
    held = {item.name: item for item in board[0].contents}
    assert held.keys() == {"snl-classic", SHEET, *sounds.NAMES, *scripts.board()}
    assert Image.open(io.BytesIO(held["snl-classic"].data)).format == "JPEG2000"
    assert held["snl-win"].data.startswith(b"OggS")
    paid = sum(item.kind != "lsltext" for item in held.values())
    first = contents.sections(ADDRESS, Settings())[0]
    assert first.intro.startswith(f"In Second Life this costs L${10 * paid} ")
    assert len(first.steps) <= 6


def test_each_script_is_there_once_and_as_notepad_wants_it(kit):
    texts = [data for path, data in kit.items() if path.startswith("scripts/")]
    assert all(data.count(b"\n") == data.count(b"\r\n") and data[:2] == b"//" for data in texts)
    sources = [path.read_text(encoding="utf-8") for path in scripts.FOLDER.glob("*.lsl")]
    assert sorted(data.decode().replace("\r", "") for data in texts) == sorted(sources)


def test_the_steps_name_each_script_and_the_regions_setting(kit):
    words = kit["READ ME FIRST.txt"].decode("ascii").replace(",", " ").replace(". ", " ").split()
    assert {*contents.pasted_scripts(), "snl-classic.png", "192.168.1.20:8123"} <= {
        word.rstrip(".") for word in words
    }


def test_textures_have_sizes_that_a_grid_takes(kit):
    sizes = {p: Image.open(io.BytesIO(data)).size for p, data in kit.items() if "classic" in p}
    assert sizes == {
        "textures/snl-classic.png": (1024, 1024),
        "textures/sharper/snl-classic.png": (2048, 2048),
    }


@pytest.mark.parametrize("name", ["Deluxe", "../Moon Walk!", "月"])
def test_a_venues_board_comes_first_under_the_name_that_the_board_looks_for(name):
    game = GAMES["snl"]
    settings = Settings(files={"snl": {"board": f'name = "{name}"\nstar = [5]'}})
    own = game.show.floor(settings.setup(game, {}), wording())
    assert next(iter(contents.backdrops(settings).items())) == (texture_name(own), own.scene)
