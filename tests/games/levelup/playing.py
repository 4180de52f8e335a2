"""A table of the simplest kind, for playing Level Up! in tests."""

from copy import deepcopy
from random import Random

from board_art.scenes import Name
from bridge.games.game import read_options
from bridge.games.levelup import GAME
from bridge.games.levelup.rules.answers import legal
from bridge.games.rules import Command, Entrant, Refused, is_bot
from bridge.games.show import Stage

RULES, SHOW = GAME.rules, GAME.show
NAMES = dict(zip("12345678", ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay", "Gus", "Hal"], strict=True))
LINEUPS = (
    ["Mario", "Luigi", "Peach", "Daisy", "Toad", "Yoshi"],
    ["Bowser", "Bowser Jr.", "Magikoopa", "Wario", "Waluigi", "Donkey Kong"],
    ["Mario", "Peach", "Toad", "Bowser", "Wario", "Diddy Kong"],
)


class Dice:
    """Seeded, after any faces that it is loaded with."""

    def __init__(self, seed=0, loaded=()):
        self.chance, self.loaded, self.rolled = Random(seed), list(loaded), []

    def roll(self, sides):
        face = self.loaded.pop(0) if self.loaded else self.chance.randint(1, sides)
        assert 1 <= face <= sides
        self.rolled.append(face)
        return face


class Cast:
    def name(self, seat):
        return f"Bot {seat[1:]}" if is_bot(seat) else NAMES[seat]

    def art_name(self, seat):
        return Name(self.name(seat))

    def find(self, text):
        if text.startswith("#"):
            return text[1:]
        if text.startswith("Bot "):
            return f"b{text[4:]}"
        for seat, name in NAMES.items():
            if name.lower() == text.lower():
                return seat
        raise Refused("no_such_player")


def configure(cards="", **options):
    return GAME.configure(read_options(GAME.options, options), {"cards": cards})


class Table:
    def __init__(self, setup, state, dice, events=()):
        self.setup, self.state, self.dice, self.events = setup, state, dice, list(events)

    @classmethod
    def start(cls, seats="123", seed=0, setup=None):
        setup, dice = setup or configure(), Dice(seed)
        state, events = RULES.start(setup, [Entrant(seat) for seat in seats], dice)
        return cls(setup, state, dice, events)

    @classmethod
    def at(cls, levels, hands=((), (), ()), seats="123", **file):
        """Ann, Bob and Cyd in mid-round, with Ann to move."""
        names = {Cast().name(seat): seat for seat in seats}
        file["levels"] = {str(level): standing for level, standing in levels.items()}
        file["players"] = [
            {"name": name, "lineup": lineup, "hand": list(hand)}
            for name, lineup, hand in zip(names, LINEUPS, hands, strict=True)
        ]
        dice = Dice()
        return cls(*GAME.scenarios.load(file, names, dice), dice)

    @property
    def question(self):
        return RULES.question(self.setup, self.state)

    @property
    def seats(self):
        return RULES.seats(self.state)

    def copy(self):
        return Table(self.setup, deepcopy(self.state), Dice(), self.events)

    def stage(self, seat="", referee=False):
        return Stage(self.setup, RULES.view(self.state, seat), Cast(), "party", referee)

    def apply(self, command):
        self.events = RULES.apply(self.setup, self.state, command, self.dice)
        return self.events

    def do(self, seat, verb, *args):
        return self.apply(Command(seat, verb, args))

    def read(self, seat, typed):
        word, _, text = typed.partition(" ")
        return SHOW.read(self.stage(seat), seat, word, text)

    def say(self, seat, typed):
        return self.apply(self.read(seat, typed))

    def lines(self, referee=False):
        return SHOW.narrate(self.stage(referee=referee), self.events)

    def any_command(self, chance):
        """A legal command at random: mostly answers, with cards, silence, coming and going."""
        state = self.state
        people = [seat for seat in self.seats if not is_bot(seat)]
        absent = [seat for seat in NAMES if seat not in self.seats and seat not in state.removed]
        if state.halted:
            return Command("", "resume") if people else Command(chance.choice(absent), "join")
        luck = chance.random()
        if luck < 0.03:
            return Command("", "timeout")
        if luck < 0.06:
            options = [
                Command(seat, "join") for seat in absent[:2] if len(people) < len(self.seats)
            ]
            options += [Command("", "allow", (seat,)) for seat in state.removed]
            for seat in people:
                options.append(Command(seat, "back" if seat in RULES.away(state) else "away"))
                options.append(Command(seat, "leave"))
            options += [Command("", "remove", (seat,)) for seat in people[:1] if not state.removed]
            return chance.choice(options)
        if luck < 0.08:
            player = chance.choice(state.players)
            options = [("skips", player.seat, chance.choice("012")), ("seen", player.seat, "votes")]
            if state.phase != "place" and not state.owed:
                options.append(("turn", player.seat))
            if player.seat in people:
                options.append(("mark", player.seat, "back" if player.away else "away"))
            verb, *args = chance.choice(options)
            return Command("", verb, tuple(args))
        kinds = {}
        for seat in self.seats:
            for command in legal(state, seat):
                kind = command.args[0] if command.verb == "play" else command.verb
                kinds.setdefault(kind, []).append(command)
        return chance.choice(kinds[chance.choice(list(kinds))])


def wild_game(seed, setup=None):
    """Yields one table at its start and after each command of a game played at random."""
    setup = setup or configure(power_ups=("block", "turn", "star")[seed % 3])
    seats = ["1", "2", "b1", "3", "4", "b2"][: 3 + seed % 4]
    table, chance = Table.start(seats, seed, setup), Random(seed)
    table.command = None
    yield table
    for _ in range(3000):
        table.command = table.any_command(chance)
        table.apply(table.command)
        yield table
        if table.question is None:
            return
    raise AssertionError(f"game {seed} doesn't end")
