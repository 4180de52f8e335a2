"""Mario SNL played without a table."""

from random import Random

from board_art.scenes import Name
from bridge.games.rules import Command, Refused
from bridge.games.show import Stage
from bridge.games.snl import GAME

RULES, SHOW = GAME.rules, GAME.show
NAMES = ["Ann", "Bob", "Cyd", "Dee"]
VENUE = {option.name: option.default for option in GAME.options}


class Dice:
    """The given faces, then seeded ones. `shown` has all that were rolled."""

    def __init__(self, faces=(), seed=0):
        self.faces, self.chance, self.shown = list(faces), Random(seed), []

    def roll(self, sides):
        self.shown.append(self.faces.pop(0) if self.faces else self.chance.randint(1, sides))
        assert 1 <= self.shown[-1] <= sides
        return self.shown[-1]


class Cast:
    def __init__(self, names):
        self.names = names

    def name(self, seat):
        return self.names[seat]

    def art_name(self, seat):
        return Name(self.names[seat])

    def find(self, text):
        if text.startswith("#") and text[1:] in self.names:
            return text[1:]
        for seat, name in self.names.items():
            if name.casefold() == text.casefold():
                return seat
        raise Refused("name_unknown")


class Game:
    """A game under way, with players given as their spaces or their starting values."""

    def __init__(self, *players, dice=(), names=NAMES, theme="party", referee=False, **file):
        self.names = {str(seat): name for seat, name in enumerate(names, 1)}
        file["players"] = [
            {"name": name, **(player if isinstance(player, dict) else {"space": player})}
            for name, player in zip(names, players, strict=False)
        ]
        self.dice = Dice(dice)
        seats = {name: seat for seat, name in self.names.items()}
        self.setup, self.state = GAME.scenarios.load(file, seats, self.dice)
        self.stage = Stage(self.setup, self.state, Cast(self.names), theme, referee)

    def do(self, seat, verb, *args):
        self.events = RULES.apply(self.setup, self.state, Command(seat, verb, args), self.dice)
        return SHOW.narrate(self.stage, self.events)
