"""Every scenario, straight at the table and through the real scripts."""

import json
from pathlib import Path

import pytest

from bridge.cli import main
from bridge.scenario import direct, file

FILES = sorted((Path(__file__).parent.parent / "scenarios").glob("*/*.toml"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda p: f"{p.parent.name}/{p.stem}")

SMALL = """game = "snl"
dice = [3]
script = ["Ann: /roll"]
players = [{name = "Ann"}, {name = "Bob"}]
expect.players.Ann.space = 3
"""


@each_file
def test_it_is_met(path):
    scenario = file.read(path)
    assert scenario.expect
    assert direct.play(scenario).unmet() == []


@pytest.mark.lsl
@each_file
async def test_the_region_comes_to_the_same(path):
    from bridge.rehearsal import scenario as in_region

    scenario, flavour = file.read(path), ("sl", "opensim")[FILES.index(path) % 2]
    assert (await in_region.play(scenario, flavour)).outcome() == direct.play(scenario).outcome()


def run(tmp_path, capsys, data, *flags):
    path = tmp_path / "case.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return main(["scenario", *flags, str(path)]), *capsys.readouterr()


@pytest.mark.parametrize("flags", [[], pytest.param(["--region"], marks=pytest.mark.lsl)])
def test_the_command_prints_a_line_of_json(tmp_path, capsys, flags):
    status, out, _ = run(tmp_path, capsys, SMALL, *flags)
    assert (status, json.loads(out)["waiting"]) == (0, {"for": ["Bob"], "to": "roll"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_the_same(tmp_path, capsys, encoding):
    assert run(tmp_path, capsys, SMALL.replace("\n", "\r\n").encode(encoding))[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("space = 3", "space = 4", 1, "players.Ann.space: expected 4, got 3"),
        ("Ann.space", "Zed.space", 1, "players.Zed: expected, but"),
        ("[3]", "[]", 1, "die 1, a d12, was needed"),
        ("[3]", "[13]", 1, "can't show 13"),
        ("[3]", "[3", 2, "not valid TOML"),
        ("[3]", "[" * 5000, 2, "nested too deeply|not valid TOML"),
        ('"snl"', '"chess"', 2, "there is no 'chess'"),
        ("Ann: /roll", "roll", 2, "script, entry 1"),
        ("Ann: /roll", "wait 99999999", 2, "86400 s at most"),
        ('"Bob"', '"Ann"', 2, "a name of their own"),
        ('"Bob"', '""', 2, "1 to 40 characters"),
        ("dice", "dise", 2, "dise"),
    ],
)
def test_what_is_wrong_is_named(tmp_path, capsys, old, new, status, message):
    result, _, err = run(tmp_path, capsys, SMALL.replace(old, new))
    assert result == status
    assert any(part in err for part in message.split("|"))


def test_a_missing_file_does_not_stop_the_others(tmp_path, capsys):
    assert main(["scenario", str(tmp_path / "none.toml"), str(FILES[0])]) == 2
    assert len(capsys.readouterr().out.splitlines()) == 1
