import contextlib
from random import Random

import pytest

from bridge.games.game import Faults
from bridge.games.snl import GAME
from bridge.games.snl.files.board import read_board
from bridge.games.snl.files.poses import read_poses
from bridge.games.snl.rules.setup import GENTLE, Board, ListedPose
from bridge.games.textfile import MAX_BYTES, decode

HEADING = "space,kind,target,label\n"
CSV = HEADING + "4,ladder,25,\n26,slide,7,\n57,full_strip,,\n88,pull,,Café\n88,star,,\n"
TOML = """pull = [88]
star = [88]
full_strip = [57]
[ladders]
4 = 25
[slides]
26 = 7
[labels]
88 = "Café"
"""
BOARD = Board(
    "",
    {4: "ladder", 26: "slide", 57: "full_strip", 88: "pull"},
    {4: 25, 26: 7},
    (88,),
    {88: "Café"},
)
POSES = 'name,kind,spaces\n#1 Waltz,Dance,\nLift 👩‍🔬,acrobatic,"29, 38-39"\n'


def faults(read, text):
    with pytest.raises(Faults) as error:
        read(text)
    return error.value.faults


@pytest.mark.parametrize(
    "data",
    [
        *(CSV.encode(e) for e in ("utf-8", "utf-8-sig", "utf-16")),
        *(CSV.replace(",", mark).encode() for mark in (";", "\t", " , ")),
        *(CSV.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        ("sep=;\nOur board;;;\n\n" + CSV.replace(",", ";")).encode(),
        CSV.upper().replace("CAFÉ", "Café").replace("FULL_STRIP", "Full Strip").encode(),
        CSV.replace("25", "25.0").replace("26", "2.6E+01").replace("slide", "snake").encode(),
        CSV.replace("pull", "pull + star").replace("88,star,,", "5,,,").encode(),
        "\n".join(",".join(line.split(",")[::-1]) for line in CSV.splitlines()).encode(),
        TOML.encode(),
        TOML.replace("\n", "\r\n").encode("utf-8-sig"),
        TOML.replace("pull", "Pull").encode(),
        f"# space, kind, target\n{TOML}".encode(),
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(data):
    assert read_board(decode(data)) == BOARD


def test_every_fault_in_a_sheet_is_named_with_its_line():
    rows = {
        "30,ladder,10": "goes down",
        "31,slide,60": "goes up",
        "32,ladder,": "needs a target",
        "33,ladder,100": "only a roll may reach 100",
        "88,egg,": "pull (line 5) and egg",
        "81,goomba,": "not on 81",
        "100,strip,": "from 1 to 99",
        "#REF!,egg,": "#REF!",
        "34,stripp,": "did you mean strip?",
        "35,egg,40": "only ladders and slides",
        "36,,," + "x" * 41: "over 40",
    }
    found = faults(read_board, CSV + "\n".join(rows))
    assert [fault.line for fault in found] == list(range(7, 7 + len(rows)))
    for fault, part in zip(found, rows.values(), strict=True):
        assert part in fault.message


def test_faults_in_toml_have_lines_too():
    text = "# 5 and 30\negg = [5]\nstrip = [\n  3,\n  5,\n]\nhats = [1]\n[ladders]\n4 = 30\n30 = 4"
    assert [fault.line for fault in faults(read_board, text)] == [5, 7, 10]
    assert faults(read_board, "egg = [5]\negg = [6]\n")[0][:2] == (
        2,
        "not valid TOML: this is given twice",
    )


def test_a_wall_of_slides_cannot_be_won_until_something_crosses_it():
    wall = HEADING + "".join(f"{space},slide,1\n" for space in range(50, 62))
    ((line, message, _),) = faults(read_board, wall)
    assert (line, "can't be won" in message) == (2, True)
    for way_over in ("40,ladder,70", "49,egg", "20,warp", "47,goomba"):
        assert len(read_board(wall + way_over).kinds) == 13


def test_a_pit_that_a_player_cannot_leave_is_a_fault():
    pit = HEADING + "2,ladder,70\n" + "".join(f"{space},slide,30\n" for space in range(50, 62))
    assert "can't be won from space 49" in faults(read_board, pit)[0].message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * (MAX_BYTES + 1), "1 MB"),
        (b"PK\x03\x04...", "not text"),
        (b"\x89PNG\r\n\x1a\n\0\x81", "not text in UTF-8"),
        (CSV.encode("cp1252"), "not text in UTF-8"),
        (CSV.encode("utf-16-le"), "not text in UTF-8"),
        (b"", "empty"),
        (b"4,ladder,25", "no heading row"),
        (HEADING.encode(), "nothing on it"),
        (HEADING.encode() + b"1,egg\n" * 6000, "too long"),
        (b"egg = " + b"[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_board_is_refused_with_the_cause(data, cause):
    with pytest.raises(Faults, match=cause):
        read_board(decode(data))


def test_poses_read_the_same_from_a_sheet_and_from_toml():
    toml = (
        '[[poses]]\nname = "#1 Waltz"\nkind = "dance"\n'
        '[[poses]]\nname = "Lift 👩‍🔬"\nkind = "acrobatic"\nspaces = [29, 38, 39]'
    )
    want = (ListedPose("#1 Waltz", "dance"), ListedPose("Lift 👩‍🔬", "acrobatic", (29, 38, 39)))
    assert read_poses(POSES) == read_poses(POSES.replace('"', "")) == read_poses(toml) == want


def test_every_fault_in_a_pose_list_is_named_with_its_line():
    found = faults(read_poses, POSES + "#1 waltz,dance,\n,dance,\nHug,,\nSpin,dance,101\n")
    assert [fault.line for fault in found] == [4, 5, 6, 7]
    assert "already on line 2" in found[0].message


def test_what_we_ship_is_sound_and_gentle():
    classic, deluxe, _ = (GAME.configure({}, {"board": t}) for t in GAME.files[0].shipped.values())
    assert set(classic.pose_kinds()) <= set(GENTLE)
    assert {"blue_shell", "koopa", "goomba"} <= set(deluxe.board.kinds.values())


def test_configure_names_the_faults_of_both_files():
    files = {"board": HEADING + "0,egg", "poses": POSES + "Hug"}
    assert [f.line for f in faults(lambda given: GAME.configure({}, given), files)] == [2, 4]


def test_a_mangled_file_raises_nothing_but_faults():
    chance, read = Random(0), 0
    samples = [(read_board, CSV), (read_board, TOML), (read_poses, POSES)]
    samples.append((read_poses, GAME.files[1].shipped["gentle"][:300]))
    junk = [*'"[]{}=,;.#-\n\0²', "", "true", "9" * 5000, "1979-05-27", "[[a]]", "inf"]
    for _ in range(1000):
        reader, text = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(junk) + text[at + chance.randrange(4) :]
        with contextlib.suppress(Faults):
            read += bool(reader(text))
    assert 0 < read < 1000
