import argparse
import asyncio
import shutil
from pathlib import Path

from bridge.cli import data
from bridge.store import giveaways, venues
from bridge.store.connect import open_database
from tests.store.rows import everything

PLAYED = Path(__file__).parent.parent / "released" / "1" / "bridge.sqlite3"


def run(*words):
    parser = argparse.ArgumentParser()
    data.register(parser.add_subparsers())
    args = parser.parse_args([str(word) for word in words])
    return args.run(args)


def test_back_up_restore_and_move(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("SNL_DATABASE", raising=False)
    first, file = shutil.copy(PLAYED, tmp_path / "first.db"), tmp_path / "backup.db"
    # Its only tickets are pairing links, which a restore ends.
    before = {row for row in asyncio.run(everything(first)) if row[0] != "tickets"}

    assert run("backup", "--database", first, "--out", file) == 0
    assert "1 venue, 2 boards, 4 games to" in capsys.readouterr().out
    assert run("restore", file, "--data", tmp_path / "data", "--latest") == 0
    assert "kept" not in capsys.readouterr().out
    assert run("restore", file, "--data", tmp_path / "data", "--replace") == 0
    [side] = (tmp_path / "data").glob("*-replaced-*")
    assert str(side) in capsys.readouterr().out
    assert run("move", "Test venue", "--data", tmp_path / "data", "--to", tmp_path / "last.db") == 0
    assert "still has its own copy" in capsys.readouterr().out
    after = asyncio.run(everything(tmp_path / "last.db"))
    stayed = asyncio.run(everything(tmp_path / "data" / "bridge.sqlite3"))
    assert after == {row for row in stayed if row[0] != "asides"}
    assert {row[:2] for row in after} == {row[:2] for row in before}
    # A restore pauses tables and draws their seeds afresh, and rewrites settings in today's form.
    assert {row[0] for row in after ^ before} == {"boards", "games", "sites", "venues"}


async def test_a_giver_keeps_the_venues_that_are_moved_with_it(tmp_path, capsys):
    old, new = str(tmp_path / "old.db"), str(tmp_path / "new.db")
    db = await open_database(old)
    await db.commit([venues.create(name, name, "{}", 0) for name in ("giver", "gift")])
    await db.commit([giveaways.allow("giver", 2)])
    await db.commit(giveaways.give(await giveaways.of_venue(db, "giver"), "gift", 0))
    await db.close()
    for venue, note in (("giver", "were not moved"), ("gift", "A giveaway board made this")):
        await asyncio.to_thread(run, "move", venue, "--database", old, "--to", new, "--remove")
        assert note in capsys.readouterr().out
    db = await open_database(new)
    gifts = await giveaways.gifts(db, "giver")
    await db.close()
    assert ([gift.venue for gift in gifts], await everything(old)) == (["gift"], set())
