"""Boards and pose lists from other programs and other countries. Nothing is dropped in silence."""

import pytest

from bridge.games.game import Faults
from bridge.games.snl import GAME
from bridge.games.snl.files.board import read_board
from bridge.games.snl.files.poses import menus, read_poses, with_kinds
from bridge.games.snl.rules.setup import Board, ListedPose
from bridge.games.textfile import decode

LINKS = Board("", {4: "ladder", 27: "slide"}, {4: 25, 27: 5})
NOTECARD = """\
TEXT Our sofa = cosy
SITTER 0|Left
POSE Sit|sit_left
TOMENU Dances
MENU Dances|V
SYNC Waltz, slow|waltz_a
[12:01] Sofa: ◆SYNC Tango | tango_a|30|tango_b|-
MENU Lifts
SYNC Lift|lift_a
BUTTON Lamp|99
{Sit}<0,0,1><0,0,0>

SITTER 1|Right
POSE Sit|sit_right
MENU Dances
SYNC Tango|tango_b
SYNC Waltz, slow|waltz_b
MENU Carries
SYNC Lift|lift_b
"""


def read(reader, text):
    warnings = []
    return reader(text, warnings), [str(warning) for warning in warnings]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("社交ダンス", "cp932"),
        ("ソファー、奥", "cp932"),
        ("Беседка", "cp1251"),
        ("У окна №2", "cp1251"),
        ("Łąka", "cp1250"),
        ("Łóżko", "cp1250"),
        ("Café", "cp1252"),
        ("Zoë’s “Größe” – à 5€", "cp1252"),
        ("¿Ação?", "cp1252"),
    ],
)
def test_excels_own_encodings_are_read_and_the_guess_is_told(name, encoding):
    warnings = []
    text = decode(f"name;kind\r\n{name};dance\r\n".encode(encoding), warnings)
    assert read_poses(text) == (ListedPose(name, "dance"),)
    assert [(w.line, "save it as UTF-8" in w.message) for w in warnings] == [(2, True)]


def test_an_encoding_that_cannot_be_guessed_gets_a_request_for_utf_8():
    with pytest.raises(Faults, match="save it as UTF-8"):
        decode("name,kind\n똠,dance".encode("cp949") + b"\x81")


@pytest.mark.parametrize(
    "text",
    [
        "from,to\n4,25\n27,5",
        "4,25\n27,5",
        "sep=;\n4;25\n27;5;snake",
        "start,end,type\n4,25,ladder\n27,5,snake",
        "Square,Type,Goes to\n4,Ladder,25\n27,Snake,5",
        "Square\tGoes to\n3\t3\n4\t25\n27\t5" + "".join(f"\n{n}\t" for n in range(28, 100)),
        "from,to\n4,25\nto,from\n5,27",
        "[ladders]\n4\u00a0=\u00a025\n[slides]\n27\u3000= 5",
    ],
)
def test_ladders_and_slides_as_other_programs_list_them(text):
    assert read(read_board, text) == (LINKS, [])


def test_a_square_column_places_a_pose():
    poses, warnings = read(read_poses, "Pose,Type,Square\nLift,acrobatic,39\nHug,cuddle,")
    assert (poses[0], warnings) == (ListedPose("Lift", "acrobatic", (39,)), [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("from,to,Notes\n4,25\n27,5,steep", 'line 3: the column "Notes", which holds "steep"'),
        ("from,to,\n4,25,,x\n27,5", 'line 2: the column without a heading, which holds "x"'),
        ("from,to,to\n4,25,26\n27,5,5", 'line 2: "26" is a second target'),
        ("8,egg\nfrom,to\n4,25\n27,5", 'line 1: "8" is above the table'),
        ("from,to\n4,25\n27,5\n40,", 'line 4: nothing is given for "40"'),
        ("Von,Nach\n4,25\n27,5", 'line 1: "Von" is above the table'),
        ("from,to\n4,25\n# 8,30\n27,5\n# a remark", 'line 3: "# 8" starts with #'),
        ("from,to,type\n4,25\n27,5\nOurs,,name", 'line 4: "Ours" was left out'),
    ],
)
def test_what_is_left_out_is_named(text, warning):
    board, (found,) = read(read_board, text)
    assert board == LINKS
    assert found.startswith(warning)


def test_a_label_that_reads_as_headings_costs_no_row():
    board = read_board("space,kind,label\n8,pull,from,to\n9,egg,")
    assert (board.kinds, board.labels) == ({8: "pull", 9: "egg"}, {8: "from, to"})


def test_a_second_label_is_told_what_it_replaces():
    board, warnings = read(read_board, "space,kind,label\n8,pull,Sofa\n8,star,Swing")
    assert (board.labels, warnings) == ({8: "Swing"}, ['line 3: this label on 8 replaces "Sofa"'])


def test_a_file_that_loaded_without_a_column_still_loads_if_that_column_is_faulty():
    poses, warnings = read(read_poses, "Pose,Type,Square\nWaltz,dance,the big one")
    assert poses == (ListedPose("Waltz", "dance"),)
    assert 'the column "Square"' in warnings[0]
    assert 'a space is from 1 to 100, not "the"' in warnings[1]


def test_a_notecard_gives_its_poses_and_none_is_gentle():
    poses, warnings = read(read_poses, NOTECARD)
    assert [pose.name for pose in poses] == ["Sit", "Waltz, slow", "Tango", "Lift"]
    assert {pose.kind for pose in poses} == {"unsorted"}
    assert "gives no kinds" in warnings[0]


def test_a_host_gives_a_kind_to_each_menu_of_a_notecard():
    assert list(menus(NOTECARD)) == ["", "Dances", "Lifts"]
    assert read_poses(with_kinds(NOTECARD, ["None", "Dance", ""])) == (
        ListedPose("Waltz, slow", "dance"),
        ListedPose("Tango", "dance"),
        ListedPose("Lift", "unsorted"),
    )
    assert not menus("POSE NAME|KIND\nPOSE one|dance")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"ladders": {"4": 25}}', "this is JSON"),
        ("[\n  [4, 25],\n  [27, 5]\n]", "this is JSON"),
        ("{\\rtf1\\ansi from,to}", "rich text"),
        ("from,to\n80,100", "line 2: the ladder on 80 can't lead to 100: only a roll"),
    ],
)
def test_a_refusal_gives_its_reason(text, reason):
    with pytest.raises(Faults, match=reason):
        read_board(text)


def test_a_list_without_a_gentle_pose_is_warned_of():
    _, (warning,) = read(read_poses, "name,kind\nLift,acrobatic")
    assert "a pull finds nobody" in warning


def test_what_we_ship_has_no_warnings():
    for reader, kind in zip((read_board, read_poses), GAME.files, strict=True):
        assert [read(reader, text)[1] for text in kind.shipped.values()] == [[]] * len(kind.shipped)
