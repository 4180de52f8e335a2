import pytest

from bridge.games.game import Faults, Option
from bridge.games.registry import GAMES

WIDE = Option("channel", "Channel", 5, range(1, 2**62))


@pytest.mark.parametrize(("given", "value"), [(" 7 ", 7), ("007", 7), (10**10, 10**10)])
def test_a_number_is_read_without_trying_each_choice(given, value):
    assert WIDE.read(given) == value


@pytest.mark.parametrize("given", ["", "0", "-1", "1.5", "²", True, "9" * 5000])
def test_what_is_not_in_the_range_is_refused(given):
    with pytest.raises(Faults, match="channel takes 1 to"):
        WIDE.read(given)


def test_every_option_explains_itself():
    for option in (option for game in GAMES.values() for option in game.options):
        assert option.hint, option.name
        assert not option.words or list(option.words) == list(option.choices)
