"""A venue's own files: nothing is lost, and nothing is left out in silence."""

import re
import threading

import pytest

from bridge.games.registry import GAMES
from bridge.games.snl.files import board
from bridge.games.snl.rules.setup import ListedPose
from bridge.games.textfile import loaded
from bridge.store import file_versions
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue, read_venue
from bridge.web.host import files
from tests.games.workbooks import ods, xlsx

SNL = GAMES["snl"]
BOARD, POSES = "/host/game/snl/board", "/host/game/snl/poses"
OWN = 'name = "Moon Walk"\nstar = [5]\n'
SHEET = "from,to,label\n4,25,Łąka\n"


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    async def picture(app, scene):
        return b""

    monkeypatch.setattr(files, "picture", picture)


async def in_use(host, kind="board"):
    return (await host.settings()).file_texts(SNL)[kind]


async def test_starting_again_destroys_nothing(host):
    await host.post(BOARD, "save", text=SHEET)
    assert (await host.get(f"{BOARD}/download")).data == SHEET.encode("utf-8-sig")
    form = (await host.get(f"{BOARD}?from=deluxe")).form("save")
    await host.post(BOARD, "save", form)
    form = (await host.get(BOARD)).form("save")
    assert form["text"].split() == (await in_use(host)).split() and "Deluxe" in form["text"]
    assert (await host.get(f"{BOARD}?from=own")).form("save")["text"].split() == SHEET.split()
    saved = await host.post(BOARD, "save", form | {"text": form["text"].replace("Deluxe", "Ours")})
    assert "under Earlier versions" in saved.text and "Ours" in await in_use(host)
    page = await host.get(BOARD)
    [earlier] = re.findall(r'href="(\?from=[0-9a-f]{24})"', page.raw)
    assert "2 lines" in page.text
    assert (await host.get(f"{BOARD}/download{earlier}")).data == SHEET.encode("utf-8-sig")
    await host.post(BOARD, "save", (await host.get(BOARD + earlier)).form("save"))
    assert await in_use(host) == SHEET


async def test_choosing_another_board_says_once_that_it_needs_its_picture(host):
    for is_news in (True, False):
        reply = await host.post("/host/game", "save", {"snl.file.board": "deluxe"})
        assert ("needs the new picture snl-deluxe.png" in reply.text) == is_news


async def test_another_venues_versions_are_out_of_reach(server, host):
    await server.bridge.db.commit(file_versions.keep("other", "snl.board", OWN, 0))
    kept = await file_versions.of_file(server.bridge.db, "other", "snl.board")
    for path in (BOARD, f"{BOARD}/download"):
        assert (await host.get(path, params={"from": kept[0].id})).status == 404


@pytest.mark.parametrize("upload", [b"", b"\xef\xbb\xbf\r\n"])
async def test_an_empty_upload_leaves_the_editor_alone(host, upload):
    reply = await host.post(BOARD, "save", text=OWN, upload=upload)
    assert (reply.status, "is empty" in reply.text, OWN in reply.text) == (422, True, True)


async def test_a_stale_editor_asks_before_it_replaces_a_co_hosts_board(host):
    stale = (await host.get(BOARD)).form("save")
    await host.post(BOARD, "save", text=OWN)
    await host.post(BOARD, "save", stale)
    warned = await host.post(BOARD, "save", stale, upload=SHEET.encode())
    assert (warned.status, await in_use(host)) == (422, OWN)
    await host.post(BOARD, "save", warned.form("save"))
    assert await in_use(host) == SHEET


async def test_warnings_are_shown_on_a_check_and_on_a_save(host):
    sheet = xlsx(Ours=[["Pose", "Type", "Notes"], ["Беседка", "acrobatic", "x"]], Old=[["x"]])
    for do in ("check", "save"):
        reply = await host.post(POSES, do, upload=sheet)
        for words in ('only the sheet "Ours"', 'the column "Notes"', "a pull finds nobody"):
            assert words in reply.text, do
    assert "Беседка" in await in_use(host, "poses")


@pytest.mark.parametrize("save", [xlsx, ods])
async def test_a_workbook_is_saved_as_its_text(host, save):
    await host.post(BOARD, "save", upload=save(Ours=[["from", "to", "label"], [4, 25, "Łąka"]]))
    assert await in_use(host) == SHEET


async def test_the_host_is_asked_for_the_kinds_of_a_notecards_poses(host):
    card = b"POSE Sit|sit\nMENU Dances\nSYNC Waltz|waltz\nMENU <Lifts>\nSYNC Lift|lift\n"
    asked = await host.post(POSES, "save", upload=card)
    assert (asked.status, (await host.settings()).files) == (422, {})
    await host.post(POSES, "save", asked.form("save") | {"sort.": "none", "sort.Dances": "dance"})
    poses = (await host.settings()).setup(SNL, {}).poses
    assert poses == (ListedPose("Waltz", "dance"), ListedPose("Lift", "unsorted"))


async def test_a_notecards_faults_outlast_the_giving_of_kinds_unless_their_menu_is_left_out(host):
    card = "SYNC Waltz|waltz\nMENU Hugs\nSYNC Hug  01|hug\n"
    refused = await host.post(POSES, "save", text=card, **{"sort.": "dance", "sort.Hugs": "cuddle"})
    assert (refused.status, (await host.settings()).files) == (422, {})
    assert "double space" in refused.text and 'value="cuddle" selected' in refused.text
    await host.post(POSES, "save", text=card, **{"sort.": "dance", "sort.Hugs": "none"})
    assert (await host.settings()).setup(SNL, {}).poses == (ListedPose("Waltz", "dance"),)


async def test_a_stored_file_is_read_once_and_off_the_loop(server, monkeypatch):
    threads, read = [], board.read_toml_or_sheet

    def noted(*args):
        threads.append(threading.current_thread())
        return read(*args)

    monkeypatch.setattr(board, "read_toml_or_sheet", noted)
    db, settings = server.bridge.db, Settings(files={"snl": {"board": "star = [7] # never read"}})
    venue = await read_venue(db, await create_venue(db, "Bar", 0, settings))
    loaded._LATEST.clear()
    for seconds in (20, 21):
        assert venue.settings.setup(SNL, {"turn_seconds": seconds}).board.stars == (7,)
    assert await read_venue(db, venue.id) == venue
    assert len(threads) == 1 and threads[0] is not threading.current_thread()
