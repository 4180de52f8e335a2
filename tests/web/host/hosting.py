"""A host's browser without the browser, and boards as the store has them."""

import html
import re
from dataclasses import replace
from html.parser import HTMLParser
from typing import NamedTuple

import aiohttp

from bridge import sounds
from bridge.inworld import wire
from bridge.inworld.channel import Channel
from bridge.inworld.info import BoardInfo
from bridge.store import boards, venues
from bridge.tables import codes
from bridge.tables.records import dump
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.web.host.logins import new_invite

WHOLE = BoardInfo(
    region="Sandbox",
    rating="MATURE",
    name="SNL board",
    scripts=[
        (kind, 9000)
        for kind in ("setup", "link", "ears", "people", "show", "pieces", "poses", *["dialog"] * 3)
    ],
    prims=32,
    textures=["SNL-Classic", "SNL_Sheet"],
    sounds=list(sounds.NAMES),
    links=list(range(2, 33)),
    address="https://games.example.com",
    release=wire.SCRIPTS_RELEASE,
)


async def add_board(db, venue, heard, version=1, **facts):
    link = dump(Channel("object", facts=replace(WHOLE, **facts)))
    row = boards.BoardRow(
        codes.new_id(), venue, "k" * 48, version, heard, dump(Snapshot("o")), link
    )
    await db.commit([boards.create(row)])
    return row.id


class Reply(NamedTuple):
    status: int
    raw: str
    data: bytes
    response: aiohttp.ClientResponse

    @property
    def text(self):
        return html.unescape(self.raw)

    @property
    def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', self.raw)[1]

    def form(self, do):
        """What a browser would send of the form that has this button, if nothing were touched."""
        [form] = [form for form in _Forms(self.raw).forms if do in form.pop("do", ())]
        return form


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self._name, self._in_text = [], "", False
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({"do": []})
        elif attrs.get("name") == "do":
            self.forms[-1]["do"].append(attrs["value"])
        elif tag in ("select", "textarea") and "name" in attrs:
            self._name, self._in_text = attrs["name"], tag == "textarea"
            self.forms[-1][self._name] = ""
        elif tag == "option" and ("selected" in attrs or not self.forms[-1][self._name]):
            self.forms[-1][self._name] = attrs["value"]
        elif (
            tag == "input"
            and "name" in attrs
            and ("checked" in attrs or attrs.get("type") not in ("checkbox", "radio", "file"))
        ):
            self.forms[-1][attrs["name"]] = attrs.get("value", "")

    def handle_data(self, data):
        if self._in_text:
            self.forms[-1][self._name] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._in_text = False


class Host:
    def __init__(self, server, venue):
        self.server, self.venue, self.csrf = server, venue, ""
        self.session = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))

    async def ask(self, method, path, **options):
        url = path if "://" in path else self.server.url + path
        async with self.session.request(method, url, **options) as response:
            data = await response.read()
            return Reply(response.status, data.decode(errors="replace"), data, response)

    async def get(self, path, **options):
        return await self.ask("GET", path, **options)

    async def post(self, path, do, fields=(), *, upload=None, **more):
        form = aiohttp.FormData({"csrf": self.csrf, "do": do, **dict(fields), **more})
        if upload is not None:
            form.add_field("upload", upload, filename="mine.csv")
        return await self.ask("POST", path, data=form)

    async def invite(self):
        bridge = self.server.bridge
        return await new_invite(bridge.db, self.venue, self.server.url, bridge.clock.now())

    async def log_in(self, link=None):
        link = link or await self.invite()
        await self.ask("POST", link, data={"csrf": (await self.get(link)).csrf})
        self.csrf = (await self.get("/host/more")).csrf

    async def row(self):
        return await venues.get(self.server.bridge.db, self.venue)

    async def settings(self):
        return Settings.model_validate_json((await self.row()).settings)
