import argparse
import asyncio

from bridge.cli import data
from tests.store.rows import everything, put, rows_of, whole_venue


def run(*words):
    parser = argparse.ArgumentParser()
    data.register(parser.add_subparsers())
    args = parser.parse_args([str(word) for word in words])
    return args.run(args)


def test_back_up_restore_and_move(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("SNL_DATABASE", raising=False)
    venue, first, file = whole_venue("a", "The Den"), tmp_path / "first.db", tmp_path / "backup.db"
    asyncio.run(put(first, venue))

    assert run("backup", "--database", first, "--out", file) == 0
    assert "1 venue, 1 board, 1 game to" in capsys.readouterr().out
    assert run("restore", file, "--data", tmp_path / "data") == 0
    assert "kept" not in capsys.readouterr().out
    assert run("restore", file, "--data", tmp_path / "data", "--replace") == 0
    [side] = (tmp_path / "data").glob("*-replaced-*")
    assert str(side) in capsys.readouterr().out
    assert run("move", "The Den", "--data", tmp_path / "data", "--to", tmp_path / "last.db") == 0
    assert "still has its own copy" in capsys.readouterr().out
    assert asyncio.run(everything(tmp_path / "last.db")) == rows_of(venue)
