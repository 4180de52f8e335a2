import pytest

from bridge.games.rules import Refused
from bridge.tables.people import Names, Person, nobody
from bridge.text.names import same_username

PEOPLE = {
    "1": Person("a", "Ann", "ann.smith"),
    "2": Person("b", "ann", "ann.jones", unnamed=True),
    "3": Person("c", "Annabel Lee", "poe"),
    "4": Person("d", "Bot 1", "joker"),
    "5": nobody(),
}


def test_each_seat_has_a_name_of_its_own():
    assert [Names(PEOPLE).name(seat) for seat in [*PEOPLE, "b1"]] == [
        *("Ann (ann.smith)", "ann (ann.jones)", "Annabel Lee"),
        *("Bot 1 (joker)", "Player 5", "Fizzbot"),
    ]


def test_a_bot_is_found_by_its_name_and_nobody_can_pass_for_it():
    names = Names({"1": Person("a", "FIZZBOT", "joker")})
    assert names.name("1") == "FIZZBOT (joker)"
    assert names.find("wisp", {"1": 1, "b1": 2, "b2": 3}) == "b2"
    assert (names.numbered().name("b2"), names.name("b40")) == ("Bot 2", "Bot 40")


def test_in_public_an_unnamed_player_does_not_even_show_through_a_namesake():
    names = Names(PEOPLE, public=True)
    assert (names.name("1"), names.name("2"), names.art_name("2").username) == (
        "Ann",
        "Player 2",
        "",
    )


@pytest.mark.parametrize(
    ("text", "seat"),
    [("#2", "2"), ("ANN.JONES", "2"), ("annab", "3"), (" annabel   lee ", "3"), ("bot 1", "b1")],
)
def test_typed_text_finds_a_seat(text, seat):
    assert Names(PEOPLE).find(text) == seat


@pytest.mark.parametrize(
    ("text", "reason"), [("ann", "name_shared"), ("zed", "name_unknown"), (" ", "name_missing")]
)
def test_text_that_finds_no_one_seat_is_refused(text, reason):
    with pytest.raises(Refused, match=reason):
        Names(PEOPLE).find(text)


def test_a_username_is_known_however_it_is_written():
    assert same_username("Ann Smith", "ann.smith")
    assert same_username("Ann Resident", "ann")
    assert not same_username("ann", "ann.smith")
    assert not same_username("", "")
