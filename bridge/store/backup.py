"""Backups. Whichever database it came from, a backup is one SQLite file."""

import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.store import erasures, migrate, sqlite_file
from bridge.store.connect import file_of, is_postgres, open_database, open_session
from bridge.store.database import Database, InUse, Session, StoreError
from bridge.store.erasures import Aside
from bridge.store.transfer import Counts, checked_version, copy, layout

Prepare = Callable[[Database, Database | None], Awaitable[None]]
"""Changes a copy of the backup, given the database that it replaces if that can be read."""

_HOLDS_DATA = "The database already holds data. Add --replace to set that aside and restore."


async def back_up(url: str, out: Path) -> Counts:
    """Write the database as it stands at one moment to a new file. Bridges may go on serving."""
    if os.path.lexists(out):
        raise StoreError(f"{out} already exists. Choose another name, or delete it first.")
    async with open_session(url, "read") as source:
        return await _write(source, out)


async def restore(
    file: Path, url: str, *, replace: bool, prepare: Prepare | None = None
) -> tuple[Counts, Aside | None]:
    """Put a backup in the database's place. Returns the counts, and where any old data went."""
    target = None if is_postgres(url) else file_of(url).resolve()
    if target == file.resolve():
        raise StoreError(f"{file} is the database itself, not a backup of it.")
    async with open_session(str(file), "read") as source:
        version = await checked_version(source, str(file))
        if await source.run("PRAGMA integrity_check(1)") != [("ok",)]:
            raise StoreError(f"{file} is damaged, so nothing was restored.")
        keep = await (_must_keep_file(target, replace) if target else _must_keep(url, replace))
        side = _side_name(target or file.resolve()) if keep else None
        with _draft(target.parent if target else None) as draft:
            counts = await _fill(source, draft, version)
            await (await open_database(str(draft))).close()  # An older release's is migrated.
            aside = await _prepare(draft, url, side, prepare) if prepare else None
            await (_swap_file(draft, target, side) if target else _load_postgres(draft, url, side))
    return counts, (aside or Aside(str(side), True, "")) if side and side.exists() else None


async def _prepare(draft: Path, url: str, side: Path | None, prepare: Prepare) -> Aside:
    async with AsyncExitStack() as stack:
        copied = await open_database(str(draft))
        stack.push_async_callback(copied.close)
        asides, readable = [], False
        if side and (is_postgres(url) or file_of(url).exists()):
            with suppress(StoreError):
                present = await open_database(url)
                stack.push_async_callback(present.close)
                asides = await erasures.asides(present)
                await prepare(copied, present)
                readable = True
        if not readable:
            await prepare(copied, None)
        aside = Aside(str(side), int(readable), "" if readable else await erasures.tally(copied))
        await copied.commit([erasures.put_aside(each) for each in [*asides, aside] if side])
    return aside


@contextmanager
def _draft(folder: Path | None) -> Iterator[Path]:
    """Yield a private temporary file, to be renamed once it is complete."""
    if folder:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="snl-bridge-unfinished-", dir=folder) as scratch:
        draft = Path(scratch, "draft.db")
        sqlite_file.create(draft)
        yield draft


async def _fill(source: Session, draft: Path, version: int) -> Counts:
    async with sqlite_file.sqlite_session(draft, "write") as target:
        for sql in migrate.blank_schema(version):
            await target.run(sql)
        return await copy(source, target, version)


async def _write(source: Session, out: Path) -> Counts:
    version = await checked_version(source, "The database")
    with _draft(out.parent) as draft:
        counts = await _fill(source, draft, version)
        sqlite_file.create(out)  # fails if the name was taken meanwhile
        _put(draft, out)
    return counts


def _put(draft: Path, final: Path) -> None:
    draft.replace(final)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(final.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _side_name(beside: Path) -> Path:
    stem = f"{beside.stem}-replaced-{time.strftime('%Y%m%d-%H%M%S')}"
    side = beside.with_name(f"{stem}.db")
    while side.exists():
        side = side.with_stem(f"{side.stem}+")
    return side


async def _holds_data(target: Session) -> bool:
    if await target.version() == 0:
        return False
    tables = layout(await checked_version(target, "The database"))
    return any([await target.run(f"SELECT 1 FROM {table} LIMIT 1") for table in tables])


async def _must_keep_file(target: Path, replace: bool) -> bool:
    if target.is_dir():
        raise StoreError(f"{target} is a folder, not a database.")
    if not target.exists():
        return Path(f"{target}-wal").exists()
    try:
        async with sqlite_file.sqlite_session(target, "alone") as old:
            keep = await _holds_data(old)
    except InUse:
        raise
    except StoreError as error:
        if not replace:
            raise StoreError(f"{error} Add --replace to set it aside and restore.") from None
        return True
    if keep and not replace:
        raise StoreError(_HOLDS_DATA)
    return keep


async def _must_keep(url: str, replace: bool) -> bool:
    await (await open_database(url)).close()
    async with open_session(url, "alone") as target:
        if (keep := await _holds_data(target)) and not replace:
            raise StoreError(_HOLDS_DATA)
    return keep


async def _swap_file(draft: Path, target: Path, side: Path | None) -> None:
    """Swap whole files, because the one in place may be too damaged to write to."""
    await _must_keep_file(target, replace=bool(side))  # A bridge may have started meanwhile.
    if side:
        # A log left behind would be played into the restored file.
        for ending in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                os.rename(f"{target}{ending}", f"{side}{ending}")
    _put(draft, target)


async def _load_postgres(draft: Path, url: str, side: Path | None) -> None:
    async with (
        open_session(url, "alone") as target,
        sqlite_file.sqlite_session(draft, "read") as source,
    ):
        if side:
            await _write(target, side)
            for table in layout():
                await target.run(f"DELETE FROM {table}")
        await copy(source, target)
