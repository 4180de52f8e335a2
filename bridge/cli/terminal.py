"""Talking to a person at the terminal, where there is one."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress


def is_attended() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def agrees(question: str) -> bool:
    """The question goes to standard error, since a script may be taking standard output."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().casefold() in ("y", "yes")


async def typed_lines() -> AsyncIterator[str]:
    """Each line that is typed, without holding up the event loop or the program's exit."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    if sys.platform != "win32":
        # Or a bridge that is put in the background would be stopped for reading.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def read() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            while True:
                try:
                    # Not through sys.stdin, whose lock Python needs at exit.
                    if not (line := os.read(sys.stdin.fileno(), 4096)):
                        return
                    loop.call_soon_threadsafe(lines.put_nowait, line)
                except OSError:  # In the background, for now.
                    time.sleep(1)

    threading.Thread(target=read, daemon=True).start()
    while True:
        yield (await lines.get()).decode(sys.stdin.encoding, "replace").strip()
