"""Tables that releases 1 and 2 stored, with what the released databases happen to lack."""

import json
import sqlite3
from contextlib import closing

import pytest

from bridge.games.registry import GAMES
from bridge.store import migrate
from bridge.store.connect import open_database
from bridge.tables.records import codec
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.tables.venue import read_venue

ANN = {"avatar": "a", "name": "Ann", "username": "ann", "unnamed": True, "agreed": "classic"}
FIRST = {"owner": "o", "party": {"a": ANN}, "edition": 3, "game": "", "options": {}, "bots": 0}


async def migrated(tmp_path, saved, link="{}", accepts=None):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as old, old:
        for sql in migrate.blank_schema(1):
            old.execute(sql)
        old.execute("INSERT INTO venues VALUES ('v', 'Club', '{}', 0, 0)")
        old.execute("INSERT INTO members VALUES ('v', 'b', 'Bob', 0, 0, ?)", (accepts,))
        old.execute(
            "INSERT INTO boards VALUES ('t', 'v', '', 1, 9, ?, ?)", (json.dumps(saved), link)
        )
    db = await open_database(str(path))
    ((snapshot,),), venue = await db.fetch("SELECT snapshot FROM boards"), await read_venue(db, "v")
    await db.close()
    return codec(Snapshot).validate_json(snapshot), venue


async def test_what_release_1_kept_elsewhere_reaches_its_owner(tmp_path):
    snapshot, venue = await migrated(tmp_path, FIRST, '{"absent": {"a": true}}', '["dance"]')
    assert (snapshot.party["a"].terms.theme, snapshot.party.absent) == ("classic", {"a": True})
    assert venue.member("a").unnamed
    assert venue.member("b").accepted({"dance": True, "cuddle": True}) == ["dance"]


async def test_each_part_of_release_2s_table_is_kept(tmp_path):
    page = {"kind": "seat", "who": ANN, "expires": 5.0, "browser": "hash"}
    standings = {"games": ["g"], "tallies": [{"who": ANN, "points": 5}], "last_win": 7.0}
    saved = FIRST | {
        "founder": True,
        "runners": ["r"],
        "clocks": {"a": 45},
        "die": ["key", "Die"],
        "next_seed": "seed",
        "pages": {"link": page},
        "pause": {"holders": {"a": "Ann"}, "latest": 4.0, "restored": "told"},
        "asked": 12,
        "absent": {"a": False},
        "kept": {"a": 30.0},
        "idle": ["a"],
        "poll": {"number": 2, "word": "ready", "votes": {"a": True}},
        "polls": 2,
        "evening": standings,
    }
    new, _ = await migrated(tmp_path, saved)
    assert (new.owner, new.founder, new.roles.handed, new.clock.asked) == ("o", True, ["r"], 12)
    assert (new.choices.own_clock("a"), new.choices.seed, new.die.named.name) == (45, "seed", "Die")
    assert (len(new.pages), new.pause.holders, new.pause.is_for_restore) == (1, {"a": "Ann"}, True)
    assert (new.party.absent, new.party.due_in(10), new.party.idle) == ({"a": False}, 20, ["a"])
    assert (new.polls.check.votes, new.polls.proposal("").number) == ({"a": True}, 3)
    assert [tally.points for tally in new.evening.standings.tallies] == [5]
    assert [new.evening.has_run_out(4 * 3600 + at) for at in (6, 7)] == [False, True]


@pytest.mark.parametrize(("edition", "game", "quick"), [(3, "levelup", True), (4, "snl", False)])
async def test_a_gamerunners_choices_count_as_they_did(tmp_path, edition, game, quick):
    saved = FIRST | {
        "game": "levelup",
        "options": {"snl": {"quick_start": True}},
        "departures": {"pace": ["house", "relaxed"]},
        "bots": 2,
        "bots_for": "levelup",
    }
    chosen = (await migrated(tmp_path, saved))[0].choices
    chosen.follow_host(Settings(edition=edition))
    assert (chosen.game.key, chosen.pace, chosen.bots) == (game, "relaxed", 2 * quick)
    assert chosen.options(GAMES["snl"])["quick_start"] is quick
