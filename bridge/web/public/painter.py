"""Pictures, each drawn once however many ask, and kept under the hash of what they show."""

import asyncio
import contextlib
import hashlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial

from aiohttp import web

from board_art import Scene, Subject, Words
from bridge.web.public import studio

CACHE_BYTES = 48_000_000
MAX_WAITING = 16
MAX_WAITING_RECAPS = 3
# Far more than either takes, so that only a process that hangs is ended.
STILL_SECONDS = 20.0
RECAP_SECONDS = 180.0


class DrawingFailed(RuntimeError):
    pass


@dataclass(frozen=True)
class Order:
    subject: Subject | tuple[Scene, ...] | Words
    form: str
    """A `board_art.Size`, or one of the studio's own forms."""

    @cached_property
    def tag(self) -> str:
        """A hash of all that is shown. It is the cache's key, so a removed name is redrawn."""
        return hashlib.sha256(f"{self.form}:{self.subject!r}".encode()).hexdigest()[:24]

    @property
    def content_type(self) -> str:
        kinds = {studio.BARE: "webp", studio.ICONS: "webp", studio.RECAP: "gif"}
        return f"image/{kinds.get(self.form, 'png')}"


class _Worker:
    """A studio process, started when first needed, and the thread that waits on it.

    Not `multiprocessing`, which would run the main module of whoever embeds the bridge again.
    """

    def __init__(self, most_waiting: int, seconds: float) -> None:
        self.thread = ThreadPoolExecutor(1, "painter")
        self.waiting, self.most_waiting = 0, most_waiting
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def draw(self, order: Order) -> bytes:
        for _ in range(2):  # The process may have been killed while it was idle.
            process = self._started()
            assert process.stdin and process.stdout
            # Killing the process is what ends a read or a write that waits on it.
            watchdog = threading.Timer(self._seconds, process.kill)
            began = time.monotonic()
            watchdog.start()
            try:
                pickle.dump((order.subject, order.form), process.stdin)
                process.stdin.flush()
                answer = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._reap()
                if time.monotonic() - began >= self._seconds:
                    raise DrawingFailed(f"a picture took over {self._seconds:g} s") from None
                continue
            finally:
                watchdog.cancel()
            if isinstance(answer, bytes):
                return answer
            raise DrawingFailed(answer)
        raise DrawingFailed("the drawing process keeps ending")

    async def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()
        await asyncio.wrap_future(self.thread.submit(self._reap))
        self.thread.shutdown()

    def _started(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise DrawingFailed("the bridge is stopping")
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", studio.__file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
            return self._process

    def _reap(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()


def _busy() -> web.HTTPServiceUnavailable:
    return web.HTTPServiceUnavailable(
        text="The bridge has too much to draw. Try again in a few seconds.",
        headers={"Retry-After": "3"},
    )


class Painter:
    def __init__(self) -> None:
        # A recap takes many seconds, for which no live table should wait.
        self._stills = _Worker(MAX_WAITING, STILL_SECONDS)
        self._recaps = _Worker(MAX_WAITING_RECAPS, RECAP_SECONDS)
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._kept_bytes = 0
        self._drawing: dict[str, asyncio.Future[bytes]] = {}
        self._closed = False

    def has(self, order: Order) -> bool:
        """Whether the picture is in the cache, or is being drawn already."""
        return order.tag in self._kept or order.tag in self._drawing

    async def paint(self, order: Order, *, patient: bool = False) -> bytes:
        """Raises DrawingFailed, and 503 when the queue is full, unless `patient`."""
        if order.tag in self._kept:
            self._kept.move_to_end(order.tag)
            return self._kept[order.tag]
        if order.tag not in self._drawing:
            worker = self._recaps if order.form == studio.RECAP else self._stills
            if self._closed or (worker.waiting >= worker.most_waiting and not patient):
                raise _busy()
            worker.waiting += 1
            job = asyncio.wrap_future(worker.thread.submit(worker.draw, order))
            job.add_done_callback(partial(self._keep, worker, order.tag))
            self._drawing[order.tag] = job
        try:
            return await asyncio.shield(self._drawing[order.tag])
        except DrawingFailed:
            if self._closed:  # Closing cut it short, which is no fault.
                raise _busy() from None
            raise

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(self._stills.close(), self._recaps.close())

    def _keep(self, worker: _Worker, tag: str, job: asyncio.Future[bytes]) -> None:
        worker.waiting -= 1
        del self._drawing[tag]
        if job.cancelled() or job.exception():
            return
        self._kept[tag] = job.result()
        self._kept_bytes += len(job.result())
        while self._kept_bytes > CACHE_BYTES:
            self._kept_bytes -= len(self._kept.popitem(last=False)[1])


PAINTER = web.AppKey("painter", Painter)
