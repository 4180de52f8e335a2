"""The Game page's look, neutral names and themed nights."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from bridge.games.registry import GAMES
from bridge.inworld.layout import NEUTRAL_SHEET
from bridge.web.host.nights import MAX_NIGHTS
from tests.board_art.test_palettes import saved
from tests.web.host.hosting import add_board

GAME, BOARD = "/host/game", "/host/game/snl/board"


async def save(host, page=GAME, upload=None, **typed):
    form = (await host.get(page)).form("save")
    return await host.post(GAME, "save", form | typed, upload=upload)


async def test_a_night_is_saved_beside_the_usual_game_and_its_picture_is_named(server, host):
    await add_board(server.bridge.db, host.venue, server.bridge.clock.now())
    before = await host.settings()
    typed = {"palette": "neon", "snl.file.board": "deluxe", "snl.quick_start": "on"}
    page = await save(host, new_night=" <b>Rave ", **typed)
    settings = await host.settings()
    assert settings.model_copy(update={"nights": {}}) == before
    (night,) = settings.nights.values()
    setup = night.setup(GAMES["snl"], {})
    assert (setup.board.name, setup.options.quick_start, night.palette) == ("Deluxe", True, "neon")
    assert "<b>" not in page.raw and "Content tab of SNL board in Sandbox" in page.text
    assert "it lacks the picture snl-deluxe--neon" in (await host.get("/host/boards")).text
    picture = await host.get(re.search(r"/host/kit/[\w-]+--neon.png", page.raw)[0])
    assert max(Image.open(BytesIO(picture.data)).getpixel((2, 1020))) < 30


async def test_a_night_keeps_its_board_until_it_is_given_the_edited_one(host):
    async def stars():
        return (await host.settings()).nights["Rave"].setup(GAMES["snl"], {}).board.stars

    await host.post(BOARD, "save", text="star = [5]")
    await save(host, new_night="Rave")
    await host.post(BOARD, "save", text="star = [6]")
    await save(host, f"{GAME}?night=Rave", palette="velvet")
    settings = await host.settings()
    assert (settings.nights["Rave"].palette, settings.palette) == ("velvet", "candy")
    assert await stars() == (5,)
    await save(host, f"{GAME}?night=Rave", **{"snl.file.board": "latest"})
    assert await stars() == (6,)


async def test_a_tab_on_a_deleted_night_changes_nothing(host):
    await save(host, new_night="Rave")
    stale = (await host.get(f"{GAME}?night=Rave")).form("save")
    await host.post(GAME, "delete_night", gone="Rave")
    before = await host.settings()
    page = await host.post(GAME, "save", stale | {"palette": "neon"})
    assert "has been deleted" in page.text and await host.settings() == before
    assert not before.nights


@pytest.mark.parametrize(
    ("name", "why"),
    [("NIGHT 0", "is taken"), ("Usual", "is taken"), ("n" * 25, "24 char"), ("New", "10 nights")],
)
async def test_a_night_is_refused_with_the_cause(host, name, why):
    for number in range(MAX_NIGHTS if name == "New" else 1):
        await host.post(GAME, "save", new_night=f"Night {number}")
    before = await host.settings()
    assert why in (await save(host, new_night=name)).text
    assert await host.settings() == before


async def test_a_logo_is_kept_until_it_is_taken_off_and_a_bad_one_changes_nothing(host):
    page = await save(host, upload=saved(Image.new("RGB", (3000, 1000), "red"), "JPEG"))
    assert re.search(r"snl-classic--candy-\w{4}\.png", page.text)
    logo = (await host.settings()).logo
    assert Image.open(BytesIO(b64decode(logo))).height < 120
    for upload, why in ((b"<svg/>", "not a whole PNG"), (b"x" * 2**20 + b"x", "too large")):
        assert why in (await save(host, upload=upload, palette="neon")).text
    await save(host, upload=b"")
    assert ((await host.settings()).logo, (await host.settings()).palette) == (logo, "candy")
    await save(host, no_logo="on")
    assert not (await host.settings()).logo


async def test_one_click_gives_every_night_neutral_names_and_the_kit_their_sheet(host):
    await save(host, new_night="Rave", **{"levelup.title": "Club Stairs"})
    await host.post(GAME, "neutral", (await host.get("/host/kit")).form("neutral"))
    night = (await host.settings()).nights["Rave"]
    titles = [night.look(game).title for game in GAMES.values()]
    assert titles == ["Slides & Ladders", "Club Stairs"]
    assert f"Save {NEUTRAL_SHEET}.png" in (await host.get("/host/kit")).text
