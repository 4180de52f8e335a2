"""The worked exchange in docs/protocol.md, sent to a bridge byte for byte."""

import hashlib
import re
import secrets
from pathlib import Path

import aiohttp

from bridge.store import tickets
from bridge.tables.venue import create_venue
from bridge.web.server import serving

PAGE = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")
WORKED = PAGE.partition("\n## A worked exchange\n")[2]
CALLS = re.findall(r"```\nPOST (\S+)\n(.*?)\n\n(\d{3})\n(.*?)\n```", WORKED, re.DOTALL)
SECRET = CALLS[0][3].split("|")[2]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_its_signatures_follow_the_pages_formula():
    signed = [call for call in CALLS if call[0].endswith("/sync") and call[2] == "200"]
    assert len(signed) == 3
    for _, request, _, reply in signed:
        for direction, body in (("up", request), ("down", reply)):
            signature, _, text = body.partition("\n")
            assert signature == sha256(SECRET + sha256(SECRET + direction + text))
    assert sha256(SECRET + "up" + signed[0][1].partition("\n")[2]) in WORKED


async def test_a_bridge_answers_it_as_printed(monkeypatch):
    async with serving() as server, aiohttp.ClientSession(server.url) as session:
        db, now = server.bridge.db, server.bridge.clock.now()
        code = CALLS[0][1].split("|")[-1]
        await db.commit(tickets.issue("pair", code, await create_venue(db, "Club", now), now, 600))
        monkeypatch.setattr(secrets, "token_hex", lambda size: SECRET[: 2 * size])
        for path, request, status, expected in CALLS:
            async with session.post(path, data=request.encode()) as reply:
                assert (reply.status, await reply.text()) == (int(status), expected)
                assert f"`{reply.headers['Content-Type']}`" in PAGE
