"""Each game's record once held its setup. A venue now keeps each setup once."""

import json
from collections.abc import Iterator

from bridge.store import games
from bridge.store.database import Rewrite, Statement


def _take_out(game: str, venue: str, saved: str) -> Iterator[Statement]:
    record = json.loads(saved)
    setup = _compact(record.pop("setup", None))
    yield games.keep_setup(venue, setup)
    sql = "UPDATE games SET record = ?, setup = ? WHERE id = ?"
    yield Statement(sql, (_compact(record), games.setup_id(venue, setup), game))


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


STEPS = (
    "CREATE TABLE setups (id TEXT PRIMARY KEY, venue TEXT NOT NULL, text TEXT NOT NULL)",
    "CREATE INDEX setups_venue ON setups (venue)",
    "ALTER TABLE games ADD COLUMN setup TEXT NOT NULL DEFAULT ''",
    Rewrite("SELECT id, venue, record FROM games", _take_out),
)
