"""The lines are invented: no real die's were to be had."""

import pytest

from bridge.text.names import Known
from bridge.text.rolls import Line, as_shown

KEY = "0b7e6a0c-1111-4222-8333-444455556666"
DEE = Known("Dee", "dee.marsh")


def forms(text, face, known=DEE, sides=12):
    return {form for form, shown in Line(text, KEY, known).forms(sides).items() if shown == face}


@pytest.mark.parametrize(
    "wording",
    [
        "{name} rolls 1d{sides}: {face}",
        "[Dice] {name} rolled a {face} (1-{sides})",
        "🎲 {name}: 1D{sides} = {face}",
        "{name} rolls 1d{sides} ({face}): total {face}",
        "Rolled 1d{sides} for {name}: {face}",
        "{name}'s luck is {face}/{sides}",
        "{name}が１ｄ{sides}を振った：{face}",
    ],
)
@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("DEE Marsh", DEE),
        ("Dee (dee.marsh)", DEE),
        (f"secondlife:///app/agent/{KEY}/about", DEE),
        ("R2 D12", Known("R2 D12", "droid7")),
        ("droid7 Resident", Known("R2 D12", "droid7")),
        ("✿ Bo Peep ✿", Known("✿ Bo Peep ✿", "shepherd")),
        ("Cy", Known("Cy Young", "pitcher")),
        ("さくら", Known("さくら", "sakura")),
    ],
)
def test_a_form_is_the_same_for_any_name_face_and_size(wording, name, known):
    learned = forms(wording.format(name="Dee", face=5, sides=12), 5)
    assert learned & forms(wording.format(name=name, face=3, sides=6), 3, known, 6)


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} rolls 1d12: 6" for name in ("Dee Stone", "Deedee", "Mary-Dee", "Dee 8", "Bo")),
        *(f"Dee rolls {rest}" for rest in ("2d12: 6", "1d12+3: 6", "1d12: 6, 6", "1d12: -6")),
        "Dee rolls 1d12: 6 rolls 1d12: 3",
        "Dee rolls 1d12: 6.5",
        "Dee rolls 1d6: 6",
    ],
)
def test_another_line_has_another_form(line):
    assert not forms("Dee rolls 1d12: 6", 6) & Line(line, KEY, DEE).forms(12).keys()


def test_a_die_may_take_the_rollers_name():
    assert as_shown("/me rolls 6", "Dee Marsh") == "Dee Marsh rolls 6"
    assert as_shown("You rolled 6", "Dee Marsh") == "You rolled 6"
