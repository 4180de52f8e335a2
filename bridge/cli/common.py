"""Arguments that several commands share."""

import argparse
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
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
