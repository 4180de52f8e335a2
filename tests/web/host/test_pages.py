import asyncio
import io
import re
import zipfile

import pytest

from bridge.games.registry import GAMES
from bridge.games.textfile import MAX_BYTES
from bridge.store import boards, games, posts, tickets, venues
from bridge.tables.settings import Settings
from bridge.web.host.fields import GROUPS
from tests.publish.sites import SECRET
from tests.web.host.hosting import add_board

SNL = GAMES["snl"]
EDITOR = "/host/game/snl/board"
OWN = 'name = "Moon Walk"\nstar = [5]\n'


def pairing_link(reply):
    return re.search(r'id="pairing" value="(.*?)"', reply.text)[1]


async def test_a_private_address_is_warned_of_until_a_public_one_is_given(server, host):
    reply = await host.post("/host", "pair")
    assert pairing_link(reply).startswith(f"{server.url}/pair/")
    assert "won't work in Second Life" in reply.text
    reply = await host.post("/host", "address", address="not an address")
    assert (reply.status, 'value="not an address"' in reply.text) == (422, True)
    await host.post("/host", "address", address=" Games.Example.com/ ")
    reply = await host.post("/host", "pair")
    base, code = pairing_link(reply).split("/pair/")
    assert base == "https://games.example.com"
    assert "Second Life can't" not in reply.text
    await host.get(f"/pair/{code}")
    ticket = await tickets.find(server.bridge.db, "pair", code, server.bridge.clock.now())
    assert ticket[:2] == (host.venue, "")


async def test_the_address_is_the_venues_not_the_browsers(server, host, browser_for):
    await host.post("/host", "address", address="games.example.com")
    phone = browser_for(server, host.venue)
    await phone.log_in()
    assert pairing_link(await phone.post("/host", "pair")).startswith("https://games.example.com/")
    await phone.post("/host", "address", address="")
    assert pairing_link(await host.post("/host", "pair")).startswith(server.url)


async def test_poses_and_cards_have_previews_of_their_own(host):
    sheet = b"Name;Kind;Spaces\r\n<Lift>;Acrobatic;29-30\r\nWaltz;dance;\r\n"
    reply = await host.post("/host/game/snl/poses", "check", upload=sheet)
    assert re.findall("<td>(.*?)</td>", reply.raw) == [
        *("&lt;Lift&gt;", "acrobatic", "on 29, 30, to those who opt in"),
        *("Waltz", "dance", "anywhere"),
    ]
    names = [f"Guest {number}" for number in range(13)]
    reply = await host.post("/host/game/levelup/cards", "check", text=f"characters = {names}")
    assert re.search(f'<img src="data:image/png[^>]*To place: {", ".join(names)}', reply.text)
    assert "from the kit" not in reply.text


async def test_boards_show_their_state_and_unpair(server, host):
    db, now = server.bridge.db, server.bridge.clock.now()
    board = await add_board(db, host.venue, now, name="<i>Board", links=[2, 3])
    reply = await host.get("/host/boards")
    assert all(part in reply.text for part in (">Connected<", "lacks 29 prims", f"/t/{board}"))
    assert "<i>" not in reply.raw
    assert pairing_link(await host.post("/host", "pair")).startswith("https://games.example.com/")
    server.bridge.clock.time += 600
    assert "silent for 10 minutes" in (await host.get("/host")).text
    await host.post("/host", "unpair", board=board)
    assert await boards.of_venue(db, host.venue) == []


async def test_every_option_and_file_of_every_game_is_offered(host):
    page = (await host.get("/host/game")).text
    for game in GAMES.values():
        assert all(f'name="{game.key}.{option.name}"' in page for option in game.options)
        for kind in game.files:
            assert (await host.get(f"/host/game/{game.key}/{kind.name}")).status == 200
    assert (await host.get("/host/game/snl/cards")).status == 404


async def test_each_save_of_the_game_page_is_a_new_edition(host):
    steps = [
        ({"theme": "classic", "snl.file.board": "deluxe", "snl.turn_seconds": "15"}, 1),
        ({"snl.turn_seconds": " 40 ", "snl.quick_start": "on"}, 2),
        ({"game": "levelup"}, 3),
        ({"game": "snl", "snl.turn_seconds": "2"}, 3),
    ]
    for fields, edition in steps:
        reply = await host.post("/host/game", "save", fields)
        assert (await host.settings()).edition == edition
    assert "“Seconds to roll” takes 3 to 600" in reply.text
    assert 'value="2"' in reply.text
    settings = await host.settings()
    assert (settings.game, settings.theme) == ("levelup", "classic")
    assert settings.options["snl"] == {"turn_seconds": 40, "quick_start": True}
    assert settings.files["snl"]["board"] == "deluxe"


async def test_saves_at_the_same_moment_all_count_and_reach_the_tables(server, host):
    await asyncio.gather(
        host.post("/host/game", "save", theme="classic"),
        host.post("/host/people", "runners", runners="ann"),
        host.post("/host/more", "save", name="Moon Bar", channel="2147483646", pages="off"),
    )
    live = await server.bridge.switchboard.tables.venue(host.venue)
    saved = live.settings
    assert (live.name, live.revision) == ("Moon Bar", 3)
    assert (saved.theme, saved.runners, saved.pages) == ("classic", ["ann"], False)
    assert saved.channel == 2147483646


def test_every_setting_has_a_place():
    elsewhere = {"edition", "address", "game", "options", "files", "theme", "runners"}
    elsewhere |= {"animations", "palette", "logo", "titles", "neutral"}
    elsewhere |= {"nights", "schedule"}
    offered = {field.name for group in GROUPS.values() for field in group}
    assert offered | elsewhere == set(Settings.model_fields)


@pytest.mark.parametrize("fields", [{"side": "21"}, {"channel": "0"}, {"dice": "x"}, {"name": " "}])
async def test_a_bad_setting_changes_nothing(host, fields):
    before = await host.row()
    assert (await host.post("/host/more", "save", fields, pages="off")).status == 422
    assert await host.row() == before


async def test_every_fault_has_its_line_and_the_text_stays(host):
    text = '\nname = "</textarea>"\n[ladders]\n30 = 10\n[slides]\n5 = 50\n'
    reply = await host.post(EDITOR, "save", text=text.replace("\n", "\r\n"))
    assert reply.status == 422
    assert re.findall(r"Line (\d+)", reply.text) == ["4", "6"]
    assert f">\n{text}</textarea>" in reply.text
    assert reply.raw.count("</textarea>") == 1
    assert (await host.settings()).files == {}


async def test_a_spreadsheet_is_previewed_and_then_saved(host):
    sheet = "Space;Kind;Target\r\n4;Ladder;25\r\n".encode("utf-16")
    reply = await host.post(EDITOR, "check", text="old", upload=sheet)
    assert "4;Ladder;25" in reply.text
    assert "data:image/png" in reply.text
    assert (await host.settings()).files == {}
    reply = await host.post(EDITOR, "save", text="old", upload=sheet)
    assert "needs the new picture" in reply.text
    assert (await host.settings()).setup(SNL, {}).board.targets == {4: 25}


@pytest.mark.parametrize(
    ("upload", "why"),
    [(b"#" * (MAX_BYTES + 1), "over 1 MB"), (b"PK\x03\x04", "workbook")],
    ids=["big", "workbook"],
)
async def test_an_unreadable_upload_keeps_what_was_typed(host, upload, why):
    reply = await host.post(EDITOR, "save", text=OWN, upload=io.BytesIO(upload))
    assert (reply.status, why in reply.text, OWN in reply.text) == (422, True, True)


async def test_typed_text_outlives_a_stale_form_and_a_limit(host):
    stale = await host.post(EDITOR, "save", text=OWN, csrf="old")
    replies = [await host.post(EDITOR, "check", text=f"{OWN}[") for _ in range(31)]
    assert [reply.status for reply in (stale, *replies[-2:])] == [403, 422, 429]
    assert all(OWN in reply.text for reply in (stale, *replies))


async def test_a_huge_form_is_refused_before_it_is_sent(server, host):
    reader, writer = await asyncio.open_connection(*server.url.removeprefix("http://").split(":"))
    cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in host.session.cookie_jar)
    head = f"POST {EDITOR} HTTP/1.1\r\nHost: x\r\nCookie: {cookies}\r\nContent-Length: 9999999"
    writer.write(f"{head}\r\n\r\n".encode())
    assert b" 413 " in await asyncio.wait_for(reader.readline(), 10)
    writer.close()


async def test_a_shipped_file_is_kept_by_name_and_the_own_one_is_not_lost(host):
    await host.post(EDITOR, "save", text=OWN)
    await host.post(EDITOR, "save", text=SNL.files[0].shipped["deluxe"].replace("\n", "\r\n"))
    assert (await host.settings()).files["snl"]["board"] == "deluxe"
    await host.post("/host/game", "save", {"snl.file.board": "own"})
    assert (await host.settings()).files["snl"]["board"] == OWN


async def test_the_kit_has_the_address_and_the_venues_own_picture(host):
    await host.post(EDITOR, "save", text=OWN)
    await host.post("/host", "address", address="https://games.example.com")
    kit = zipfile.ZipFile(io.BytesIO((await host.get("/host/kit.zip")).data))
    assert b"https://games.example.com/host" in kit.read("snl-kit/READ ME FIRST.txt")
    shown = await host.get("/host/kit")
    page, name = shown.text, re.search(r"/host/kit/(snl-moon-walk_\w{4}\.png)", shown.raw)[1]
    assert kit.read(f"snl-kit/textures/{name}") == (await host.get(f"/host/kit/{name}")).data
    scripts = {name.split("/")[-1][:-4] for name in kit.namelist() if "/scripts/" in name}
    assert set(re.findall(r'data-copy="(.*?)"', page)) == scripts


async def test_gamerunners_are_read_as_people_write_them(host):
    typed = "Ann Smith\r\n\r\nann.smith, ✿Bo✿ (bo77)\nCy.Vale @grid.example.com:8002"
    await host.post("/host/people", "runners", runners=typed)
    names = ["Ann Smith", "bo77", "Cy.Vale @grid.example.com:8002"]
    assert (await host.settings()).runners == names
    reply = await host.post("/host/people", "runners", runners="ann\n✿Bo✿")
    assert (reply.status, "ann\n✿Bo✿</textarea>" in reply.text) == (422, True)
    assert (await host.settings()).runners == names


async def test_lifting_a_ban_and_removing_a_name(server, host):
    db, venue = server.bridge.db, host.venue
    await db.commit(
        [
            venues.enrol(venue, "a", "Ann Banned"),
            venues.set_banned(venue, "a", True),
            *games.put_seat(games.SeatRow("g", "1", venue, "b", "Bo", "bo.vale", 0, None)),
        ]
    )
    await host.post("/host/people", "lift", avatar="a")
    assert [member.banned for member in await venues.members(db, venue)] == [0]
    found = (await host.post("/host/people", "find", find="Bo Vale")).text
    assert ("bo.vale" in found, "Ann Banned" in found) == (True, False)
    assert "bo.vale" not in (await host.post("/host/people", "forget", avatar="b")).text
    assert [seat.name for seat in await games.seats(db, "g")] == [""]


@pytest.mark.parametrize("typed", ["Zara Moon", "elise", "zara.k", "Stella (zara.k)"])
async def test_a_person_is_found_by_every_name_that_they_have_played_under(server, host, typed):
    seats = [("a", "ღ Zara Moon ღ", "zara.k"), ("a", "Élise", "zara.k"), ("b", "Bo", "bo.vale")]
    await server.bridge.db.commit(
        [
            step
            for number, seat in enumerate(seats)
            for step in games.put_seat(games.SeatRow(f"g{number}", "1", host.venue, *seat, 0, None))
        ]
    )
    found = (await host.post("/host/people", "find", find=typed)).text
    assert found.count("Remove name<") == 1
    assert "ღ Zara Moon ღ" in found and "Élise" in found


async def test_a_site_from_adding_to_removal_and_its_key_never_shown(server, host, site):
    db, path = server.bridge.db, "/host/posting"

    async def live_sites():
        return (await server.bridge.switchboard.tables.venue(host.venue)).sites

    replies = [await host.post(path, "add", site.discourse(), kind="discourse", username="a b")]
    assert site.discourse()["address"] in replies[0].text
    replies.append(await host.post(path, "add", site.discord(), kind="discord", automatic="on"))
    [added] = await posts.list_sites(db, host.venue)
    assert (added.automatic, await live_sites()) == (True, 1)
    site.answer(404)
    for do, words, sites in [
        ("test", "no longer accepts this webhook", 0),
        ("test", "The test arrived", 1),
        ("automatic", "Post every win</button>", 1),
        ("remove", "removed", 0),
    ]:
        replies.append(await host.post(path, do, site=added.id))
        assert (words in replies[-1].text, await live_sites()) == (True, sites), do
    assert len(site.calls) == 2
    assert not any(SECRET in reply.text for reply in replies)
