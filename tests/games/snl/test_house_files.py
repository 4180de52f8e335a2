"""House rules in a board's file."""

import pytest

from bridge.games.game import Faults
from bridge.games.snl.files import BOARD, house
from bridge.games.snl.files.board import read_board, to_toml
from bridge.games.snl.rules.effects import Effect

MASQUERADE = """\
name = "Masquerade"
words = "gentle"
clothes = 6
box = [6, 12]
box_table = ["strip", "pull", "curse", "egg", "wardrobe", "truth"]
curse = [14, 70]
wardrobe = [33]
truth = [21, 52]

[effects.curse]
who = "leader"
move = -10
say = "{player} casts a curse!"
icon = "skull"

[effects.wardrobe]
clothes = 2

[effects.truth]
deck = "truths"

[decks]
truths = ["What did you build first?", "Which region do you miss?"]
"""


def faults(text):
    with pytest.raises(Faults) as raised:
        read_board(text)
    return raised.value.faults


def test_every_key_is_read():
    warnings = []
    board = read_board(MASQUERADE, warnings)
    assert (board.gentle, board.clothes, warnings) == (True, 6, [])
    assert board.box_table == ("strip", "pull", "curse", "egg", "wardrobe", "truth")
    assert (board.kinds[14], board.kinds[33], board.kinds[52]) == ("curse", "wardrobe", "truth")
    assert board.own == {
        "curse": Effect("leader", -10, say="{player} casts a curse!", icon="skull"),
        "wardrobe": Effect(clothes=2, icon="sparkle"),
        "truth": Effect(deck="truths", icon="cards"),
    }
    assert board.decks == {"truths": ("What did you build first?", "Which region do you miss?")}


@pytest.mark.parametrize("text", [MASQUERADE, *BOARD.shipped.values()])
def test_a_board_is_written_as_it_is_read(text):
    board = read_board(text)
    assert read_board(to_toml(board)) == board


def test_names_match_however_they_are_typed_and_keep_their_spelling():
    board = read_board(
        'truth-or-dare = 5\nbox = 6\nBox_Table = ["Full Strip", "TRUTH OR DARE", "nothing", '
        '"skip", "swap", "goomba"]\n[Effects."Truth or Dare"]\nWho = "Row"\nDeck = "T"\n'
        'roll-again = "yes"\nsay = """One\nline"""\n[decks]\nt = [" Why?\\n"]'
    )
    assert board.kinds[5] == board.prizes[1] == "Truth or Dare"
    assert board.prizes[0] == "full_strip"
    assert board.own["Truth or Dare"] == Effect(
        "row", roll_again=True, deck="t", say="One line", icon="cards"
    )
    assert board.decks == {"t": ("Why?",)}


@pytest.mark.parametrize(
    ("old", "new", "line", "about", "message"),
    [
        ('"gentle"', '"mild"', 2, ("words",), "there are gentle, adult"),
        ("clothes = 6", "clothes = 10", 3, ("clothes",), "from 1 to 9"),
        ("clothes = 6", "clothes = 0", 3, ("clothes",), "from 1 to 9"),
        ('"strip", ', "", 5, ("box_table",), "6 or 12 effects, not 5"),
        ('"egg"', '"ladder"', 5, ("box_table", 3), "no effect for a box"),
        ('"egg"', '"cures"', 5, ("box_table", 3), "did you mean curse?"),
        ("curse = [", "cures = [", 6, ("cures",), "no kind of space; did you mean curse?"),
        ("[33]", "[14]", 7, ("space", 14), "two things on it"),
        ("[33]", "[100]", 7, ("space", 100), "from 1 to 99"),
        ('"leader"', '"first"', 11, ("effects", "curse", "who"), "no choice for who"),
        ("-10", "-1.5", 12, ("effects", "curse", "move"), "whole number"),
        ("move = -10", "skips = 4", 12, ("effects", "curse", "skips"), "from 1 to 3"),
        ("move = -10", "roll_again = 2", 12, ("effects", "curse", "roll_again"), "true or false"),
        ("move = -10", "egg = true", 12, ("effects", "curse", "egg"), "no key of an effect"),
        ("move = -10", "star = [3]", 12, ("effects", "curse", "star"), "above the first"),
        ("a curse!", "o" * 120, 13, ("effects", "curse", "say"), "120 characters"),
        ('"skull"', '"skul"', 14, ("effects", "curse", "icon"), "did you mean skull?"),
        ('deck = "truths"', 'deck = "dares"', 20, ("effects", "truth", "deck"), "is no deck"),
        ("first?", "あ" * 100, 23, ("decks", "truths", 0), "card 1 of the deck"),
        ('"What did you build first?"', '" "', 23, ("decks", "truths", 0), "needs some text"),
        ("truths = [", "truths = [" + '"?",' * 99, 23, ("decks", "truths"), "1 to 100 cards"),
        ("[decks]", "[decks]\nnone = []", 23, ("decks", "none"), "1 to 100 cards"),
        ("[decks]", "[effects.Truth]\n[decks]", 22, ("effects", "Truth"), "given twice"),
    ],
)
def test_a_fault_has_its_line_and_what_it_is_about(old, new, line, about, message):
    (fault,) = faults(MASQUERADE.replace(old, new))
    assert (fault.line, fault.about) == (line, about)
    assert message in fault.message


@pytest.mark.parametrize(
    "name", ["strip", "Ladders", "nothing", "swap", "name", "decks", "move", "walk", "landed-on"]
)
def test_an_effect_may_not_have_a_name_of_ours(name):
    (fault,) = faults(f"star = 5\n[effects.{name}]\nmove = 1")
    assert "uses the name" in fault.message


def test_too_much_is_one_fault():
    effects = "".join(f"[effects.e{n}]\nmove = 1\n" for n in range(house.MAX_EFFECTS + 1))
    assert [f.message for f in faults("e1 = 4\n" + effects)] == [
        "there are 13 effects, and the most is 12"
    ]
    decks = "".join(f"d{n} = {['?'] * 80}\n" for n in range(4))
    assert "320 cards in all" in faults("star = 5\n[decks]\n" + decks)[0].message


WALL = f"wall = {list(range(30, 42))}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WALL + "[effects.wall]\nmove = -15", "can't be won: no roll gets past the spaces around"),
        (WALL + '[effects.wall]\nmove = -15\nwho = "leader"', "can't be won"),
        (WALL + "[effects.wall]\nmove = -12\nroll_again = true", "round for ever"),
        (
            WALL.replace("wall", "box") + f"box_table = {['wall'] * 6}\n[effects.wall]\nmove = -15",
            "can't be won",
        ),
        (
            # Every roll from the start climbs past the wall, but one who is sent back is trapped.
            f"wall = {list(range(31, 43))}\nup = {list(range(1, 13))}\nshove = 80\n"
            "[effects.up]\nmove = 50\n[effects.wall]\nmove = -12\n"
            '[effects.shove]\nwho = "others"\nmove = -30',
            "can't be won from space 30",
        ),
    ],
)
def test_a_board_that_traps_a_player_is_a_fault(text, message):
    (fault,) = faults(text)
    assert message in fault.message
    assert fault.about[0] == "space"


def test_a_wall_that_spares_the_lander_is_no_fault():
    assert read_board(WALL + '[effects.wall]\nmove = -15\nwho = "others"')


def test_what_will_not_play_as_written_is_a_warning():
    warnings = []
    text = MASQUERADE.replace("box = [6, 12]", "").replace("truth = [21, 52]", "")
    text = text.replace("{player}", "{name}").replace("clothes = 2", 'icon = "skull"')
    read_board(text + 'dares = ["Sing"]', warnings)
    assert [(warning.line, warning.message) for warning in warnings] == [
        (5, "the box's prizes are not used, as no space is a box"),
        (13, '"{name}" is said as it stands; only {player} is filled in'),
        (14, '"curse" has the icon of "wardrobe"'),
        (16, 'the effect "wardrobe" does nothing'),
        (17, '"wardrobe" has the icon of "curse"'),
        (19, 'the effect "truth" is on no space and in no box'),
        (24, 'no effect deals from the deck "dares"'),
    ]
