"""Put a scenario's game on a table, and read off how it stands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bridge.commands import upkeep
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Output, Outputs, Tell
from bridge.games.rules import EVERY_KIND, NO_SEAT, Command, Refused, Seat
from bridge.scenario.file import Remedy, Scenario
from bridge.tables import seating
from bridge.tables.dice import SeededDice
from bridge.tables.people import Person, bot_seat
from bridge.tables.table import Table


class LoadedDice(SeededDice):
    """Shows the faces given. It notes a misfit rather than raise in the middle of a move."""

    def __init__(self, faces: list[int] | None) -> None:
        super().__init__("scenario", "")
        self.faces = faces
        self.misfits: list[str] = []

    @property
    def left(self) -> int:
        return max(0, len(self.faces or ()) - self.rolled)

    def _face(self, sides: int) -> int:
        if self.faces is not None:
            number = self.rolled + 1
            if not self.left:
                self.misfits.append(f"dice: die {number}, a d{sides}, was needed, and none is left")
            elif (face := self.faces[self.rolled]) > sides:
                self.misfits.append(f"dice: die {number} is a d{sides}, which can't show {face}")
            else:
                return face
        return super()._face(sides)


class Staging:
    def __init__(self, scenario: Scenario, table: Table, people: Mapping[str, Person]) -> None:
        """`people` has everyone in `scenario.names`."""
        self.scenario, self.table, self._people = scenario, table, people
        self.dice = LoadedDice(scenario.dice)
        self._refusals = 0

    def set_up(self, ctx: Context) -> Outputs:
        """Raises Faults."""
        scenario, table, game, people = self.scenario, self.table, self.scenario.game, self._people
        humans = [name for name in scenario.players if not bot_seat(name)]
        seats = {n: bot_seat(n) or Seat(str(humans.index(n) + 1)) for n in scenario.players}
        setup, state = game.require_scenarios().load(scenario.own, seats, self.dice)
        for name, who in people.items():
            tokens, kinds = self._belongings(name, seats.get(name), setup, state)
            table.party.see(who)
            table.members.add_tokens(who, tokens, ctx.now)
            if kinds is not None:
                answers = {EVERY_KIND: False} | dict.fromkeys(kinds, True)
                table.members.set_kinds(who, answers, ctx.now)
        seated = {seats[name]: replace(people[name]) for name in humans}
        if scenario.scripted_bots:
            seated |= {
                bot_seat(name): replace(who) for name, who in people.items() if bot_seat(name)
            }
        given = scenario.own.get("options", {})
        for option in game.options:
            if option.name in given:
                table.next.choose_option(game, option.name, option.read(given[option.name]))
        position, scripted = (setup, state), scenario.scripted_bots
        seating.stage(table, game, position, seated, self.dice, ctx.now, scripted=scripted)
        return upkeep.settle(ctx)

    def _belongings(
        self, name: str, seat: Seat | None, setup: object, state: object
    ) -> tuple[int, Sequence[str] | None]:
        """The tokens that a person holds, and the kinds of pose that they accept."""
        game = self.scenario.game
        for latecomer in self.scenario.latecomers:
            if latecomer.name == name:
                return latecomer.tokens, latecomer.accepts
        tokens = game.tokens.held(state).get(seat, 0) if seat and game.tokens else 0
        kinds = game.poses.accepted(setup, state, seat) if seat and game.poses else None
        return tokens, [EVERY_KIND] if kinds is None else kinds

    def remedy(self, line: Remedy, ctx: Context) -> Outputs:
        try:
            match = self.table.require_match()
            seats = {match.names.numbered().name(seat): seat for seat in match.seats}
            command = Command(NO_SEAT, line.verb, tuple(seats.get(arg, arg) for arg in line.args))
            yield from announce(ctx, self.table.act(command, ctx.now, lasting=True))
        except Refused:
            self._refusals += 1

    def note(self, output: Output) -> None:
        self._refusals += isinstance(output, Tell) and output.refused

    def outcome(self) -> dict[str, Any]:
        match = self.table.match
        result: dict[str, Any] = {
            "status": self.table.status,
            "waiting": {"for": [], "to": "nothing"},
            "winners": [],
            "refused": self._refusals,
            "dice_left": self.dice.left,
        }
        if match is None:
            return result
        called = match.names.numbered().name
        names = {seat: called(seat) for seat in (*match.seats, *match.order)}
        if question := match.question:
            awaited = [names[seat] for seat in match.order if seat in question.seats]
            result["waiting"] = {"for": awaited, "to": question.kind}
        result["winners"] = [called(seat) for seat in match.winners]
        return result | match.game.require_scenarios().report(match.setup, match.state, names)

    def unmet(self) -> list[str]:
        return [*self.dice.misfits[:1], *_differences("", self.scenario.expect, self.outcome())]


def _differences(path: str, expected: object, actual: object) -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, part in expected.items():
            if key in actual:
                yield from _differences(f"{path}{key}.", part, actual[key])
            else:
                yield f"{path}{key}: expected, but the outcome has no such entry"
    elif expected != actual or isinstance(expected, bool) != isinstance(actual, bool):
        yield f"{path.rstrip('.')}: expected {expected!r}, got {actual!r}"
