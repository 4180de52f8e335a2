import pytest

from bridge.games.rules import Refused
from tests.games.levelup.playing import RULES, SHOW, Table

LEVELS = {0: ["Mario", "Luigi", "Peach"]}


def movers(table, count):
    seats = []
    for _ in range(count):
        seats += table.question.seats
        table.say(seats[-1], f"up {LEVELS[0][len(seats) % 3]}")
    return seats


def test_a_turn_given_back_is_taken_next_and_the_order_goes_on():
    table = Table.at(LEVELS)
    table.do("", "timeout")
    table.say("", "turn Ann")
    assert table.lines()[0].text.startswith("Correction: Ann gets a turn back")
    with pytest.raises(Refused, match="turn_owed"):
        table.say("", "turn Ann")
    assert movers(table, 5) == ["2", "1", "3", "1", "2"]


def test_every_correction_is_reached_by_buttons():
    table = Table.at(LEVELS)
    skips, away, _ = (choice.action for choice in SHOW.correction(table.stage(), "2").choices)
    assert skips == "gr skips #2"
    one = SHOW.correction(table.stage(), "2", "skips").choices[1].action
    for action in (one, away):
        table.say("", action.removeprefix("gr "))
    assert (table.state.player("2").skips, RULES.away(table.state)) == (1, ["2"])
    table.say("", SHOW.correction(table.stage(), "2").choices[1].action.removeprefix("gr "))
    assert movers(table, 4) == ["1", "3", "1", "2"]


def test_an_undo_is_told_to_those_whose_cards_it_changed():
    table = Table.at({1: ["Mario"]}, blocks={"2": ["coin"]})
    table.say("1", "up Mario")
    earlier = table.copy()
    table.say("1", "open")
    told = [SHOW.changes(table.stage(seat), earlier.stage(seat), seat) for seat in "12"]
    assert told == ["Your hand: empty.", ""]
