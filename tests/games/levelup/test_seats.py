"""Rules 15, 16 and 20: clocks, and people who come and go."""

import pytest

from bridge.games.rules import Refused
from tests.games.levelup.playing import RULES, Table

LEVELS = {5: ["Mario"], 0: ["Toad"]}


def test_a_bot_stands_in_and_each_gets_their_own_seat_back():
    table = Table.at(LEVELS)
    table.do("1", "leave")
    table.do("3", "leave")
    assert (table.seats, table.question.seats) == (["b1", "2", "b2"], ("b1",))
    (_, dealt) = table.do("3", "join", "0")
    assert (table.seats, dealt.to) == (["b1", "2", "3"], "3")


def test_a_latecomer_prefers_a_seat_that_is_held_for_nobody():
    table = Table.at(LEVELS, seats=["1", "2", "b1"])
    table.do("1", "leave")
    table.do("4", "join")
    assert table.seats == ["b2", "2", "4"]
    table.do("5", "join")
    with pytest.raises(Refused, match="full"):
        table.do("1", "join")


def test_one_who_is_removed_stays_out_until_allowed():
    table = Table.at(LEVELS)
    table.do("", "remove", "2")
    with pytest.raises(Refused, match="removed"):
        table.do("2", "join")
    table.do("", "allow", "2")
    table.do("2", "join")
    assert table.seats == ["1", "2", "3"]


def test_one_who_takes_over_a_move_gets_a_fresh_clock():
    table = Table.at(LEVELS, seats=["b1", "2", "3"])
    before = table.question.number
    table.do("4", "join")
    assert table.question[:3] == (before + 1, "move", ("4",))


def test_a_vote_keeps_one_clock_as_people_vote_leave_and_come_back():
    table = Table.at(LEVELS)
    table.say("1", "up Mario")
    number = table.question.number
    for seat, verb, awaited in (
        ("1", "yes", ("2", "3")),
        ("2", "leave", ("b1", "3")),
        ("3", "away", ("b1",)),
        ("3", "back", ("b1", "3")),
    ):
        table.do(seat, verb)
        assert table.question[:3] == (number, "vote", awaited)


def test_it_halts_when_every_person_has_lost_three_moves_in_a_row():
    table = Table.at(LEVELS)
    for _ in range(8):
        table.do("", "timeout")
    table.say("3", "up Toad")
    for _ in range(9):
        assert not RULES.halted(table.state)
        table.do("", "timeout")
    assert RULES.halted(table.state) == "silent"
    with pytest.raises(Refused, match="halted"):
        table.say("1", "up Toad")
    table.do("", "resume")
    table.do("", "timeout")
    assert not RULES.halted(table.state)


def test_bots_do_not_play_on_without_a_person():
    table = Table.at(LEVELS, seats=["1", "b1", "b2"])
    table.do("1", "leave")
    assert RULES.halted(table.state) == "deserted"
    with pytest.raises(Refused, match="deserted"):
        table.do("", "resume")
    table.do("1", "join")
    table.do("", "resume")
    assert (RULES.halted(table.state), table.question.seats) == ("", ("1",))


def test_the_last_person_to_go_away_keeps_their_vote():
    table = Table.at(LEVELS, seats=["1", "b1", "b2"])
    for seat, said in (("1", "up Mario"), ("b1", "yes"), ("b2", "yes")):
        table.say(seat, said)
    table.do("1", "away")
    assert RULES.halted(table.state) == "silent"
    table.do("", "resume")
    assert (RULES.away(table.state), table.question[1:3]) == ([], ("vote", ("1",)))
