import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from bridge.cli import main

WITHOUT_LUMMAO = """
import sys
sys.modules["lummao"] = None
from bridge.cli import main
if __name__ == "__main__":
    sys.exit(main())
"""


def check(out):
    for name in ("board.png", "winner.png"):
        with Image.open(out / name) as picture:
            assert len(picture.convert("RGB").getcolors(1 << 24)) > 500
    chat = (out / "chat.txt").read_text(encoding="utf-8")
    assert "Dice seed:" in chat
    return [line for line in chat.splitlines() if "http" not in line]


@pytest.mark.lsl
def test_the_same_seed_plays_the_same_game_through_the_lsl_as_the_readme_shows(tmp_path, capsys):
    for name in "ab":
        assert main(["demo", "--fast", "--out", str(tmp_path / name)]) == 0
    shown = capsys.readouterr().out
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    assert "through the real LSL" in shown
    assert readme[readme.index("SNL board:") :].partition("```")[0] in shown
    assert check(tmp_path / "a") == check(tmp_path / "b")


@pytest.mark.lsl
@pytest.mark.parametrize("players", "36")
def test_level_up_plays_three_rounds(tmp_path, players):
    arguments = ["--game", "levelup", "--players", players, "--fast", "--out", str(tmp_path)]
    assert main(["demo", *arguments]) == 0
    assert any("Round 3 scores" in line for line in check(tmp_path))


@pytest.mark.parametrize("game", ["snl", "levelup"])
def test_without_the_compiler_it_plays_over_http_and_says_so(tmp_path, game):
    line = [
        sys.executable,
        "-c",
        WITHOUT_LUMMAO,
        "demo",
        "--fast",
        "--game",
        game,
        "--out",
        tmp_path,
    ]
    result = subprocess.run(line, capture_output=True, encoding="utf-8", check=True)
    assert "without LSL" in result.stdout
    assert check(tmp_path)


def test_too_many_players_are_refused(tmp_path, capsys):
    assert main(["demo", "--players", "21", "--out", str(tmp_path)]) == 2
    assert "2 to 20" in capsys.readouterr().err
