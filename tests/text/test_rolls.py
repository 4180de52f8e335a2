"""The lines are invented: no real die's were to be had."""

import pytest

from bridge.text.names import Known
from bridge.text.rolls import CUES, ODD_DIE, read

KEY = "0b7e6a0c-1111-4222-8333-444455556666"
PEOPLE = {
    KEY: Known("Dee", "dee.marsh"),
    "r2": Known("R2 D12", "droid7"),
    "seven": Known("Dee 7", "lucky.seven"),
    "kit": Known("Kit", "kit.one"),
    "kat": Known("Kit", "kit.two"),
    "sakura": Known("さくら", "sakura"),
    "twelve": Known("12", "dozen"),
    "bo": Known("✿ Bo Peep ✿", "shepherd"),
    "cy": Known("Cy Young", "pitcher"),
}


@pytest.mark.parametrize(
    ("line", "who", "face", "sides"),
    [
        ("Dee rolls 1d12: 6", KEY, 6, 12),
        ("Dee Marsh rolled a 6 (1-12)", KEY, 6, 12),
        ("dee.marsh has rolled 12 on a 12-sided die!", KEY, 12, 12),
        ("Dee (dee.marsh) rolls a d100 and gets 100.", KEY, 100, 100),
        ("[Dice] DEE rolled 1 (1 - 6)", KEY, 1, 6),
        ("🎲 Dee: 1D12 = 9", KEY, 9, 12),
        ("Dee rolls 1d12 (6): total 6", KEY, 6, 12),
        ("Dee rolls 1d12 - 6", KEY, 6, 12),
        ("Dee rolls between 1 and 12 and gets 4", KEY, 4, 12),
        ("Dee throws 1 die with 6 sides: 5", KEY, 5, 6),
        ("Dee rolled 7/12", KEY, 7, 12),
        ("Dee rolled 7 out of 12", KEY, 7, 12),
        ("Dee's roll: 3", KEY, 3, 0),
        ("Rolled 1d6 for Dee: 2", KEY, 2, 6),
        ("Dee würfelt 1W12: 11", KEY, 11, 12),
        ("Dee rolls 1d12: 12", KEY, 12, 12),
        (f"secondlife:///app/agent/{KEY}/about rolls 1d12: 8", KEY, 8, 12),
        ("R2 D12 rolls 1d6: 3", "r2", 3, 6),
        ("droid7 Resident rolled a 3 (1-6)", "r2", 3, 6),
        ("Dee 7 rolls 1d12: 2", "seven", 2, 12),
        ("12 rolls 1d12: 5", "twelve", 5, 12),
        ("Kit (kit.two) rolls 1d12: 5", "kat", 5, 12),
        ("さくらが１ｄ１２を振った：６", "sakura", 6, 12),
        ("✿ Bo Peep ✿ rolls 1d12: 10", "bo", 10, 12),
        ("Cy rolls 1d12: 10", "cy", 10, 12),
        ("Dee rolls 2d6: 7", KEY, 7, ODD_DIE),
        ("Dee rolled 7 (0-11)", KEY, 7, ODD_DIE),
    ],
)
def test_a_roll_is_read(line, who, face, sides):
    assert read(line, "Dice", PEOPLE) == ([who], face, sides)
    assert any(cue in line.lower() for cue in CUES)


def test_a_die_may_take_the_rollers_name():
    assert read("/me rolls 1d12: 6", "Dee Marsh", PEOPLE) == ([KEY], 6, 12)


def test_a_shared_name_fits_both():
    assert read("Kit rolls 1d12: 6", "Dice", PEOPLE).people == ["kit", "kat"]


@pytest.mark.parametrize(
    "name", ["Dee Stone", "Deedee", "Mary Dee", "Mary-Dee", "Dee (not.her)", "Dee 8", "dee.stone"]
)
def test_a_stranger_with_a_like_name_is_nobody(name):
    assert read(f"{name} rolls 1d12: 6", "Dice", PEOPLE).people == []


@pytest.mark.parametrize(
    "rest",
    [
        "rolls 1d12+3: 9",
        "rolls 1d12: 3, 9",
        "rolls 1d12: 4.5",
        "rolls 1d12: -3",
        "rolls 1d12",
        "rolls 1d12: 12 rolls 1d12: 3",
    ],
)
def test_what_could_mean_two_things_has_no_face(rest):
    assert read(f"Dee {rest}", "Dice", PEOPLE).face == 0
