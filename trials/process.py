"""Servers in processes of their own, and what Linux says of them."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from trials import Failed

ROOT = Path(__file__).resolve().parent.parent
START_SECONDS = 60
STOP_SECONDS = 30


class Process:
    """A program that prints the loopback address it serves. `async with` ends it afterwards."""

    def __init__(self, command: Sequence[str], log: Path, cores: Sequence[int] = ()) -> None:
        self.command, self.log, self._cores = list(command), log, cores
        self.folder = ROOT
        """The checkout that it runs in."""
        self.port = 0
        """0 while it is down."""
        self._child: subprocess.Popen[bytes] | None = None

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.stop(signal.SIGKILL)
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def pid(self) -> int:
        assert self._child
        return self._child.pid

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    async def start(self) -> None:
        began = time.perf_counter()
        pin = ["taskset", "-c", ",".join(map(str, self._cores))] if self._cores else []
        with self.log.open("ab") as log:
            seen = log.tell()
            self._child = subprocess.Popen(
                [*pin, *self.command], stdout=log, stderr=log, cwd=self.folder
            )
        while not (found := re.search(rb"127\.0\.0\.1:(\d+)\s", self.log.read_bytes()[seen:])):
            if self._child.poll() is not None or time.perf_counter() - began > START_SECONDS:
                raise Failed(f"{self.command[0]} did not start: {self.log.read_text()[-2000:]}")
            await asyncio.sleep(0.005)
        self.port = int(found[1])

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Returns its exit status."""
        child, self._child, self.port = self._child, None, 0
        if child is None:
            return 0
        child.send_signal(how)
        try:
            return await asyncio.to_thread(child.wait, STOP_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
            raise Failed(f"a server did not stop within {STOP_SECONDS} s") from None

    def cpu_seconds(self) -> float:
        """From the clock that `clock_getcpuclockid` names. /proc counts only whole ticks."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def check_log(self) -> None:
        text = self.log.read_text(errors="replace")
        if "Traceback" in text:
            raise Failed(f"a server logged a fault:\n{text[text.index('Traceback') :][:3000]}")


def bridge(
    database: str, log: Path, *options: str, port: int = 0, cores: Sequence[int] = ()
) -> Process:
    serve = [sys.executable, "-m", "bridge", "serve", "--database", database, "--port", str(port)]
    return Process([*serve, *options], log, cores)
