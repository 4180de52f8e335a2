"""A browser's tab without the browser, and clocks for practice tables."""

import html
import json
import re
from urllib.parse import unquote

import aiohttp

from bridge.clock import Clock


class SetClock(Clock):
    """Time moves when a test says so, and over any hold that is no longer than `skips`."""

    def __init__(self, skips=60):
        self.time, self.skips = 1.8e9, skips

    def now(self):
        return self.time

    async def hold(self, release, seconds):
        if seconds <= self.skips:
            self.time += seconds
        else:
            await super().hold(release, seconds)


class Tab:
    def __init__(self):
        self.web = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self.url, self.state = "", {"shown": 0, "pause": 0, "cursor": ""}

    async def visit(self, url, form=None):
        """The status and text of the page where it ends up."""
        method = "GET" if form is None else "POST"
        async with self.web.request(method, url, data=form, headers={"Accept": "text/html"}) as got:
            self.url = str(got.url)
            return got.status, html.unescape(await got.text())

    async def open(self, url):
        await self.visit(url)
        assert (await self.visit(url, {}))[0] == 200
        await self.look()
        return self

    async def post(self, route, body):
        async with self.web.post(f"{self.url}/{route}", json=body) as got:
            return got.status, await (got.json() if got.ok else got.text())

    async def look(self, **poll):
        status, state = await self.post("poll", {"shown": self.state["shown"], **poll})
        assert status == 200, state
        self.state = state
        return self.text

    async def wait(self):
        """A poll that is held."""
        return await self.look(cursor=self.state["cursor"])

    async def is_dead(self):
        answers = [await self.post("poll", {}), await self.post("do", {"line": "pause"})]
        return {status for status, _ in answers} == {410}

    async def do(self, line, question=0):
        seen = {key: self.state[key] for key in ("shown", "pause")}
        status, reply = await self.post("do", {"line": line, "question": question, **seen})
        assert status == 200, reply
        return reply

    async def answer(self, line):
        """Press a button of the question that was last seen."""
        return await self.do(line, self.buttons[line])

    @property
    def text(self):
        return html.unescape(self.state["html"])

    @property
    def buttons(self):
        found = re.findall(r'data-do="([^"]*)"(?: data-question="(\d+)")?', self.text)
        for ways, question in re.findall(r"data-ways='(.*?)'.*?question=\"(\d+)", self.text):
            found += [(action, question) for _, action in json.loads(ways)]
        return {action: int(question or 0) for action, question in found}


async def link_for(board, who, line):
    """The address in the dialog that a plain board is told to show."""
    board.say(who, line)
    sent = []
    while await board.sync() or board.unacked:
        sent += board.operations
    [url] = [unquote(op.split("|")[3]) for op in sent if op.startswith(f"*url|{who.key}|")]
    return url
