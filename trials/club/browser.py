"""A player's and a host's browser, as far as the bridge can tell: requests and cookies."""

import asyncio
import html
import json
import re
import time
from random import Random
from typing import Any
from urllib.parse import urlencode

from trials import Failed, require
from trials.line import Line
from trials.party import Reachable

RETRY_SECONDS = 0.05
PATIENCE_SECONDS = 60

_COOKIE = re.compile(r"\r\nset-cookie: *(\w+)=([^;\r]*)", re.IGNORECASE)
_BUTTON = re.compile(r'data-do="([^"]*)" data-question="(\d+)"')
_QUESTION = re.compile(r'<div id="question".*?<div id="step"', re.DOTALL)
_WAYS = re.compile(r"data-ways='([^']*)'[^>]*? data-question=\"(\d+)\"")
_FORM = "Content-Type: application/x-www-form-urlencoded\r\n"


class Unanswered(Exception):
    """A request went out and no answer came, so it may or may not have been carried out."""


class Browser:
    def __init__(self, server: Reachable, chance: Random, loss: float = 0) -> None:
        """`loss` is the share of requests that are lost, and of replies."""
        self._server, self._chance, self._loss = server, chance, loss
        self._cookies: dict[str, str] = {}

    async def once(self, path: str, body: bytes | None = None, kind: str = "") -> tuple[int, str]:
        """The status and the text. Waits while the bridge is down. Raises Unanswered."""
        cookies = "; ".join(map("=".join, self._cookies.items()))
        line, deadline = Line(), time.monotonic() + PATIENCE_SECONDS
        if self._chance.random() < self._loss:
            raise Unanswered
        while True:
            try:
                headers = f"{kind}Cookie: {cookies}\r\n"
                status, data = await line.ask(self._server.port, path, body, headers)
                if status != 429:
                    break
            except ConnectionRefusedError:
                pass
            except OSError:
                raise Unanswered from None
            require(time.monotonic() < deadline, "a page can't reach the bridge")
            await asyncio.sleep(RETRY_SECONDS)
        if status in (502, 503) or self._chance.random() < self._loss:
            raise Unanswered
        self._cookies |= _COOKIE.findall(line.head.decode())
        return status, data.decode()

    async def ask(self, path: str, body: bytes | None = None, kind: str = "") -> tuple[int, str]:
        """Try until there is an answer. For what does no harm twice."""
        for _ in range(200):
            try:
                return await self.once(path, body, kind)
            except Unanswered:
                await asyncio.sleep(0 if self._loss else RETRY_SECONDS)
        raise Failed("a page gets no answer")

    async def get(self, path: str) -> str:
        return _expect(await self.ask(path), 200, "a page")


class HostPage:
    def __init__(self, browser: Browser) -> None:
        self._browser, self._token = browser, ""

    async def log_in(self, link: str) -> None:
        self._token = _token_in(await self._browser.get(link))
        await self.post(link)
        self._token = _token_in(await self._browser.get("/host/people"))

    async def post(self, path: str, already: str = "", **fields: str) -> None:
        """`already` is what the page says when an unanswered try has gone through."""
        body = urlencode({"csrf": self._token, **fields}).encode()
        answer = await self._browser.ask(path, body, _FORM)
        if not (already and already in answer[1]):
            _expect(answer, 303, f"the host's form at {path[:12]}")


class SeatPage:
    def __init__(self, browser: Browser, path: str) -> None:
        self._browser, self.path = browser, path
        self._seen: dict[str, Any] = {"shown": 0, "pause": 0}

    async def open(self) -> None:
        await self._browser.get(self.path)
        _expect(await self._browser.ask(self.path, b""), 303, "a seat's link")

    async def is_closed(self) -> bool:
        return (await self._poll())[0] == 410

    async def look(self) -> dict[str, int]:
        """What their question's buttons and clicks on the board send, each with its number."""
        state = json.loads(_expect(await self._poll(), 200, "an open seat"))
        self._seen = {"shown": state["shown"], "pause": state["pause"]}
        question = _QUESTION.search(state["html"])
        return {**_ways_in(state["html"]), **buttons_in(question[0])} if question else {}

    async def send(self, line: str, question: int = 0) -> dict[str, str]:
        """The page's reply. Like the page's script, it tries once. Raises Unanswered."""
        body = json.dumps({"line": line, "question": question, **self._seen}).encode()
        answer = await self._browser.once(f"{self.path}/do", body)
        return dict(json.loads(_expect(answer, 200, "an open seat")))

    async def _poll(self) -> tuple[int, str]:
        return await self._browser.ask(f"{self.path}/poll", b'{"visible": false}')


def buttons_in(markup: str) -> dict[str, int]:
    return {html.unescape(action): int(number) for action, number in _BUTTON.findall(markup)}


def _ways_in(markup: str) -> dict[str, int]:
    found = _WAYS.findall(markup)
    return {action: int(number) for ways, number in found for _, action, *_ in json.loads(ways)}


def _token_in(page: str) -> str:
    return str(re.findall(r'name="csrf" value="(\w+)"', page)[0])


def _expect(answer: tuple[int, str], status: int, what: str) -> str:
    require(answer[0] == status, f"{what} answered {answer[0]}: {answer[1][-300:]}")
    return answer[1]
