"""A game's moves as the public may know them. Every page, picture and post starts from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from board_art import Scene, StairScene, TrackScene, alt_text, key
from board_art.alt import bench
from board_art.palette import ink_on
from board_art.spelling import is_right_to_left, isolate_names
from bridge.games.look import PLAIN, Look
from bridge.games.registry import AnyGame
from bridge.games.rules import NO_SEAT, Event, Question, Seat
from bridge.games.show import Stage
from bridge.store.move_log import MoveRow
from bridge.tables.match import read_move, read_state
from bridge.tables.people import Names, Person
from bridge.tables.records import GameRecord
from bridge.tables.settings import Settings
from bridge.text.pictures import worded
from bridge.text.wording import DEFAULT_THEME, ENGLISH, Wording

RECENT_LINES = 7


def public_theme(theme: str, settings: Settings) -> str:
    return theme if settings.theme_in_public else DEFAULT_THEME


def unchecked_dice(record: GameRecord, say: Wording) -> str:
    """Why a game's dice can't be checked, or "" if they can."""
    return record.unchecked and say(f"page.dice.{record.unchecked}")


def described(scene: Scene, url: str, drawn_in: str, alt: str = "") -> dict[str, Any]:
    """What a page needs to show the bare picture at `url`, with `scene`'s words as text."""
    return {
        "url": url,
        "alt": alt or alt_text(scene),
        "notes": list(bench(scene)) if isinstance(scene, StairScene) else [],
        "legend": [
            {"icon": key.KINDS.index(kind), "text": text}
            for kind, text in key.entries(scene).items()
        ],
        "icons": {"url": f"/icons.webp?language={drawn_in}", "count": len(key.KINDS)},
    }


class Standing(NamedTuple):
    seat: Seat
    name: str
    figure: str
    notes: str
    number: int
    """The number on their token."""
    colour: str
    ink: str
    asked: bool
    won: bool


@dataclass
class Moment:
    """A game just after one step."""

    game: AnyGame
    venue: str
    number: int
    stage: Stage[Any, Any]
    events: list[Event]
    halt: str = ""
    """Why nobody is to play, whatever the rules wait for."""

    def halted(self, why: str) -> "Moment":
        return replace(self, halt=why)

    @cached_property
    def scene(self) -> Scene:
        return self._finished(self.game.show.scene(self.stage, self.events))

    @cached_property
    def alt(self) -> str:
        return alt_text(self.scene)

    @property
    def sheet(self) -> Scene | None:
        sheet = self.game.show.sheet(self.stage)
        return sheet and self._finished(sheet)

    def _finished(self, scene: Scene) -> Scene:
        scene = self.game.dress(scene, self.stage.look, self.stage.say)
        scene = replace(worded(scene, self.stage.say), venue=self.venue)
        if not self.halt:
            return scene
        if isinstance(scene, TrackScene):
            tokens = tuple(replace(token, to_move=False) for token in scene.tokens)
            return replace(scene, tokens=tokens, caption=self.halt)
        scores = tuple(replace(score, to_move=False) for score in scene.scores)
        return replace(scene, scores=scores, caption=self.halt)

    @cached_property
    def headline(self) -> str:
        return self.halt or self.game.headline(self.stage)

    @property
    def subtitle(self) -> str:
        return self.game.show.subtitle(self.stage)

    @cached_property
    def winners(self) -> Sequence[Seat]:
        return self.game.rules.winners(self.stage.view)

    @cached_property
    def question(self) -> Question | None:
        return self.game.rules.question(self.stage.setup, self.stage.view)

    @property
    def lines(self) -> list[str]:
        told = self.game.show.narrate(self.stage, self.events) if self.events else []
        return [line.text for line in told if not line.to]

    @cached_property
    def standings(self) -> list[Standing]:
        """The leader first."""
        cast, question = self.stage.cast, self.question
        rows = sorted(
            enumerate(self.game.show.standings(self.stage), 1),
            key=lambda entry: (entry[1].seat not in self.winners, -entry[1].score),
        )
        return [
            Standing(
                row.seat,
                cast.name(row.seat),
                row.figure,
                row.notes,
                row.number or place,
                "#" + bytes(row.colour).hex(),
                "#" + bytes(ink_on(row.colour)).hex(),
                question is not None and row.seat in question.seats and not self.halt,
                row.seat in self.winners,
            )
            for place, row in rows
        ]


class PublicMatch:
    def __init__(
        self,
        game: AnyGame,
        setup: object,
        seats: Mapping[Seat, Person],
        theme: str,
        venue: str,
        language: str = ENGLISH,
        look: Look = PLAIN,
    ) -> None:
        """`theme` must come from `public_theme`."""
        self._game, self._setup, self._theme, self._venue = game, setup, theme, venue
        self._language, self._seats, self._look = language, list(seats), look
        self.names = Names(seats, public=True, language=language)

    def at(self, row: MoveRow) -> Moment:
        """`row` stands for a step: see `steps`."""
        game = self._game
        view = game.rules.view(read_state(game, row), NO_SEAT)
        events = [event for event in read_move(row).events if not event.to]
        if game.public:
            view, events = game.public.view(view), game.public.events(events)
        stage = Stage(
            self._setup, view, self.names, self._theme, language=self._language, look=self._look
        )
        moment = Moment(game, self._venue, row.number, stage, events)
        if game.public and not (moment.winners or moment.question):
            is_halted = game.rules.halted(view)
            return moment.halted(moment.headline if is_halted else stage.say("page.game.private"))
        return moment

    def told(self, moment: Moment, rows: Sequence[MoveRow]) -> dict[str, Any]:
        """What a page says in words. `rows` are the last steps up to this moment."""
        caption, headline = moment.scene.caption, moment.headline
        names = [name for name in map(self.names.name, self._seats) if is_right_to_left(name)]
        return {
            "headline": isolate_names(headline, names),
            "caption": "" if caption == headline else isolate_names(caption, names),
            "subtitle": moment.subtitle,
            "players": [row._asdict() for row in moment.standings],
            "recent": [isolate_names(line, names) for line in self._recent(moment, rows)],
        }

    def _recent(self, moment: Moment, rows: Sequence[MoveRow]) -> list[str]:
        """What was said last, newest first."""
        lines: list[str] = []
        for row in reversed(rows):
            lines += reversed((moment if row.number == moment.number else self.at(row)).lines)
            if len(lines) >= RECENT_LINES:
                break
        return lines[:RECENT_LINES]
