"""Boards and pose lists from other programs and other countries. Nothing is dropped in silence."""

import pytest

from bridge.games.game import Faults
from bridge.games.snl import GAME
from bridge.games.snl.files.board import read_board
from bridge.games.snl.files.poses import menus, read_poses, with_kinds
from bridge.games.snl.rules.setup import Board, ListedPose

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
    "text",
    [
        "from,to\n4,25\n27,5",
        "4,25\n27,5",
        "sep=;\n4;25\n27;5;snake",
        "start,end,type\n4,25,ladder\n27,5,snake",
        "Square,Type,Goes to\n4,Ladder,25\n27,Snake,5",
        "Square\tGoes to\n3\t3\n4\t25\n27\t5" + "".join(f"\n{n}\t" for n in range(28, 100)),
        "from,to\n4,25\nto,from\n5,27",
        "ladders.4 = 25\nslides.27 = 5",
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Pose,Type,Square\nWaltz,dance,big", 'line 2: a space is from 1 to 100, not "big"'),
        ("Our poses\nname;spaces\nWaltz;29", 'line 2: no column is headed "kind"'),
        ("Waltz,dance", "line 1: no heading row"),
        ("ANIM|waltz_a|<0,0,1>|<0,0,0>\nANIM|waltz_b|<1,0,1>|<0,0,0>", "this is an nPose card"),
    ],
)
def test_a_refused_pose_list_is_told_the_true_cause(text, cause):
    with pytest.raises(Faults, match=cause):
        read_poses(text)


def test_toml_whose_text_reads_as_headings_is_still_toml():
    assert read_board('name = "Up, from, to, down"\negg = [5]').kinds == {5: "egg"}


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
        ("```toml\negg = [5]\n```", "Markdown fence"),
        ("egg = [5]\nname = “Ours”", "line 2: not valid TOML.*curly quotes"),
        ("[ladders]\n4\u00a0= 25", "line 2: not valid TOML.*special space"),
        ("ladders.4 = 25\nladders.5 =", "line 2: not valid TOML"),
        ("from,label\n4,Sofa", 'line 1: no column is headed "kind"'),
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
