"""A venue's own effects and cards, as players read them."""

import tomllib
from dataclasses import replace

import pytest

from bridge.games.snl import GAME
from bridge.games.snl.files import BOARD, house
from bridge.games.snl.files.board import read_board
from bridge.games.snl.rules.setup import Setup
from bridge.games.snl.show.scenes import edition, track
from bridge.inworld.ops import DIALOG_BYTES
from bridge.text.fit import size
from bridge.text.wording import languages, wording
from tests.games.snl.playing import SHOW, Game

MASQUERADE = BOARD.shipped["masquerade"]


def landing(effect, *others, name="curse", cards=("Sing",), dice=(), ann=None):
    """Ann is about to land on 25, where the effect is."""
    board = {"words": "gentle", name: [25], "effects": {name: effect}, "decks": {"d": [*cards]}}
    return Game({"space": 20, **(ann or {})}, *others, dice=[5, *dice], board=board)


def test_the_venues_line_is_marked_and_the_game_still_says_what_happened():
    game = landing({"who": "leader", "move": -10, "say": "{player} casts {a} curse!"}, 50)
    assert game.do("1", "roll")[0].text == (
        "Ann rolls 5 and lands on 25. Curse! The house says: “Ann casts {a} curse!” "
        "Bob goes to 40. Next: Bob."
    )
    public = SHOW.narrate(game.stage, GAME.public.events(game.events))
    assert public[0].text == "Ann rolls 5 and lands on 25. Curse! Bob goes to 40. Next: Bob."


def test_a_pick_and_a_token_question_say_what_the_effect_does():
    effect = {"who": "pick", "move": -3, "clothes": -2, "skips": 1, "deck": "d"}
    game = landing(effect, {"space": 50, "tokens": 1}, name="bad_luck")
    assert game.do("1", "roll")[0].text.endswith("Bad luck! Ann, pick a player.")
    does = "back 3, lose 2 hearts, miss 1 turn, a card."
    assert SHOW.prompt(game.stage, "1").text == f"Bad luck! Pick a player: {does}\nBob: 50"
    game.do("1", "pick", "2")
    assert f"Bad luck is about to hit you: {does}" in SHOW.prompt(game.stage, "2").text
    game.do("2", "token")
    assert game.state.ask[:2] == ("roll", "2")
    assert game.dice.shown == [5]


def test_cards_are_private_and_only_those_who_did_theirs_are_named():
    game = landing(
        {"who": "everyone", "deck": "d", "roll_again": True},
        *(91, 0),
        cards=[f"Card {n}" for n in range(1, 13)],
        dice=[12, 1, 1],
    )
    public, *private = game.do("1", "roll")
    assert public.text.endswith("Curse! A card for Ann, Bob and Cyd: /done or /pass.")
    assert private == [
        (f"Your card (Curse), from the house: “Card {n}”", seat)
        for n, seat in ((12, "1"), (1, "2"), (2, "3"))
    ]
    assert game.state.players["2"].space == 91  # A card's 12 launches no Bullet Bill.
    assert [line.to for line in game.do("2", "pass") + game.do("3", "done")] == ["2", "3"]
    assert game.do("1", "done") == [
        ("Well done, Cyd and Ann! Another roll for Ann! Next: Ann.", "")
    ]


def test_cards_lapse_when_the_lander_leaves():
    game = landing({"who": "others", "deck": "d"}, 0, 0)
    game.do("1", "roll")
    assert game.do("1", "leave")[0].text == "Ann leaves the game. On with the game. Next: Bob."


@pytest.mark.parametrize("language", languages())
def test_the_longest_card_fits_a_dialog_whole(language):
    name, card = "雪" * house.LONGEST_NAME, "あ" * (house.CARD_BYTES // 3)
    game = landing({"deck": "d"}, 0, name=name, cards=[card])
    game.do("1", "roll")
    text = SHOW.prompt(replace(game.stage, language=language), "1").text
    assert card in text and size(text) <= DIALOG_BYTES


def test_the_legend_says_what_each_of_the_venues_kinds_does():
    legend = dict(track(read_board(MASQUERADE), wording()).legend)
    assert [legend[icon] for icon in ("skull", "key", "drink", "sparkle", "moon")] == [
        "Curse (leader): back 10",
        "Wardrobe: regain 2 hearts",
        "Toast (everyone): a card",
        "Fairy (last): forward 12, you roll again",
        "Midnight: lose 1 heart, miss 1 turn",
    ]


def test_a_picture_is_out_of_date_only_when_it_would_look_different():
    def edition_with(old, new):
        return edition(read_board(MASQUERADE.replace(old, new)))

    assert edition_with("move = -10", "move = -5") == edition_with("in rhyme", "aloud") == ""
    assert edition_with('"skull"', '"flame"')


@pytest.mark.parametrize(
    ("words", "theme", "dealt"),
    [("gentle", "party", True), ("adult", "classic", True), ("adult", "party", False)],
)
def test_joining_tells_of_cards_only_where_they_are_dealt(words, theme, dealt):
    setup, say = Setup(read_board(MASQUERADE.replace("gentle", words))), wording(theme=theme)
    terms = SHOW.terms(GAME.rules.themed(setup, theme))
    assert terms == (("clothes6", "cards") if dealt else ("clothes6",))
    for text in (SHOW.about(setup, say), SHOW.before_start(setup, say)):
        assert ("/cards off" in text, " 6 " in text) == (dealt, True)


def test_a_box_of_six_asks_for_a_d6():
    game = Game(0, 0, dice=[6], board=tomllib.loads(MASQUERADE))
    game.do("1", "roll")
    assert "Roll the d6" in SHOW.prompt(game.stage, "1").text
