"""A yes to one pose never plays another."""

from dataclasses import replace
from random import Random

import pytest

from bridge.games.game import Faults
from bridge.games.rules import Refused
from bridge.games.snl import GAME
from bridge.games.snl.files.poses import listing, read_poses, with_kinds
from tests.games.snl.playing import SHOW, Game

ONE, TWO = "Slow dance by the window 1", "Slow dance by the window 2"
SOUND = "POSE Rest|rest\nSYNC Waltz|waltz\n"


def card(left, right=None):
    return f"SITTER 0\n{SOUND}{left}\nSITTER 1\n{SOUND}{right or left}\n"


def sheet(*names):
    return "name,kind\n" + "".join(f"{name},dance\n" for name in ("Waltz", *names))


FAULTY = [
    (card(f"SYNC {ONE}|a\nSYNC {TWO}|b"), "keeps 23 letters"),
    (card(f"POSE {ONE}\nPOSE {TWO}|b"), "keeps 23 letters"),
    (card("SYNC Disco M|m", "SYNC Disco F|f"), "not among the poses of SITTER 1"),
    (card("SYNC Hug|a", "SYNC hug|b"), 'is "hug" on line 8'),
    (card("SYNC Hug|a\nSYNC hug|b"), 'is "hug" on line 5'),
    (card("SYNC Hug  01|a"), "double space"),
    (card("SYNC Hug\u00a001|a"), "hidden character"),
    (card("MENU Cuddle\nPOSE 1|hug\nMENU Adult\nSYNC 1|other"), "another animation on line 7"),
    (card("MENU Cuddle\nPOSE 1|hug", "MENU Adult\nPOSE 1|other"), "another menu"),
    (card("MENU Adult\nSYNC Rest|other"), "another animation"),
    (sheet(ONE, TWO), "keeps 23 letters"),
    (sheet(ONE[:23] + "x", ONE[:23]), "keeps 23 letters"),
    (sheet("💃" * 12 + "1", "💃" * 12 + "2"), "keeps 23 letters"),
    (sheet("Rest"), "to stop a pose"),
    (sheet("P:Lift"), "starts with P:"),
    (
        "".join(f'[[poses]]\nname = "{n}"\nkind = "dance"\n' for n in ("Waltz", ONE, TWO)),
        "keeps 23 letters",
    ),
]


def pulling(setup):
    game = Game(20, 5, dice=[9], board={"pull": [29]})
    game.setup = replace(setup, board=game.setup.board)
    game.stage = replace(game.stage, setup=game.setup)
    game.do("1", "roll")
    return game


@pytest.mark.parametrize(("text", "why"), FAULTY)
def test_a_name_that_furniture_could_mistake_is_a_fault(text, why):
    with pytest.raises(Faults, match=why):
        listing(text)


@pytest.mark.parametrize("text", [text for text, _ in FAULTY])
def test_a_stored_list_keeps_such_a_pose_and_never_offers_it(text):
    game = pulling(GAME.configure({}, {"poses": text}))
    assert [c.action for c in SHOW.prompt(game.stage, "1", "pose 2").choices[:-2]] == [
        "pick #2, Waltz"
    ]
    withheld = [pose.name for pose in game.setup.poses if pose.name != "Waltz"]
    assert withheld
    for name in withheld:
        with pytest.raises(Refused, match="no_such_pose"):
            game.do("1", "pick", "2", name)


def test_a_sound_notecard_offers_all_but_its_rest():
    text = card(f"SYNC {ONE}|a\nMENU Favourites\nSYNC Waltz | waltz")
    assert [pose.name for pose in read_poses(text)] == ["Waltz", ONE]


def test_a_menu_that_is_left_out_is_still_on_the_furniture():
    with pytest.raises(Faults, match=f'^line 7: "{TWO}"'):
        with_kinds(card(f"MENU A\nSYNC {ONE}|a\nMENU B\nSYNC {TWO}|b"), ["dance", "none", "dance"])
    with pytest.raises(Faults, match="Rest"):
        with_kinds(card("MENU A\nSYNC Rest|b\nMENU B\nSYNC Hug|c"), ["none", "dance"])


def test_each_sitter_of_a_notecard_without_faults_plays_the_line_that_has_the_name():
    chance, sound = Random(1), 0
    names = ["Hug", "hug", "Hug 1", "Hug  1", "P:Hug", "Rest", ONE, TWO, ONE[:23], "Jig"]
    for _ in range(400):
        lines = [
            (chance.choice(["POSE", "SYNC"]), chance.choice(names), f"a{number}")
            for number in range(chance.randint(1, 4))
        ]
        sitters = lines, chance.sample(lines, len(lines) - chance.randint(0, 1))
        texts = ("\n".join(f"{c} {name}|{a}" for c, name, a in own) for own in sitters)
        try:
            poses = read_poses(card(*(text + "\n" for text in texts)))
        except Faults:
            continue
        sound += 1
        for own in sitters:
            # As [AV]sitA files the names, and [AV]sitB looks one up.
            filed = {"P:" * (c == "POSE") + name[:23]: a for c, name, a in reversed(own)}
            for name in (pose.name for pose in poses[1:]):
                played = filed.get(name[:23]) or filed["P:" + name[:23]]
                assert {played} == {a for _, written, a in own if written == name}
    assert sound > 40
