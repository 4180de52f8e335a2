"""What several commands share: arguments, and talking to a person at the terminal."""

import argparse
import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from bridge.store.connect import is_postgres, open_database, sqlite_path
from bridge.store.database import Database, StoreError

NO_LSL = "The LSL compiler, lummao, is not installed. It comes with the sim extra, on x86-64 only."


def add_store_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=Path("snl-data"),
        metavar="DIR",
        help="the folder for the bridge's SQLite database (default: snl-data)",
    )
    parser.add_argument(
        "--database",
        default=os.environ.get("SNL_DATABASE"),
        metavar="URL",
        help="postgresql://... or sqlite:///FILE, instead of --data (default: $SNL_DATABASE)",
    )


def store_url(args: argparse.Namespace) -> str:
    return str(args.database or args.data / "bridge.sqlite3")


@asynccontextmanager
async def existing_database(args: argparse.Namespace) -> AsyncIterator[Database]:
    """For a command that only reads: a mistyped folder is an error, not a new database."""
    url = store_url(args)
    if not is_postgres(url) and (path := sqlite_path(url)) and not path.is_file():
        raise StoreError(f"There is no database at {path}. Give --data or --database as for serve.")
    db = await open_database(url)
    try:
        yield db
    finally:
        await db.close()


def can_run_lsl() -> bool:
    return find_spec("lummao") is not None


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
