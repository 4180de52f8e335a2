import asyncio
import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.publish import outbox
from bridge.publish.post import sample_post
from bridge.store import posts
from bridge.web.context import Config
from bridge.web.public.painter import Painter
from bridge.web.public.posting import compose
from tests.web.public.club import NAMES, opened


@pytest.fixture
async def artist(drawn):
    made = Painter()
    yield made
    await made.close()


async def latest(club, artist, move=None):
    play = club.table.match
    return await compose(club.bridge, artist, play.id, move or play.log[-1].number)


async def test_a_post_has_the_board_and_at_a_win_the_card_and_any_sheet(game, artist):
    async with opened(game=game) as club:
        await club.join(*NAMES)
        await club.start()
        await club.play(2)
        post = await latest(club, artist)
        assert [picture.filename for picture in post.pictures] == ["board.png"]
        assert post.link == club.server.url + club.g
        await club.say(club.owner, "gr undo")
        assert await latest(club, artist, 2) is None

        await club.play()
        await club.change(pages=False)
        post, play = await latest(club, artist), club.table.match
        assert [picture.filename for picture in post.pictures] == [
            *(f"winner-{seat}.png" for seat in play.winners),
            "board.png",
            *["sheet.png"] * (game == "levelup"),
        ]
        assert len(sample_post(0, "").pictures) >= len(post.pictures) - len(play.winners) + 1
        assert post.link == "" and all(picture.alt for picture in post.pictures)
        assert play.names.name(play.winners[0]) in post.text.splitlines()[0]


async def test_a_win_reaches_a_site_by_itself(monkeypatch, drawn):
    monkeypatch.setattr(outbox, "POLL_SECONDS", 0.02)
    arrived = asyncio.Queue()

    async def hook(request):
        arrived.put_nowait(dict(await request.post()))
        return web.json_response({"id": "1"})

    site = web.Application()
    site.router.add_post("/{path:.*}", hook)
    config = Config("https://bridge.example", allow_private_posts=True)
    async with TestServer(site) as server, opened(config=config) as club:
        hook_url = str(server.make_url("/api/webhooks/1/token"))
        box = outbox.Outbox(club.bridge.db, None, allow_private=True)
        await box.add_site(club.venue, "discord", {"webhook": hook_url}, automatic=True)
        await club.join(*NAMES)
        await club.start()
        await club.play()
        form = await asyncio.wait_for(arrived.get(), 20)
        assert f"https://bridge.example{club.g}" in str(json.loads(form.pop("payload_json")))
        assert len(form) == 2


async def test_a_right_to_left_name_keeps_its_direction_to_itself(artist):
    async with opened() as club:
        await club.join("שרה", "Bob")
        await club.start()
        await club.play()
        for move in (None, posts.EVENING):
            post = await latest(club, artist, move)
            for text in (post.text, post.pictures[-1].alt):
                assert text.count("שרה") == text.count("\u2068שרה\u2069") > 0
                assert "\u2068Bob" not in text
