"""Opening the database that an address names: for serving, or for one long copy."""

import asyncio
import re
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from bridge.store.database import Access, Database, Session, StoreError
from bridge.store.sqlite import Sqlite
from bridge.store.sqlite_file import sqlite_session

MEMORY = ":memory:"


async def open_database(url: str) -> Database:
    """Open a file's path, `sqlite:///path`, `:memory:` or `postgresql://...`, up to date."""
    if is_postgres(url):
        from bridge.store.postgres import Postgres

        return await Postgres.open(url)
    return await asyncio.to_thread(Sqlite, sqlite_path(url), asyncio.get_running_loop())


def open_session(url: str, access: Access) -> AbstractAsyncContextManager[Session]:
    """Commits at the end of the block, unless that raises. Creates and migrates nothing."""
    if is_postgres(url):
        from bridge.store.postgres import postgres_session

        return postgres_session(url, access)
    return sqlite_session(existing_file(url), access)


def file_of(url: str) -> Path:
    path = sqlite_path(url)
    if path is None:
        raise StoreError("A database in memory cannot be copied to or from.")
    return path


def existing_file(url: str) -> Path:
    path = file_of(url)
    if not path.is_file():
        raise StoreError(f"There is no database at {path}.")
    return path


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
