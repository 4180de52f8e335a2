"""A real Firefox, for tests marked `browser`.

Playwright drives only its own build well, so this speaks WebDriver BiDi to the system's.
"""

import asyncio
import base64
import json
import shutil
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest


class Page:
    """The few calls of Playwright's page that the tests need here."""

    def __init__(self, socket):
        self._socket, self._context, self._sent = socket, None, 0

    async def _call(self, method, **params):
        self._sent += 1
        await self._socket.send_json({"id": self._sent, "method": method, "params": params})
        while (reply := await self._socket.receive_json()).get("id") != self._sent:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    async def _in_tab(self, method, **params):
        return await self._call(f"browsingContext.{method}", context=self._context, **params)

    async def open(self, viewport):
        await self._call("session.new", capabilities={})
        self._context = (await self._call("browsingContext.create", type="tab"))["context"]
        await self._in_tab("setViewport", viewport=viewport)

    async def add_init_script(self, script):
        await self._call("script.addPreloadScript", functionDeclaration=f"() => {{{script}}}")

    async def goto(self, url):
        await self._in_tab("navigate", url=url, wait="complete")

    async def evaluate(self, expression):
        got = await self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._context},
            awaitPromise=False,
        )
        assert got["type"] == "success", got
        return json.loads(got["result"]["value"])

    async def screenshot(self, path):
        path.write_bytes(base64.b64decode((await self._in_tab("captureScreenshot"))["data"]))


@asynccontextmanager
async def firefox_page(viewport):
    """Its reader has asked for less motion. Without Firefox the test fails, and is not skipped."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.fail('Firefox is not on the PATH. Install it, or run pytest -m "not browser".')
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);')
        process = await asyncio.create_subprocess_exec(
            *(path, "--headless", "--profile", profile, "--remote-debugging-port", "0"),
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            async with (
                aiohttp.ClientSession() as web,
                web.ws_connect(await _address(Path(profile)), max_msg_size=0) as socket,
            ):
                page = Page(socket)
                await page.open(viewport)
                yield page
        finally:
            process.kill()
            await process.wait()


async def _address(profile):
    note = profile / "WebDriverBiDiServer.json"
    async with asyncio.timeout(90):
        while not (note.exists() and note.read_text()):
            await asyncio.sleep(0.1)
    return "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))
