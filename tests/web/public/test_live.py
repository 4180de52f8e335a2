import asyncio
import io
import re
from html import unescape

import pytest
from PIL import Image

from bridge.store.database import StoreError
from bridge.tables.dice import seal
from bridge.web.context import Config
from bridge.web.public import limiter, live, table
from tests.web.public.club import NAMES, next_event, opened

ONE, TWO, THREE = (f"https://{name}.example.com" for name in ("one", "two", "three"))
PROXIED = Config(behind_proxy=True)


def caller(address):
    return {"X-Forwarded-For": address}


def og(page, name):
    return unescape(re.search(f'property="og:{name}" content="([^"]*)"', page)[1])


async def test_a_lobby_shows_the_empty_board_and_who_has_joined(game, drawn):
    async with opened(game=game) as club:
        await club.join("Annabel")
        await club.join("Bobbie", unnamed=True)
        state = await club.state()
        assert (state["status"], state["party"]) == ("waiting", ["Annabel", "A guest"])
        assert "Annabel" in await club.text(club.t)
        await club.get(state["picture"]["url"])
        assert "Fizzbot" not in repr(drawn)
        await club.get(f"{club.t}/winner.png", 404)


async def test_state_tells_the_question_its_clock_and_the_seals(game):
    async with opened(game=game) as club:
        await club.join(*NAMES)
        promised = (await club.state())["dice"]["next_seal"]
        await club.say(club.owner, "gr start")
        state, play = await club.state(), club.table.match
        assert state["dice"] == {
            "seal": promised,
            "unchecked": "",
            "next_seal": seal(club.table.next.seed),
        }
        assert promised == seal(play.record.seed)
        assert sorted(player["name"] for player in state["players"]) == list(NAMES)
        assert [who["seat"] for who in state["question"]["who"]] == list(play.question.seats)
        assert ("Round 1 of 3" in await club.text(club.t)) is (game == "levelup")
        assert state["subtitle"] == {"snl": "", "levelup": "Round 1 of 3"}[game]
        assert state["pieces"] and state["recent"]
        club.bridge.clock.time += 7
        left = (await club.state())["question"]["seconds_left"]
        assert left == play.question.seconds - 7


async def test_real_pictures_have_their_sizes_and_etags():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        for name, pixels in {
            "board.webp": (1170, 1170),
            "board.png?size=texture1024": (1024, 1024),
            "board.png?size=preview": (1200, 630),
        }.items():
            reply = await club.get(f"{club.t}/{name}")
            image = Image.open(io.BytesIO(reply.body))
            assert (image.size, image.get_format_mimetype()) == (pixels, reply.content_type)
        known = {"If-None-Match": reply.headers["ETag"]}
        await club.get(f"{club.t}/{name}", 304, **known)
        await club.play(1)
        assert (await club.get(f"{club.t}/{name}", **known)).body != reply.body


async def test_a_page_has_strict_headers_and_links_only_to_the_bridge():
    async with opened() as club:
        reply = await club.get(club.t)
        assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        assert "noindex" in reply.headers["X-Robots-Tag"]
        links = re.findall(r'(?:src|href)="([^"]*)"', reply.body.decode())
        assert links and all(re.match("#|/[^/]", link) for link in links)
        for link in links:
            if link.startswith("/static"):
                await club.get(link)


@pytest.mark.parametrize(
    ("configured", "venues", "boards", "expected"),
    [
        (ONE, TWO, THREE, ONE),
        ("", TWO, THREE, TWO),
        ("", "http://127.0.0.1:8080", THREE, THREE),
        ("", "", "", None),
    ],
)
async def test_absolute_addresses(configured, venues, boards, expected):
    async with opened(config=Config(configured)) as club:
        await club.board_knows(boards)
        await club.change(address=venues)
        page = await club.text(club.t)
        assert og(page, "url") == (expected or club.server.url) + club.t
        assert og(page, "image").startswith(og(page, "url") + "/board.png?size=preview")


async def test_the_prim_page_shows_the_texture_where_a_game_has_one():
    async with opened() as club:
        assert "size=texture2048" in await club.text(f"{club.t}?prim")
        await club.change(game="levelup", edition=1)
        assert "board.png" not in await club.text(f"{club.t}?prim")
        assert "square, preview" in await club.text(f"{club.t}/board.png?size=texture1024", 400)


async def test_bad_addresses_get_plain_refusals():
    async with opened() as club:
        for path in ("/t/" + "0" * 24, "/t/%00", "/g/" + "0" * 24, "/v/x", "/static/x.css"):
            await club.get(path, 404)
        await club.get(f"/t/{'0' * 24}/events", 404)
        assert "<h1>Nothing here" in await club.text("/t/x", 404, Accept="text/html")
        assert "size is one of" in await club.text(f"{club.t}/board.png?size=huge", 400)


@pytest.mark.logs_error("Could not serve")
async def test_a_database_that_is_down_gives_503(monkeypatch):
    async def down(*args):
        raise StoreError("down")

    async with opened() as club:
        monkeypatch.setattr(club.bridge.db, "fetch", down)
        for path in (club.v, "/t/" + "0" * 24, "/card/ABCD"):
            assert (await club.get(path, 503)).headers["Retry-After"]


async def test_a_table_is_looked_at_only_when_watched_and_once_for_all(monkeypatch):
    looks, look = [], table._look
    monkeypatch.setattr(table, "_look", lambda *given: looks.append(1) or look(*given))
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        assert not looks
        streams = [await club.open(f"{club.t}/events") for _ in range(20)]
        before = [await next_event(stream) for stream in streams]
        assert len(looks) == 1
        club.board.click(next(p for p in club.people if club.table.is_asked(p.key)), "Roll")
        await club.board.sync()
        after = [await next_event(stream) for stream in streams]
        assert len(looks) == 2
        assert all(event == after[0] for event in after) and after[0] != before[0]
        assert " rolls " in after[0][1]["html"]


async def test_streams_end_when_the_bridge_stops():
    async with opened() as club:
        stream = await club.open(f"{club.t}/events")
        await next_event(stream)
        ending = asyncio.create_task(next_event(stream))
    assert await ending is None


async def test_streams_are_limited_and_a_closed_one_frees_its_place(monkeypatch):
    monkeypatch.setattr(live, "MAX_STREAMS_EACH", 2)
    monkeypatch.setattr(live, "MAX_STREAMS", 3)
    monkeypatch.setattr(live, "TICK_SECONDS", 0.02)
    async with opened(config=PROXIED) as club:
        events = f"{club.t}/events"
        held = [await club.open(events, **caller("a")) for _ in range(2)]
        await club.get(events, 429, **caller("a"))
        held.append(await club.open(events, **caller("b")))
        await club.get(events, 503, **caller("c"))
        held[0].close()
        async with asyncio.timeout(10):
            while (await club.open(events, **caller("c"))).status != 200:
                await asyncio.sleep(0.02)


async def test_a_reader_who_stops_reading_is_cut_off_alone(monkeypatch):
    monkeypatch.setattr(live, "WRITE_SECONDS", 0.3)
    async with opened() as club:
        reading = await club.open(f"{club.t}/events")
        await next_event(reading)
        with monkeypatch.context() as patch:
            patch.setattr(live.Feeds, "_encode", lambda *_: b":" * 40_000_000)
            stuck = await club.open(f"{club.t}/events")
        await asyncio.sleep(0.6)
        await club.join("Annabel")
        assert (await next_event(reading))[1]["party"] == ["Annabel"]
        with pytest.raises(Exception, match=r"not completed|reset"):
            await asyncio.wait_for(stuck.read(), 10)


async def test_one_caller_or_a_crowd_is_refused_quickly(monkeypatch):
    async with opened(config=PROXIED) as club:
        statuses = [(await club.open("/card", **caller("a"))).status for _ in range(121)]
        assert statuses == [200] * 120 + [429]
        await club.get("/card", **caller("b"))
        monkeypatch.setattr(limiter, "MAX_REQUESTS", 0)
        await club.get("/card", 503, **caller("b"))


async def test_a_stream_tells_when_the_board_falls_silent_and_when_it_is_back(monkeypatch):
    monkeypatch.setattr(live, "TICK_SECONDS", 0.02)
    async with opened() as club:
        stream, page = [await club.open(f"{club.t}/events{query}") for query in ("", "?page")]
        assert [(await next_event(page))[0] for _ in range(2)] == ["state", "alive"]
        assert (await next_event(stream))[1]["silent"] is False
        club.bridge.clock.time += 61
        assert (await next_event(stream))[1]["silent"] is True
        await club.board.sync()
        assert (await next_event(stream))[1]["silent"] is False


async def test_nobody_is_to_play_in_a_pause_or_in_a_stopped_game(game, drawn):
    async def shown(path):
        drawn.clear()
        await club.get(f"{path}/board.png")
        return (await club.text(path) + repr(drawn[0].subject.caption)).lower(), repr(drawn)

    async with opened(game=game) as club:
        await club.join(*NAMES)
        await club.start()
        path, waiting = club.g, (await club.state())["headline"].lower()
        words, picture = await shown(club.t)
        assert "<b>to play" in words and "to_move=True" in picture
        await club.say(club.people[0], "pause")
        words, picture = await shown(club.t)
        assert "<b>to play" not in words and "to_move=True" not in picture

        await club.bridge.switchboard.unpair(club.venue, club.board.table)
        words, picture = await shown(path)
        assert "<b>to play" not in words and "to_move=True" not in picture
        snippet = re.search("<textarea.*?>(.*?)</textarea>", words, re.S)[1]
        assert "stopped before anyone won" in snippet and waiting not in snippet


async def test_after_a_win_the_page_lists_who_is_in_for_the_next_game():
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.play()
        await club.join("Newcomer")
        assert "<li><bdi>Newcomer</bdi></li>" in await club.text(club.t)


async def test_a_closing_slash_is_dropped_and_a_stray_address_gets_a_page():
    async with opened() as club:
        for path in (club.t, club.v, "/card"):
            assert (await club.get(f"{path}/?a=1")).url.path_qs == f"{path}?a=1"
        for path in ("/cards", "/nothing/", f"{club.t}/x"):
            assert "<h1>Nothing here" in await club.text(path, 404, Accept="text/html")


async def test_the_legend_is_text_beside_real_icons(game):
    async with opened(game=game) as club:
        picture, page = (await club.state())["picture"], unescape(await club.text(club.t))
        assert len(picture["legend"]) >= 3
        assert all(f"</svg>{entry['text']}</li>" in page for entry in picture["legend"])
        icons = Image.open(io.BytesIO((await club.get(picture["icons"]["url"])).body))
        assert icons.width == icons.height * picture["icons"]["count"]


async def test_a_name_keeps_its_direction_in_a_sentence():
    async with opened() as club:
        await club.join("שרה 99", "בן-דוד")
        await club.start()
        state = await club.state()
        assert f"\u2068{state['question']['who'][0]['name']}\u2069" in state["headline"]
        assert "\u2068" in state["recent"][0]
