"""A site on loopback that answers as Discord and Discourse do, and things to post to it."""

import json
from typing import NamedTuple

from aiohttp import web

from bridge.clock import Clock
from bridge.publish.post import Picture, Post
from bridge.store import posts

NOW = 1_800_000_000.0
SECRET = "s3cret-" + "k" * 40
PICTURE = Picture("board.png", b"\x89PNG\r\n--\x00", "The board")


class StoppedClock(Clock):
    def now(self):
        return NOW


class Call(NamedTuple):
    path: str
    query: dict
    headers: dict
    fields: dict
    files: dict


class LocalSite:
    def __init__(self):
        self.port = 0
        self.calls = []
        self.script = []  # responses, or handlers, for the next calls

    @property
    def posts(self):
        return [call for call in self.calls if not call.path.endswith("uploads.json")]

    def discord(self, hook=1, host="127.0.0.1"):
        return {"webhook": f"http://{host}:{self.port}/api/webhooks/{hook}/{SECRET}"}

    def discourse(self, place="t/game-nights/42"):
        address = f"http://127.0.0.1:{self.port}/forum/{place}"
        return {"address": address, "username": "table", "key": SECRET}

    def answer(self, status, body=None, headers=None):
        self.script.append(web.json_response(body, status=status, headers=headers))

    async def handle(self, request):
        form = await request.post()
        files = {
            name: (part.filename, part.content_type, part.file.read())
            for name, part in form.items()
            if isinstance(part, web.FileField)
        }
        fields = {name: part for name, part in form.items() if name not in files}
        if "payload_json" in fields:
            fields = json.loads(fields["payload_json"])
        elif not form:
            fields = await request.json()
        self.calls.append(Call(request.path, dict(request.query), request.headers, fields, files))
        if self.script:
            step = self.script.pop(0)
            return await step(request) if callable(step) else step
        return web.json_response({"id": 1, "short_url": "upload://aB3.png"})


async def compose(game, move):
    return Post(f"Move {move}", "Ann wins!", "https://bridge.test/g/1", [PICTURE])


async def queue(db, *moves):
    await db.commit([posts.queue_post("v", "game", move, NOW, automatic=False) for move in moves])


async def statuses(db):
    return [post.status for post in reversed(await posts.recent_posts(db, "v"))]
