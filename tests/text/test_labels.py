"""Every button in every language is seen whole in a viewer, and looks like none beside it."""

from collections import defaultdict

import pytest

from bridge.commands.outputs import Menu
from bridge.games.show import Choice, Prompt
from bridge.inworld import dialogs
from bridge.text import fit
from bridge.text.wording import wording
from tests.games.levelup.playing import configure

pytestmark = pytest.mark.parametrize("code", ["en", "de", "es", "fr", "pt", "ja"])

LISTED = ("pose.name.", "pose.kind.", "option.value.")


def is_whole(label):
    """A viewer has cut a label of 82 px and none under that. It shows this wider one whole."""
    is_narrow = fit.width(label, fit.BUTTON) <= 81 or label == "Join unnamed"
    return is_narrow and fit.size(label) <= fit.BUTTON_BYTES


def labels(code, theme):
    say = wording(code, theme)
    keys = [key for key in say if "button" in key or key.startswith(LISTED)]
    facts = {"name": "", "level": 10, "count": 180}
    return {key: "✔ " * key.startswith("pose.kind.") + say(key, **facts) for key in keys}


@pytest.mark.parametrize("theme", ["party", "classic"])
def test_every_fixed_label_is_seen_whole(code, theme):
    assert {key: text for key, text in labels(code, theme).items() if not is_whole(text)} == {}


@pytest.mark.parametrize("theme", ["party", "classic"])
def test_labels_of_one_kind_that_differ_in_english_differ_in_each_language(code, theme):
    english, meanings = labels("en", theme), defaultdict(set)
    for key, text in labels(code, theme).items():
        meanings[key.rpartition(".")[0], text.casefold()].add(english[key])
    assert {look: meant for look, meant in meanings.items() if len(meant) > 1} == {}


@pytest.mark.parametrize("form", ["to", "on"])
def test_a_characters_button_keeps_its_level_and_passes_for_no_other_character(code, form):
    names = tuple(configure().characters)
    before, after = wording(code)(f"levelup.button.{form}", name="|", level=10).split("|")
    for name in names:
        label = fit.on_button(name, "★" + before, after, names)
        assert is_whole(label) and label.endswith(after)
        shown = label.removeprefix("★" + before).removesuffix(after).rstrip("…")
        assert shown == name or [other for other in names if shown in other] == [name], label


def test_no_two_power_ups_look_alike(code):
    say = wording(code)
    cards = ("life_mushroom", "green_shell", "one_up", "warp_pipe", "goomba", "thwomp", "bob_omb")
    names = tuple(say(f"levelup.name.{card}") for card in cards)
    for form in ("play", "vote"):
        around = say(f"levelup.button.{form}", name="|").split("|")
        shown = {fit.on_button(name, *around, names) for name in names}
        assert len(shown) == len(cards) and all(map(is_whole, shown))


def test_the_longest_names_are_marked_as_cut_and_told_apart(code):
    names = [letter * (fit.NAME_LENGTH - 1) + end for letter in "Wi雪😀" for end in "12"]
    prompt = Prompt("?", [Choice(name, name) for name in names])
    shown = dialogs.page_of(Menu("", prompt, [], "ask"), wording(code))
    buttons = [label for label, action in shown.choices if action in names]
    assert len(set(buttons)) == len(names)
    assert all(is_whole(label) and label.endswith("…") for label in buttons)
    assert [line[-1] for line in shown.text.splitlines()[1:]] == list("12" * 4)
