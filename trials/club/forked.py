"""`snl-bridge serve` in a process that is forked from a warm one, and so starts at once."""

import asyncio
import multiprocessing
import os
import re
import signal
import time
from collections.abc import Sequence
from multiprocessing.process import BaseProcess
from pathlib import Path

from trials import Failed
from trials.process import START_SECONDS, STOP_SECONDS, Process


def _serve(arguments: Sequence[str], log: str) -> None:
    from trials.club import warm

    warm.serve(arguments, log)


class ForkedBridge(Process):
    def __init__(self, database: str, log: Path, *options: str, port: int = 0) -> None:
        super().__init__(["serve", "--database", database, "--port", str(port), *options], log)
        self._fork: BaseProcess | None = None

    @property
    def pid(self) -> int:
        assert self._fork and self._fork.pid
        return self._fork.pid

    async def start(self) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["trials.club.forked", "trials.club.warm"])
        self._fork = context.Process(target=_serve, args=(self.command, str(self.log)))
        with self.log.open("a+b", buffering=0) as log:
            self._fork.start()
            said, deadline = b"", time.monotonic() + START_SECONDS
            while not (found := re.search(rb"serving at \S+:(\d+)\s", said := said + log.read())):
                if not self._fork.is_alive() or time.monotonic() > deadline:
                    raise Failed(f"a bridge did not start: {said.decode()[-2000:]}")
                await asyncio.sleep(0.005)
        self.port = int(found[1])

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        fork, self.port = self._fork, 0
        if fork is None:
            return 0
        if fork.is_alive():
            os.kill(self.pid, how)
        self._fork = None
        await asyncio.to_thread(fork.join, STOP_SECONDS)
        if (status := fork.exitcode) is None:
            fork.kill()
            raise Failed(f"a bridge did not stop within {STOP_SECONDS} s")
        fork.close()
        return status
