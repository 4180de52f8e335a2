"""Each kind of site: what a host pastes, and what goes over the wire."""

import inspect
import traceback
from unittest.mock import Mock

import aiohttp
import pytest
from aiohttp import web
from aioresponses import aioresponses

from bridge.publish.client import open_client
from bridge.publish.outbox import Outbox, read_site
from bridge.publish.post import Dead, Post, PostRejected, SettingsError
from bridge.store import posts
from tests.publish.sites import NOW, PICTURE, SECRET, compose, queue, statuses

HOOK = f"https://discord.test/api/webhooks/123/{SECRET}"
CALLED = HOOK.replace("/api/", "/api/v10/")
FORUM = {"address": "https://forum.test/t/nights/42", "username": "table", "key": SECRET}
POST = Post("Ann wins", "Hello @everyone", "https://bridge.test/g/1", [PICTURE])


async def send(kind, fields, post=POST):
    async with open_client(allow_private=True) as client:
        await read_site(kind, fields, allow_private=True).send(client, post, NOW)


@pytest.mark.parametrize(
    ("fields", "query"),
    [
        ({"webhook": f" <{HOOK}/>\r\n"}, {}),
        ({"webhook": HOOK.removeprefix("https://") + "/slack?wait=false", "thread": " "}, {}),
        ({"webhook": f"{HOOK}?thread_id=77"}, {"thread_id": "77"}),
        ({"webhook": HOOK, "thread": "77"}, {"thread_id": "77"}),
        ({"webhook": HOOK, "thread": "https://discord.com/channels/5/77/9"}, {"thread_id": "77"}),
    ],
)
def test_a_webhook_reads_the_same_however_it_is_pasted(fields, query):
    site = read_site("discord", fields)
    assert (str(site.url.with_query(None)), dict(site.url.query)) == (
        CALLED,
        {"wait": "true"} | query,
    )
    assert SECRET not in f"{site} {site!r} {site.label} {site.model_dump()}"
    assert type(site).model_validate_json(site.model_dump_json()) == site


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ("t/nights/42", "topic 42"),
        ("t/2026-nights/42/7?u=ann#x", "topic 42"),
        ("t/42/7", "topic 42"),
        ("c/games/5", "category 5"),
        ("c/games/2026/5/l/latest", "category 5"),
        ("c/t/5", "category 5"),
    ],
)
def test_a_forum_address_says_where_to_post(path, place):
    pasted = {"address": f"forum.test/{path}", "username": "@table ", "key": f"{SECRET}\n"}
    site = read_site("discourse", pasted)
    assert (site.label, str(site.url)) == (f"forum.test, {place}, as table", "https://forum.test/")
    assert SECRET not in repr(site)


@pytest.mark.parametrize(
    ("kind", "fields", "advice"),
    [
        ("myspace", {}, "discord or discourse"),
        ("discord", {}, "Copy Webhook URL"),
        ("discord", {"webhook": "https://discord.com/channels/1/2"}, "Copy Webhook URL"),
        ("discord", {"webhook": SECRET}, "Copy Webhook URL"),
        ("discord", {"webhook": HOOK.replace(".test", f".test:{SECRET}")}, "Copy Webhook URL"),
        ("discord", {"webhook": HOOK.replace("//", "//a:b@")}, "Copy Webhook URL"),
        ("discord", {"webhook": HOOK.replace("https", "ftp")}, "Copy Webhook URL"),
        ("discord", {"webhook": HOOK.replace("https", "http")}, "https://"),
        ("discord", {"webhook": HOOK * 10}, "too long"),
        ("discord", {"webhook": 7}, "must be text"),
        ("discord", {"webhook": HOOK, "thread": "general"}, "Copy Link"),
        ("discourse", FORUM | {"address": "https://forum.test"}, "topic or category"),
        ("discourse", FORUM | {"username": "ann@mail.test"}, "username"),
        ("discourse", FORUM | {"key": "3f2a..."}, "whole API key"),
        ("discourse", FORUM | {"key": f"{SECRET}\r\nX: y"}, "whole API key"),
    ],
)
def test_a_wrong_paste_gets_advice_that_does_not_repeat_it(kind, fields, advice):
    with pytest.raises(SettingsError, match=advice) as caught:
        read_site(kind, fields)
    assert SECRET not in "".join(traceback.format_exception(caught.value))


async def test_discord_gets_one_multipart_call_that_mentions_nobody(site):
    await send("discord", site.discord())
    [call] = site.calls
    assert (call.path, call.query) == (f"/api/v10/webhooks/1/{SECRET}", {"wait": "true"})
    assert call.files == {"files[0]": ("board.png", "image/png", PICTURE.data)}
    assert call.fields == {
        "content": "**Ann wins**\nHello @\u200beveryone\n<https://bridge.test/g/1>",
        "allowed_mentions": {"parse": []},
        "attachments": [{"id": 0, "filename": "board.png", "description": "The board"}],
    }


async def test_a_discord_forum_is_recognised_and_long_text_is_cut_to_fit(site):
    site.answer(400, {"code": 220001})
    await send("discord", site.discord(), Post("🎲" * 500, "*🎲" * 3000, POST.link))
    first, second = (call.fields for call in site.calls)
    assert "thread_name" not in first
    assert second["thread_name"] == "🎲" * 49 + "…"
    assert 1995 <= len(second["content"].encode("utf-16-le")) / 2 <= 2000
    assert second["content"].endswith(f"…\n<{POST.link}>")


@pytest.mark.parametrize(("code", "why"), [(40067, "tag"), (10003, "thread"), (160005, "locked")])
async def test_discords_lasting_refusals_are_explained(site, code, why):
    site.answer(400, {"code": code})
    with pytest.raises(Dead, match=why):
        await send("discord", site.discord())


@pytest.mark.parametrize(
    ("place", "fields"),
    [
        ("t/nights/42", {"topic_id": 42}),
        ("c/games/5", {"category": 5, "title": "Ann wins (2027-01-15 08.00.00 UTC)"}),
    ],
)
async def test_discourse_gets_an_upload_and_then_a_post(site, place, fields):
    await send("discourse", site.discourse(place))
    upload, post = site.calls
    assert (upload.path, post.path) == ("/forum/uploads.json", "/forum/posts.json")
    assert upload.fields["upload_type"] == "composer"
    assert upload.files == {"file": ("board.png", "image/png", PICTURE.data)}
    for call in site.calls:
        assert (call.headers["Api-Key"], call.headers["Api-Username"]) == (SECRET, "table")
    raw = "**Ann wins**\n\nHello @\u200beveryone\n\n![The board](upload://aB3.png)\n\n"
    assert post.fields == {"raw": f"{raw}[See the game]({POST.link})", **fields}


@pytest.mark.parametrize(
    ("status", "text", "why"),
    [
        (422, '{"errors": ["New users cannot add images."]}', "New users cannot add images"),
        (413, "<html>", "larger than"),
        (200, "<html>", "not answer as a Discourse"),
        (200, '{"short_url": "x) @all"}', "not answer as a Discourse"),
    ],
)
async def test_a_failed_upload_posts_nothing(site, status, text, why):
    site.script.append(web.Response(status=status, text=text))
    with pytest.raises(PostRejected, match=why):
        await send("discourse", site.discourse())
    assert len(site.calls) == 1


class MockResponse(aiohttp.ClientResponse):
    """aioresponses does not yet pass the `stream_writer` that aiohttp 3.14 requires."""

    def __init__(self, *args, **options):
        if "stream_writer" in inspect.signature(aiohttp.ClientResponse).parameters:
            options.setdefault("stream_writer", Mock(output_size=0))
        super().__init__(*args, **options)


async def test_public_sites_are_posted_to_with_the_guard_on(db):
    outbox = Outbox(db, compose)
    await outbox.add_site("v", "discord", {"webhook": HOOK}, automatic=True)
    await outbox.add_site("v", "discourse", FORUM, automatic=True)
    await queue(db, 1)
    with aioresponses() as mocked:
        mocked.post(f"{CALLED}?wait=true", exception=aiohttp.ClientError(HOOK))
        for url, payload in {
            f"{CALLED}?wait=true": {"id": "1"},
            "https://forum.test/uploads.json": {"short_url": "upload://a.png"},
            "https://forum.test/posts.json": {"id": 1},
        }.items():
            mocked.post(url, payload=payload, response_class=MockResponse)
        await outbox.send_due(NOW)
        assert sorted(post.words for post in await posts.recent_posts(db, "v")) == [
            "Sent.",
            "Waiting to be sent. The site could not be reached.",
        ]
        await outbox.send_due(NOW + 60)
    assert await statuses(db) == ["sent", "sent"]
