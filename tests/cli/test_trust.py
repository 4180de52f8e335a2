import asyncio

import pytest

from bridge.cli import main
from tests.desk import ANN, BOB, RUNNER, open_desk


@pytest.fixture
def played(tmp_path):
    """Arguments that name the database, a finished game, and the id of one that is still on."""

    async def play():
        async with open_desk(str(tmp_path / "bridge.sqlite3")) as desk:
            await desk.start(ANN, BOB)
            await desk.do(desk.awaited, "roll")
            await desk.sudden_death()
            history = await desk.history()
            await desk.do(RUNNER, "gr again")
            return ["--data", str(tmp_path)], history, desk.match.id

    return asyncio.run(play())


def test_a_finished_game_verifies_against_its_hash_and_no_other(played, capsys):
    data, history, _ = played
    page = f"https://bridge.example/g/{history.row.id}"
    assert main(["verify", page, "--hash", history.record.seal.upper(), *data]) == 0
    assert f"all {len(history.dice())} dice" in capsys.readouterr().out
    assert main(["verify", page, "--hash", "0" * 64, *data]) == 1
    assert "not the announced" in capsys.readouterr().out


def test_a_changed_die_is_found_in_a_proof_file(played, tmp_path, capsys):
    proof, path = played[1].proof(), tmp_path / "proof.json"
    path.write_text(proof.model_dump_json())
    assert main(["verify", str(path)]) == 0
    sides, face = proof.dice[1]
    proof.dice[1] = sides, face % sides + 1
    path.write_text(proof.model_dump_json())
    assert main(["verify", str(path)]) == 1
    assert "die 2, a d12" in capsys.readouterr().out


def test_a_game_that_is_on_keeps_its_seed(played, capsys):
    data, _, running = played
    assert main(["verify", running, *data]) == 2
    assert "still secret" in capsys.readouterr().err


def test_a_listed_game_exports_and_replays(played, tmp_path, capsys):
    data, history, _ = played
    assert main(["games", *data]) == 0
    assert history.row.id in capsys.readouterr().out
    out = str(tmp_path / "game.toml")
    assert main(["export", history.row.id, "--out", out, *data]) == 0
    assert main(["scenario", out]) == 0


def test_a_mistyped_folder_makes_no_database(tmp_path, capsys):
    assert main(["games", "--data", str(tmp_path / "typo")]) == 1
    assert "no database" in capsys.readouterr().err
    assert not (tmp_path / "typo").exists()
