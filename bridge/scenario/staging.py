"""Put a scenario's game on a table, and read off how it stands."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from bridge.games.rules import EVERY_KIND
from bridge.inworld.board import Board
from bridge.scenario.file import Scenario
from bridge.tables import rounds
from bridge.tables.dice import SeededDice
from bridge.tables.people import Person, bot_seat
from bridge.tables.settings import DEFAULT_THEME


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
    def __init__(self, scenario: Scenario, board: Board, people: Mapping[str, Person]) -> None:
        """`people` has everyone in `scenario.names`. Raises Faults."""
        self.scenario, self.board = scenario, board
        self.dice = LoadedDice(scenario.dice)
        table, game = board.table, scenario.game
        humans = [name for name in scenario.players if not bot_seat(name)]
        seats = {name: bot_seat(name) or str(humans.index(name) + 1) for name in scenario.players}
        setup, state = game.scenarios.load(scenario.own, seats, self.dice)
        tokens = game.rules.tokens(state)
        late = {latecomer.name: latecomer for latecomer in scenario.latecomers}
        for name, who in people.items():
            board.room.meet(who)
            accepts = late[name].accepts if name in late else [EVERY_KIND]
            held = late[name].tokens if name in late else tokens.get(seats.get(name, ""), 0)
            table.writes += table.venue.add_tokens(who, held, table.now)
            if accepts is not None:
                table.writes += table.venue.set_accepts(who, tuple(accepts), table.now)
        seated = {seats[name]: replace(people[name]) for name in humans}
        if scenario.scripted_bots:
            seated |= {
                bot_seat(name): replace(who) for name, who in people.items() if bot_seat(name)
            }
        table.choose_game(game.key)
        given = scenario.own.get("options", {})
        table.changes(game).update(
            {o.name: o.read(given[o.name]) for o in game.options if o.name in given}
        )
        table.snapshot.party = {people[name].avatar: replace(people[name]) for name in humans}
        play = rounds.lay(table, game, setup, DEFAULT_THEME, seated)
        play.dice, play.sitting.scripted = self.dice, scenario.scripted_bots
        rounds.begin(table, state, [])
        board.room.refusals = 0
        board.settle(board.link.last)

    def outcome(self) -> dict[str, Any]:
        table = self.board.table
        play, question = table.play, table.question()
        result: dict[str, Any] = {
            "status": table.status,
            "waiting": {"for": [], "to": "nothing"},
            "winners": [],
            "refused": self.board.room.refusals,
            "dice_left": self.dice.left,
        }
        if play is None:
            return result
        order = play.rules.seats(play.state)
        names = {seat: play.names.name(seat) for seat in (*play.sitting.seats, *order)}
        if question:
            awaited = [names[seat] for seat in order if seat in question.seats]
            result["waiting"] = {"for": awaited, "to": question.kind}
        result["winners"] = [play.names.name(seat) for seat in play.winners()]
        return result | play.game.scenarios.report(play.setup, play.state, names)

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
