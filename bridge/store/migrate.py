"""Which steps of the schema a database still needs. Each driver runs them in a transaction."""

from collections.abc import Collection

from bridge.store import schema
from bridge.store.database import Rewrite, StoreError

VERSION_TABLE = "snl_bridge"
READ_VERSION = f"SELECT max(version) FROM {VERSION_TABLE}"


def is_blank(tables: Collection[str], where: str) -> bool:
    """Whether the database has no tables. Raises StoreError if it is another program's."""
    if tables and VERSION_TABLE not in tables:
        raise StoreError(f"{where} is not a snl-bridge database. It was left as it is.")
    return not tables


def blank_schema(goal: int | None = None) -> list[str]:
    """The SQL that builds an empty database of that version, by default the latest."""
    return [step for step in steps_after(0, "", goal) if isinstance(step, str)]


def steps_after(version: object, where: str, goal: int | None = None) -> list[str | Rewrite]:
    """The steps that bring a database of this version, 0 if blank, up to date or to `goal`."""
    latest = len(schema.MIGRATIONS)
    if not isinstance(version, int) or version < 0:
        raise StoreError(f"{where} has lost its schema version. It was left as it is.")
    if version > latest:
        raise StoreError(
            f"{where} was written by a newer release of snl-bridge (schema {version}; this one "
            f"knows {latest}). It was left as it is. Upgrade snl-bridge to use it."
        )
    first = f"CREATE TABLE {VERSION_TABLE} (version BIGINT NOT NULL)"
    steps: list[str | Rewrite] = [] if version else [first]
    for number, migration in enumerate(schema.MIGRATIONS[version:goal], version + 1):
        steps += [*migration, f"INSERT INTO {VERSION_TABLE} VALUES ({number})"]
    return steps
