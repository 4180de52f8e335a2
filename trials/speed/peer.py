"""boardgame.io, installed into the benchmark's folder, and as light a client for it as ours."""

import asyncio
import base64
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Self

from trials import Failed
from trials.line import Line, request
from trials.process import Process
from trials.speed.stand import Bench

VERSION = "0.50.2"
NAME = f"boardgame.io {VERSION} with FlatFile"
FILES = "node-persist@3.1.0"
"""What its FlatFile store writes with. In 3.1.3 a write can wait a second in a queue."""


async def install(bench: Bench) -> Process:
    if not (shutil.which("npm") and shutil.which("node")):
        raise Failed("--peer needs Node.js and npm")
    folder = bench.path("peer")
    folder.mkdir()
    script = shutil.copy(Path(__file__).with_suffix(".js"), folder)
    command = ["npm", "install", "--prefix", str(folder), "--no-package-lock", "--ignore-scripts"]
    command += ["--no-audit", "--no-fund", f"boardgame.io@{VERSION}", FILES]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    if done.returncode:
        raise Failed(f"npm could not install {NAME}: {done.stderr[-1000:]}")
    node = ["env", "NODE_ENV=production", "node", str(script)]
    return Process(node, folder / "log", bench.cores[-1:])


class Match:
    """One player in a match of their own: Socket.IO messages in WebSocket frames."""

    def __init__(self, port: int, number: int) -> None:
        self._port, self._id = port, f"match{number}"
        self._line, self._heard, self._moves = Line(keep=True), b"", 0

    @classmethod
    async def open(cls, port: int, number: int) -> Self:
        match = cls(port, number)
        key = base64.b64encode(os.urandom(16)).decode()
        upgrade = (
            "Connection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n"
        )
        match._line.send(port, request("/socket.io/?EIO=4&transport=websocket", None, upgrade))
        while b"\r\n\r\n" not in match._heard:
            match._heard += await match._line.receive()
        match._heard = match._heard.partition(b"\r\n\r\n")[2]
        await match._expect(b"0{")
        match._send("40/dice,")
        await match._expect(b"40/dice,")
        match._send(f"42/dice,{json.dumps(['sync', match._id, '0', None, 2])}")
        await match._expect(b'42/dice,["sync"')
        return match

    async def roll(self) -> int:
        move = '{"type":"MAKE_MOVE","payload":{"type":"roll","args":[],"playerID":"0"}}'
        self._send(f'42/dice,["update",{move},{self._moves},"{self._id}","0"]')
        self._moves += 1
        if b'"_stateID":%d' % self._moves not in await self._expect(b'42/dice,["update"'):
            raise Failed(f"{NAME} did not make the move")
        return 1

    def close(self) -> None:
        self._line.close()

    def _send(self, text: str) -> None:
        size = len(text)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        # A mask of zeros leaves the text as it is.
        self._line.send(self._port, b"\x81" + length + bytes(4) + text.encode())

    async def _expect(self, start: bytes) -> bytes:
        while not (message := await self._frame()).startswith(start):
            if message == b"2":  # A ping.
                self._send("3")
        return message

    async def _frame(self) -> bytes:
        while True:
            if len(heard := self._heard) > 1:
                head = {126: 4, 127: 10}.get(heard[1], 2)
                end = head + (int.from_bytes(heard[2:head]) if head > 2 else heard[1])
                if len(heard) >= end:
                    self._heard = heard[end:]
                    return heard[head:end]
            self._heard += await self._line.receive()
