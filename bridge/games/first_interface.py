"""Runs a game that was written for release 1's `Rules` and `Show`.

Those had no defaults and were not subclassed. A show took a theme's name where it now takes a
`Wording`, and held the poses; the rules held the tokens.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from board_art.scenes import Name, Scene, TrackScene
from bridge.games.extras import Pose
from bridge.games.game import Game
from bridge.games.rules import NO_SEAT, Entrant, Event, Refused, Seat
from bridge.games.show import Feat, Floor, Line, Piece, Row, Stage, Trail
from bridge.text.wording import DEFAULT_THEME, Wording


def adapted(game: Game[Any, Any]) -> Game[Any, Any]:
    """The game with today's interface. One that has it already is returned as it is."""
    if not hasattr(game.show, "pose_kinds"):
        return game
    rules: Any = _Rules(game.rules)
    show: Any = _Show(game)
    extras = _Extras(game)
    return replace(game, rules=rules, show=show, poses=extras, tokens=extras)


class _Rules:
    def __init__(self, old: Any) -> None:
        self._old = old

    def __getattr__(self, name: str) -> Any:
        return getattr(self._old, name)

    def options(self, setup: Any, state: Any) -> Mapping[str, bool | int | str]:
        return {}

    def after_undo(self, events: Sequence[Event], dice: int) -> None:
        return None

    def die(self, setup: Any, state: Any) -> int:
        return 0


class _Show:
    def __init__(self, game: Game[Any, Any]) -> None:
        self._game = game
        self._old: Any = game.show

    def __getattr__(self, name: str) -> Any:
        return getattr(self._old, name)

    def intro(self, say: Wording) -> str:
        return str(self._old.intro(say.theme))

    def about(self, setup: Any, say: Wording) -> str:
        return self.intro(say)

    def terms(self, setup: Any) -> tuple[str, ...]:
        return ()

    def meanwhile(self, stage: Stage[Any, Any], seat: Seat, was: Mapping[str, int]) -> str:
        return ""

    def help(self, say: Wording) -> str:
        return str(self._old.help(say.theme))

    def undo_warning(self, say: Wording, events: Sequence[Event]) -> str:
        return str(self._old.undo_warning(events))

    def narrate(self, stage: Stage[Any, Any], events: Sequence[Event]) -> list[Line]:
        """A show used to mark its own public lines."""
        lines = self._old.narrate(stage, events)
        return [Line(line.text.removeprefix("» "), line.to) for line in lines]

    def subtitle(self, stage: Stage[Any, Any]) -> str:
        return str(self._old.scene(stage, []).title.removeprefix(self._game.title).strip())

    def standings(self, stage: Stage[Any, Any]) -> list[Row]:
        scene = self._old.scene(stage, [])
        drawn = scene.tokens if isinstance(scene, TrackScene) else scene.scores
        numbers = {badge.name: badge.number + 1 for badge in drawn}
        return [
            row._replace(
                number=numbers.get(stage.cast.art_name(row.seat), 0),
                score=int(row.figure) if row.figure.isdecimal() else 0,
            )
            for row in self._old.standings(stage)
        ]

    def takes_bare_answer(self, stage: Stage[Any, Any], seat: Seat) -> bool:
        return False

    def correction(self, stage: Stage[Any, Any], seat: Seat, word: str = "") -> None:
        return None

    def hands(self, stage: Stage[Any, Any], seat: Seat) -> list[Any]:
        return []

    def figures(self, stage: Stage[Any, Any], seat: Seat) -> Mapping[str, int]:
        return {}

    def changes(self, before: Stage[Any, Any], after: Stage[Any, Any], seat: Seat) -> str:
        now = str(self._old.whereabouts(after, seat))
        return "" if now == self._old.whereabouts(before, seat) else now

    def before_start(self, setup: Any, say: Wording) -> str:
        return say("game.before_start")

    def feats(self, stage: Stage[Any, Any], seat: Seat) -> list[Feat]:
        return []

    def markers(self, stage: Stage[Any, Any]) -> list[Piece]:
        return []

    def motion(self, stage: Stage[Any, Any], events: Sequence[Event]) -> list[Trail]:
        return list(self._old.trails(stage, events))

    def backdrop(self, setup: Any, say: Wording) -> Scene:
        scene: Scene = self._old.backdrop(setup, say.theme)
        return scene

    def floor(self, setup: Any, say: Wording) -> Floor | None:
        scene = self.backdrop(setup, say)
        return Floor(scene.track.name, scene) if isinstance(scene, TrackScene) else None

    def resting_pieces(self, setup: Any, say: Wording) -> list[Piece]:
        """Such a game can only lay out a match: take a new one's pieces, less the players' own."""
        rules = self._game.rules
        seats = [Seat(f"b{number + 1}") for number in range(self._game.players[0])]
        state, _ = rules.start(setup, [Entrant(seat) for seat in seats], _AnyDice())
        stage = Stage(setup, rules.view(state, NO_SEAT), _Nameless(), say.theme)
        return [piece for piece in self._old.pieces(stage) if piece.key not in seats]


class _Extras:
    """Both `Poses` and `Tokens`. Their answers are empty in a game that has neither."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self._rules: Any = game.rules
        self._show: Any = game.show

    def kinds(self, setup: Any) -> Mapping[str, bool]:
        return dict(self._show.pose_kinds(setup))

    def accepted(self, setup: Any, state: Any, seat: Seat) -> Sequence[str] | None:
        return None

    def current(self, setup: Any, view: Any) -> Sequence[Pose]:
        return list(self._show.poses(Stage(setup, view, _Nameless(), DEFAULT_THEME)))

    def held(self, state: Any) -> Mapping[Seat, int]:
        return dict(self._rules.tokens(state))


class _AnyDice:
    def __init__(self) -> None:
        self._chance = Random(0)

    def roll(self, sides: int) -> int:
        return self._chance.randint(1, sides)


class _Nameless:
    def name(self, seat: Seat) -> str:
        return seat

    def art_name(self, seat: Seat) -> Name:
        return Name(seat)

    def find(self, text: str) -> Seat:
        raise Refused("name_unknown")
