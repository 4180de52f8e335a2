"""From an address to an open database."""

import asyncio
import re
from pathlib import Path

from bridge.store.database import Database, StoreError
from bridge.store.sqlite import Sqlite

MEMORY = ":memory:"


async def open_database(url: str) -> Database:
    """Open a file's path, `sqlite:///path`, `:memory:` or `postgresql://...`, up to date."""
    if is_postgres(url):
        from bridge.store.postgres import Postgres

        return await Postgres.open(url)
    return await asyncio.to_thread(Sqlite, sqlite_path(url), asyncio.get_running_loop())


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


def sqlite_path(url: str) -> Path | None:
    """The file that an address names, or None for memory."""
    name = url.removeprefix("sqlite://")
    if name in (MEMORY, f"/{MEMORY}"):
        return None
    # A mistyped address may hold a password: neither repeat it nor name a file after it.
    if not name.strip() or re.search(r"://|^[\w+]{2,}:.*@|password\s*=", name):
        raise StoreError(
            "The database must be a file's path, sqlite:///path or "
            "postgresql://user:password@host/name."
        )
    return Path(name).expanduser()
