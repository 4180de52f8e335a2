"""Uploads that break off cost a real `serve` no memory."""

import asyncio
import re

import aiohttp

from trials import process

PART = b'--x\r\nContent-Disposition: form-data; name="text"\r\n\r\n'
FORMS = {"application/x-www-form-urlencoded": b"text=", "multipart/form-data; boundary=x": PART}


async def log_in(served):
    while not (link := re.search(r"http://\S+/host/login/\S+(?=\s)", served.log.read_text())):
        await asyncio.sleep(0.01)
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        page = await (await browser.get(link[0])).text()
        token = re.search(r'name="csrf" value="(\w+)"', page)[1]
        assert (await browser.post(link[0], data={"csrf": token})).status == 200
        return "; ".join(f"{cookie.key}={cookie.value}" for cookie in browser.cookie_jar)


async def test_uploads_of_2_mb_that_stop_near_the_end_are_not_kept(tmp_path):
    async with process.bridge(str(tmp_path / "bridge.sqlite3"), tmp_path / "log") as served:
        cookies, before = await log_in(served), served.resident_bytes()
        for kind, start in [*FORMS.items()] * 60:
            reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
            head = (
                f"POST /host/game HTTP/1.1\r\nHost: x\r\nCookie: {cookies}\r\n"
                f"Content-Type: {kind}\r\nContent-Length: 2000000\r\n\r\n"
            )
            writer.write(head.encode() + start + b"a" * 1_990_000)
            writer.write_eof()
            await reader.read()
            writer.close()
        assert served.resident_bytes() - before < 50_000_000, "240 MB were sent"
    served.check_log()
