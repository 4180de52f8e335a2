import argparse
import json

import pytest
from PIL import Image

from bridge.cli import board, cards, poses


@pytest.fixture
def run(capsys):
    def run(*words):
        parser = argparse.ArgumentParser()
        commands = parser.add_subparsers()
        for module in (board, cards, poses):
            module.register(commands)
        args = parser.parse_args(map(str, words))
        return args.run(args), *capsys.readouterr()

    return run


def test_check_lists_a_sound_board(run, tmp_path):
    file = tmp_path / "ours.txt"
    file.write_text("Space;Kind;Target\r\n4;Ladder;25\r\n", encoding="utf-16")
    assert run("board", "check", file) == (0, "The board has no faults.\n  1 ladder: 4 to 25\n", "")


@pytest.mark.parametrize("command", [["check"], ["balance"], ["draw", "--out", "never.png"]])
def test_faults_are_named_with_file_and_line(run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b.csv").write_text("space,kind,target\n30,ladder,4\n30,hat\n")
    status, out, err = run("board", *command, "b.csv")
    assert (status, out) == (1, "")
    assert [line[:14] for line in err.splitlines()] == ["b.csv: line 2:", "b.csv: line 3:"]
    assert not (tmp_path / "never.png").exists()


def test_a_missing_or_huge_file_is_refused(run, tmp_path):
    file = tmp_path / "b.csv"
    status, _, err = run("board", "check", file)
    assert (status, str(file) in err) == (2, True)
    file.write_bytes(b"x" * 2_000_000)
    status, _, err = run("board", "check", file)
    assert (status, "1 MB" in err) == (1, True)


def test_poses_check_says_which_kinds_need_a_yes(run, tmp_path):
    file = tmp_path / "poses.csv"
    file.write_text("name,kind,spaces\nLift,acrobatic,29\n")
    status, out, _ = run("poses", "check", file)
    assert (status, "(acrobatic): on 29, to those who opt in" in out) == (0, True)


def test_warnings_are_printed_and_are_no_failure(run, tmp_path):
    file = tmp_path / "b.csv"
    file.write_bytes("from,to,label,Notes\n4,25,Беседка,steep\n".encode())
    status, out, err = run("board", "check", file)
    assert (status, "no faults, and 1 warning" in out, "on 4: Беседка" in out) == (0, True, True)
    assert 'the column "Notes"' in err


def test_cards_check(run, tmp_path):
    file = tmp_path / "cards.md"
    file.write_text('[names]\ngoomba = "Grump"\n[counts]\ngoomba = 3\n', "utf-8")
    status, out, _ = run("cards", "check", file)
    assert (status, "3 of Grump (goomba)" in out) == (0, True)
    file.write_text("[counts]\ngoomba = 99\n")
    status, out, err = run("cards", "check", file)
    assert (status, out, "line 2: goomba takes" in err) == (1, "", True)


def test_draw_writes_a_picture(run, tmp_path):
    out = tmp_path / "new" / "deluxe.png"
    assert run("board", "draw", "deluxe", "--out", out, "--size", "preview")[0] == 0
    with Image.open(out) as picture:
        assert picture.size == (1200, 630)


def test_classic_takes_about_111_rolls_for_six(run):
    status, out, progress = run("board", "balance", "classic", "--games", 600, "--json")
    figures = json.loads(out)
    assert (status, figures["games"], figures["players"]) == (0, 600, 6)
    assert figures["mean_rolls"] == pytest.approx(111, abs=5)
    assert "/600" in progress


def test_balance_is_seeded_states_its_pace_and_draws_a_heat_map(run, tmp_path):
    words = "board", "balance", "deluxe", "--games", 10, "--pace", 8
    out = run(*words, "--heat-map", tmp_path / "heat.png")[1]
    assert "minutes, at 8 s a roll" in out
    assert run(*words)[1] == out != run(*words, "--seed", 1)[1]
    assert "0.0 pieces lost" in run(*words, "--set", "quick_start=on")[1]
    with Image.open(tmp_path / "heat.png") as picture:
        assert picture.format == "PNG"


def test_balance_gives_up_on_a_board_that_takes_for_ever(run, tmp_path, monkeypatch):
    monkeypatch.setattr(board.balance, "GIVE_UP_AFTER", 200)
    file = tmp_path / "b.csv"
    file.write_text(
        "space,kind,target\n" + "".join(f"{s},slide,1\n" for s in range(2, 88) if s % 11)
    )
    _, out, err = run("board", "balance", file, "--json")
    assert json.loads(out)["unfinished"] == 20
    assert "no winner after 200 rolls" in err


@pytest.mark.parametrize("flag", [("--players", 1), ("--games", 0), ("--set", "box_die=7")])
def test_a_bad_flag_is_refused(run, flag):
    with pytest.raises(SystemExit, match="2"):
        run("board", "balance", "classic", *flag)
