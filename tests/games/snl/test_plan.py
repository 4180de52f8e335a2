"""The editor's plan of a board: nothing is lost on the way there and back, and faults find home."""

import json

import pytest

from bridge.games.game import Faults
from bridge.games.snl import GAME, balance
from bridge.games.snl.files import BOARD
from bridge.games.snl.files.board import read_board
from bridge.games.snl.files.plan import plan_of, review

HOUSE = """
name = 'Ann\\'
words = "gentle"
clothes = 6
box = [6]
star = [14]
"Truth or dare" = [14, 70]
box_table = ["strip", "pull", "curse", "egg", "nothing", "Truth or dare"]
labels = {100 = "Home", 14 = "<b>広場</b>"}
decks = {"Deck.1" = ['Say "when"', "# Why?"]}
[effects]
curse = {who = "leader", move = -10, clothes = -99, skips = 2, say = "{player} casts it!"}
"Truth or dare" = {deck = "Deck.1", move = 3, clothes = 2, roll_again = true, icon = "moon"}
"""
CURSE = {"name": "Curse", "way": "-1", "steps": "10"}


@pytest.mark.parametrize("text", [*BOARD.shipped.values(), HOUSE, "4,25\n27,5"])
def test_a_board_comes_back_from_its_plan_as_it_was(text):
    found = review(json.dumps(plan_of(text)))
    assert not found.faults and read_board(found.text) == read_board(text)


def test_a_blank_plan_is_a_board():
    assert read_board(review(json.dumps(plan_of(""))).text).things() == []


@pytest.mark.parametrize(
    ("plan", "part", "words"),
    [
        ({"spaces": {30: {"kind": "ladder", "to": "10"}}}, "space 30", "goes down"),
        ({"spaces": {30: {"kind": "slide", "to": ""}}}, "space 30", "needs a target"),
        ({"spaces": {100: {"kind": "egg"}}}, "space 100", "from 1 to 99"),
        ({"effects": {"a": CURSE | {"steps": "200"}}}, "effect a", "from -99 to 99"),
        ({"effects": {"a": CURSE, "b": CURSE}}, "effect b", "given twice"),
        ({"decks": {"d": {"name": "Dares", "cards": " \n"}}}, "deck d", "1 to 100 cards, not 0"),
        ({"decks": {"d": {"name": "Dares", "cards": "a\n\n" + "b" * 400}}}, "deck d", "Card 2"),
        ({"box": ["pull"] * 5}, "box", "6 or 12"),
        ({"clothes": "0"}, "board", "from 1 to 9"),
    ],
)
def test_a_fault_is_about_the_part_that_has_it(plan, part, words):
    [fault] = review(json.dumps(plan)).faults
    assert fault.part == part and words in fault.message


@pytest.mark.parametrize("name", ["name", "ladders", "star", "effects", "clothes", "labels", ""])
def test_a_kind_named_like_one_of_our_keys_is_a_fault_of_that_kind(name):
    spaces = {
        3: {"kind": "a", "star": True, "label": "x"},
        4: {"kind": "ladder", "to": "25"},
    }
    faults = review(json.dumps({"spaces": spaces, "effects": {"a": CURSE | {"name": name}}})).faults
    assert {fault.part for fault in faults} == {"effect a"}


def test_warnings_are_placed_too():
    found = review(json.dumps({"effects": {"a": CURSE}, "spaces": {9: {"label": "W" * 40}}}))
    assert [warning.part for warning in found.warnings] == ["effect a", "space 9"]


@pytest.mark.parametrize("junk", ["", "[]", '{"spaces": {"x": {}}}', "[" * 5000])
def test_what_is_no_plan_is_refused(junk):
    with pytest.raises(Faults, match="no board"):
        review(junk)


def test_the_brief_balance_is_near_the_full_one(monkeypatch):
    monkeypatch.setattr(balance, "BRIEF_ROLLS", 4000)
    found = balance.in_brief(GAME.setup({}, {}), 6)
    assert [found[key] for key in ("minutes", "lost", "poses")] == pytest.approx([24, 21, 8], 0.2)
