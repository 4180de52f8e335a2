"""Against a stand-in, or against a real `@atproto/pds` on loopback if BLUESKY_SERVER names one."""

import os
import secrets
import time

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge.publish.bluesky import MAX_PICTURE_BYTES
from bridge.publish.outbox import Outbox, SettingsError, read_site
from bridge.publish.post import Post, sample_post
from bridge.store import posts
from tests.publish.sites import NOW, queue

PASSWORD = "abcd-efgh-ijkl-mnop"
LINK = "https://bridge.test/g/1"


class StandIn:
    def __init__(self):
        self.records = []

    async def handle(self, request):
        method = request.match_info["method"].rpartition(".")[2]
        if method == "listRecords":
            return web.json_response({"records": [{"value": it} for it in self.records]})
        if method == "uploadBlob":
            blob = {"$type": "blob", "mimeType": request.content_type}
            return self.answer(request, blob=blob | {"size": len(await request.read())})
        body = await request.json()
        if method == "createAppPassword":
            return self.answer(request, password=PASSWORD)
        if method == "createRecord":
            if len(body["record"]["text"]) > 300:
                return web.json_response({"error": "InvalidRequest"}, status=400)
            self.records.append(body["record"])
            return self.answer(request, uri="at://did:plc:a/app.bsky.feed.post/1")
        if method == "createAccount" or body["password"] == PASSWORD:
            return web.json_response({"did": "did:plc:a", "accessJwt": "a.b.c", "active": True})
        return web.json_response({"error": "AuthenticationRequired"}, status=401)

    def answer(self, request, **body):
        is_known = request.headers.get("Authorization") == "Bearer a.b.c"
        return web.json_response(body, status=200 if is_known else 401)


class Account:
    def __init__(self, http, server):
        self.http, self.server, self.handle = http, server, f"club{secrets.token_hex(3)}.test"

    async def call(self, method, token="", **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{self.server}/xrpc/com.atproto.server.{method}"
        return await (await self.http.post(url, json=body, headers=headers)).json()

    async def create(self):
        own = {"email": f"{self.handle}@example.com", "password": "the account's own"}
        token = (await self.call("createAccount", handle=self.handle, **own))["accessJwt"]
        password = (await self.call("createAppPassword", token, name="table"))["password"]
        self.fields = {"handle": self.handle, "password": password, "server": self.server}

    async def records(self):
        url = f"{self.server}/xrpc/com.atproto.repo.listRecords"
        query = {"repo": self.handle, "collection": "app.bsky.feed.post"}
        found = await (await self.http.get(url, params=query)).json()
        return [record["value"] for record in found["records"]]


@pytest.fixture
async def account():
    app = web.Application(client_max_size=1 << 24)
    app.router.add_route("*", "/xrpc/{method}", StandIn().handle)
    async with TestServer(app, host="127.0.0.1") as local, aiohttp.ClientSession() as http:
        made = Account(http, os.environ.get("BLUESKY_SERVER") or f"http://127.0.0.1:{local.port}")
        await made.create()
        yield made


async def send(db, account, post, **changes):
    async def compose(game, move):
        return post

    outbox = Outbox(db, compose, allow_private=True)
    await outbox.add_site("v", "bluesky", account.fields | changes, automatic=True)
    await queue(db, 1)
    await outbox.send_due(NOW)
    return (await posts.recent_posts(db, "v"))[0]


async def test_a_post_fits_with_its_pictures_its_link_and_its_label(db, account):
    pictures = sample_post(NOW, "").pictures
    big = pictures[0]._replace(data=pictures[0].data + bytes(MAX_PICTURE_BYTES))
    text = "@everyone さくら 🎲 https://evil.test · " * 30
    post = Post("Zoë wins!", text, LINK, [big, *pictures, *pictures], "ゲームを見る", adult=True)
    assert (await send(db, account, post)).words == "Sent."
    [record] = await account.records()
    [facet], images = record["facets"], record["embed"]["images"]
    linked = record["text"].encode()[facet["index"]["byteStart"] : facet["index"]["byteEnd"]]
    assert (linked.decode(), facet["features"][0]["uri"]) == ("ゲームを見る", LINK)
    assert record["text"].startswith("Zoë wins!\n@everyone さくら")
    assert [image["image"]["mimeType"] for image in images] == ["image/jpeg"] + ["image/png"] * 3
    assert max(image["image"]["size"] for image in images) <= MAX_PICTURE_BYTES
    assert images[0]["alt"] == "A die showing one"
    assert record["labels"]["values"] == [{"val": "sexual"}]


async def test_a_plain_post_has_no_label_and_no_link(db, account):
    assert (await send(db, account, Post("Ann wins!", "Ann 100", ""))).words == "Sent."
    [record] = await account.records()
    assert record.keys() == {"$type", "createdAt", "text"}


async def test_a_revoked_password_stops_the_site(db, account):
    post = await send(db, account, Post("Ann wins!", "", ""), password="aaaa-bbbb-cccc-dddd")
    assert "app password" in post.words
    assert (await posts.live_sites(db, "v"), await account.records()) == (0, [])


async def test_its_limit_is_waited_out(outbox, db, site):
    fields = {"handle": "a.test", "password": PASSWORD, "server": f"http://127.0.0.1:{site.port}"}
    await outbox.add_site("v", "bluesky", fields, automatic=True)
    site.answer(429, {}, {"RateLimit-Reset": str(int(time.time()) + 900)})
    await queue(db, 1)
    for seconds in (0, 600):
        await outbox.send_due(NOW + seconds)
    assert len(site.calls) == 1


@pytest.mark.parametrize(
    "pasted",
    [
        "@Club.bsky.social",
        "https://bsky.app/profile/club.bsky.social/",
        "\u202a@club.bsky.social\u202c",
    ],
)
def test_a_handle_reads_the_same_however_it_is_pasted(pasted):
    site = read_site("bluesky", {"handle": pasted, "password": f" {PASSWORD}\n"})
    assert (site.handle, str(site.url)) == ("club.bsky.social", "https://bsky.social")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"password": "my real password"}, "Never give"),
        ({"handle": "club"}, "whole handle"),
        ({"server": "https://127.0.0.1"}, "own network"),
        ({"server": "http://pds.test"}, "https://"),
    ],
)
def test_what_is_unsafe_is_refused_before_any_call(change, why):
    with pytest.raises(SettingsError, match=why):
        read_site("bluesky", {"handle": "club.bsky.social", "password": PASSWORD} | change)
