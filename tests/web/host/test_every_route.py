"""What holds for each page and each button, those added later too."""

import pytest

from bridge.kit import zipped
from bridge.store import games, move_log, posts, venues
from bridge.store.database import Statement
from bridge.store.transfer import layout, venue_filter
from bridge.tables.records import MatchState, dump
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.tables.venue import create_venue
from bridge.web.host import PAGES
from tests.store.rows import whole_venue
from tests.web.host.hosting import add_board

SHOWN = [
    page.path.format(
        game="snl", kind="poses", name="snl-win" if "wav" in page.path else "snl-classic"
    )
    for page in PAGES
]
BUTTONS = [(path, do) for path, page in zip(SHOWN, PAGES, strict=True) for do in page.actions]


async def rows_of(db, venue):
    return {
        table: await db.fetch(f"SELECT * FROM {table} {venue_filter(table, columns)}", venue)
        for table, columns in layout().items()
    }


async def furnish(server, venue, site):
    """Give a venue one of everything, and return form fields that name them."""
    db, now = server.bridge.db, server.bridge.clock.now()
    board = await add_board(db, venue, now, region="Hidden Isle")
    snapshot = dump(Snapshot("o", sitting=MatchState("g", {})))
    await db.commit(
        [
            *(venues.enrol(venue, "avatar", "Hidden Ann"), venues.add_tokens(venue, "avatar", 1)),
            venues.set_banned(venue, "avatar", True),
            *games.put_seat(games.SeatRow("g", "1", venue, "avatar", "Hidden Ann", "", 0, None)),
            move_log.add("g", move_log.MoveRow(1, "{}", "{}")),
            Statement("UPDATE boards SET snapshot = ? WHERE id = ?", (snapshot, board)),
            games.create(games.GameRow("g", venue, board, "snl", now, None, "{}")),
        ]
    )
    hook = f'{{"webhook": "{site.discord()["webhook"]}"}}'
    added = await posts.add_site(db, venue, "discord", "Hidden site", hook, automatic=True)
    await db.commit(posts.note_health(added, "Hidden trouble", dead=True))
    return {"board": board, "site": added, "avatar": "avatar", "venue": venue}


async def test_nothing_opens_without_a_login(guest):
    for path in SHOWN:
        for method in ("GET", "POST"):
            reply = await guest.ask(method, path)
            assert (reply.status, "not logged in" in reply.text) == (403, True), path


async def test_no_button_works_without_its_own_token(server, host, browser_for):
    other = browser_for(server, host.venue)
    await other.log_in()
    before = await rows_of(server.bridge.db, host.venue)
    forgeries = [
        ("", {}),
        ("é", {}),
        (other.csrf, {}),
        (host.csrf, {"Sec-Fetch-Site": "cross-site"}),
    ]
    for path, do in BUTTONS:
        for csrf, headers in forgeries:
            reply = await host.ask("POST", path, data={"do": do, "csrf": csrf}, headers=headers)
            assert reply.status == 403, (path, do)
    assert await rows_of(server.bridge.db, host.venue) == before


async def test_one_venue_never_sees_or_changes_another(server, host, site, monkeypatch):
    async def what_the_kit_is_made_from(address, settings):
        return f"{address} {settings!r}".encode()

    monkeypatch.setattr(zipped, "make", what_the_kit_is_made_from)
    db = server.bridge.db
    theirs = await create_venue(db, "Hidden Club", 0, Settings(runners=["hidden.runner"]))
    fields = await furnish(server, theirs, site)
    await host.post("/host/posting", "add", site.discord(2), kind="discord")
    before = await rows_of(db, theirs)
    replies = [await host.get(path, params=fields) for path in SHOWN]
    assert {reply.status for reply in replies} == {200}
    assert {reply.response.headers["Cache-Control"] for reply in replies} == {"no-store"}
    for path, do in BUTTONS:
        if (await host.get("/host/boards")).status != 200:
            await host.log_in()
        replies.append(await host.post(path, do, fields))
        assert replies[-1].status in (200, 422) or do.startswith("logout"), (path, do)
    hidden = ("Hidden", "hidden.runner", fields["board"], fields["site"], theirs)
    assert not [word for word in hidden for reply in replies if word in reply.raw]
    assert await rows_of(db, theirs) == before
    assert not await posts.recent_posts(db, host.venue)
    assert not site.calls


@pytest.mark.parametrize("junk", ["", "\0", "²", "-1", "<b>x</b>" * 300, "http://[", "9" * 5000])
async def test_junk_is_never_an_error_nor_markup(host, junk):
    names = "address board avatar site kind find runners text name game theme side channel webhook"
    for path, do in BUTTONS:
        if not do.startswith("logout"):
            reply = await host.post(path, do, dict.fromkeys(names.split(), junk))
            assert reply.status in (200, 422), (path, do)
            assert "<b>" not in reply.raw


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("multipart/form-data", b"x"),
        ("multipart/form-data; boundary=b", b"--b\r\nbroken"),
        ("multipart/form-data; boundary=b", b"--b\r\n\r\nno name\r\n--b--\r\n"),
        ("application/x-www-form-urlencoded", b"\xff=\xfe"),
        ("application/x-www-form-urlencoded; charset=none", b"a=b"),
    ],
)
async def test_a_broken_form_is_refused(host, kind, body):
    reply = await host.ask("POST", "/host/more", data=body, headers={"Content-Type": kind})
    assert reply.status in (400, 403)


async def test_deleting_a_venue_leaves_nothing_of_it_and_all_of_another(server, host, site):
    db = server.bridge.db
    theirs = await create_venue(db, "Hidden Club", 0)
    await db.commit([*whole_venue("spare"), Statement("DELETE FROM closing")])
    await furnish(server, host.venue, site)
    await db.commit(
        [
            Statement("UPDATE tickets SET expires = 9e9"),  # Any venue's act sweeps expired ones.
            Statement(
                "UPDATE boards SET snapshot = ? WHERE venue = ?", (dump(Snapshot("o")), host.venue)
            ),
        ]
    )
    others = [await rows_of(db, venue) for venue in (theirs, "spare")]
    mine = await rows_of(db, host.venue)
    assert (await host.post("/host/more", "delete", sure="The")).status == 422
    assert await rows_of(db, host.venue) == mine
    assert "is deleted" in (await host.post("/host/more", "delete", sure="the  lounge")).text
    assert not any((await rows_of(db, host.venue)).values())
    assert not await move_log.read(db, "g")
    assert [await rows_of(db, venue) for venue in (theirs, "spare")] == others
