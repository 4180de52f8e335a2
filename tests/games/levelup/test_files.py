"""The cards file, and the game's part of a scenario file."""

import pytest

from bridge.games.game import Faults
from bridge.games.levelup import GAME
from bridge.games.levelup.rules.cards import CARDS
from bridge.games.textfile import decode
from tests.games.levelup.playing import Dice, configure, wild_game

SHIPPED = GAME.files[0].shipped["classic"]


def test_the_shipped_deck():
    counts = configure(SHIPPED).counts
    assert [counts[card] for card in CARDS] == [4] + [2] * 10 + [3] * 5


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff" + SHIPPED.replace("\n", "\r\n"),
        SHIPPED.replace("\n", "\r"),
        SHIPPED.replace("[names]", "[Names]").replace("bob_omb", "Bob-Omb"),
        SHIPPED.replace("= 4", '= "4"').replace("= 3", "= 3.0").replace('"Toad"', '" Toad "'),
    ],
    ids=[
        "empty",
        "windows",
        "old mac",
        "case",
        "loose values",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert configure(decode(text.encode())) == configure(SHIPPED)


def test_a_venue_changes_only_what_it_names():
    setup = configure('[names]\ngoomba = "Zoë’s “Boo”"\n[counts]\ncoin = 0')
    assert (setup.card_names["goomba"], setup.card_names["coin"]) == ("Zoë’s “Boo”", "Coin")
    assert (setup.counts["coin"], setup.counts["thwomp"]) == (0, 3)


def test_a_name_may_have_a_joined_emoji():
    name = "Fix 👨\u200d🔧"
    assert configure(SHIPPED.replace("Mario", name)).characters[0] == name


def test_every_fault_is_given_with_its_line():
    slips = {
        '"Peach"': ('"mario"', "too like another"),
        '"Toad"': ('"Toad, Esq."', "comma"),
        '"Wario"': ('"Wario the Exceedingly Long"', "too long"),
        '"Waluigi"': ('"!!"', "needs a letter"),
        'goomba = "Goomba"': ('goomba = "Coin"', "too like another"),
        'thwomp = "Thwomp"': ("thwomp = 3", "in quotes"),
        "coin = 4": ("coin = 40", "0 to 12"),
        "thwomp = 3\nbob_omb = 3": ("twomp = 3", "'twomp' is no card"),
    }
    text = SHIPPED
    lines = [SHIPPED[: SHIPPED.index(right)].count("\n") + 1 for right in slips]
    for right, (wrong, _) in slips.items():
        text = text.replace(right, wrong)
    with pytest.raises(Faults) as error:
        configure(text)
    assert [fault.line for fault in error.value.faults] == lines
    for fault, (_, cause) in zip(error.value.faults, slips.values(), strict=True):
        assert cause in fault.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[names]\ncoin = Penny", "line 3: not valid TOML.*text goes in quotes"),
        ('\ncharacters = ["A", "B"]', "line 2: 13 characters needed, not 2"),
        ("[counts]\ncoin = 1\ncharacters = []", "line 3: characters must come above"),
        ("[counts]\ncoin = true", "line 2: coin takes a whole number"),
        ("names = 3", "line 1: write .names."),
        ("[decks]", "line 1: 'decks' is no part"),
        ("a = " + "[" * 5000, "too deep"),
        ("#" * 30_000, "20,000 characters at most"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_told_why(text, message):
    with pytest.raises(Faults, match=message):
        configure(text)


@pytest.mark.parametrize("count", [0, 1, 12])
def test_any_deck_makes_a_game_that_ends(count):
    setup = configure("[counts]\n" + "\n".join(f"{card} = {count}" for card in CARDS))
    *_, table = wild_game(count, setup)
    assert table.state.winners


SEATS = {"Ann": "1", "Bob": "2", "Cyd": "3"}
PLAYERS = [{"name": name} for name in SEATS]


def test_a_scenario_deals_the_line_ups_that_it_leaves_out():
    _, state = GAME.scenarios.load({"players": PLAYERS}, SEATS, Dice(loaded=[1, 1, 1]))
    assert [player.lineup for player in state.players] == [[0, 1, 2, 3, 4, n] for n in (5, 6, 7)]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ({"players": PLAYERS[:2]}, "3 to 6 players"),
        ({"players": [{"name": "Ann", "lineup": ["Mario"]}, *PLAYERS[1:]]}, "6 different"),
        ({"players": [{"name": "Ann", "hand": ["red_shell"]}, *PLAYERS[1:]]}, "'red_shell'"),
        ({"round": 4}, "round takes 1 to 3"),
        ({"level": {}}, "can't have 'level'"),
        ({"levels": {"6": []}}, "can't have '6'"),
        ({"levels": {"1": ["Sonia"]}}, "can't have 'Sonia'"),
        ({"levels": {"10": ["Mario", "Toad"]}}, "no room"),
        ({"levels": {"1": ["Toad"], "2": ["Toad"]}}, "twice"),
        ({"blocks": {"1": ["coin"]}}, "needs .levels."),
        ({"power_deck": "thwomp"}, "must be a list"),
    ],
)
def test_a_bad_scenario_is_told_why(file, message):
    with pytest.raises(Faults, match=message):
        GAME.scenarios.load({"players": PLAYERS} | file, SEATS, Dice())
