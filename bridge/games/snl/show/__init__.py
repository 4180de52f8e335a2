"""What Mario SNL tells and shows people."""

from collections.abc import Mapping, Sequence

from board_art.scenes import Figure, Scene, TrackScene
from bridge.games.rules import Command, Event
from bridge.games.show import Choice, Line, Piece, Pose, Prompt, Row, RunnerWord, Trail, Word
from bridge.games.snl.rules.ending import victory_obstacle
from bridge.games.snl.rules.setup import GENTLE, Setup
from bridge.games.snl.show import asides, chat, commands, pieces, prompts, scenes, standings
from bridge.games.snl.show.wording import SnlStage, book, word


class SnlShow:
    words: Mapping[str, Word] = commands.WORDS
    runner_words: Mapping[str, RunnerWord] = commands.RUNNER_WORDS

    def intro(self, theme: str) -> str:
        return book(theme)["about.intro"]

    def help(self, theme: str) -> str:
        return book(theme)["about.help"]

    def phrase(self, reason: str, facts: Mapping[str, object], stage: SnlStage) -> str:
        key = f"refused.{reason}"
        who = stage.cast.name(str(facts["who"])) if "who" in facts else ""
        return word(stage, key if key in book(stage.theme) else "refused.malformed", who=who)

    def read(self, stage: SnlStage, seat: str, word: str, text: str) -> Command:
        return commands.read(stage, seat, word, text)

    def spell(self, stage: SnlStage, command: Command) -> str:
        return commands.spell(stage, command)

    def narrate(self, stage: SnlStage, events: Sequence[Event]) -> list[Line]:
        return [*map(Line, chat.public_lines(stage, events)), *asides.private_lines(stage, events)]

    def prompt(self, stage: SnlStage, seat: str, path: str = "") -> Prompt | None:
        return prompts.prompt(stage, seat, path)

    def menu(self, stage: SnlStage, seat: str) -> list[Choice]:
        offered = {
            "stop": stage.view.pose_of(seat) is not None,
            "victory": not victory_obstacle(stage.view, seat),
        }
        return [prompts.button(stage, verb, verb) for verb, due in offered.items() if due]

    def touch(self, stage: SnlStage, seat: str, piece: str) -> str:
        ask = stage.view.ask
        due = ask is not None and (ask.kind, ask.seat) == ("roll", seat)
        return "roll" if due and not stage.view.halted else ""

    def headline(self, stage: SnlStage) -> str:
        return scenes.headline(stage)

    def whereabouts(self, stage: SnlStage, seat: str) -> str:
        return standings.whereabouts(stage, seat)

    def effects(self, stage: SnlStage) -> str:
        return standings.effects(stage)

    def undo_warning(self, events: Sequence[Event]) -> str:
        return ""  # nothing is hidden, so nothing can have been given away

    def standings(self, stage: SnlStage) -> list[Row]:
        return standings.rows(stage)

    def pose_kinds(self, setup: Setup) -> Mapping[str, bool]:
        return {kind: kind in GENTLE for kind in setup.pose_kinds()}

    def poses(self, stage: SnlStage) -> list[Pose]:
        return [Pose(tuple(p.seats), p.space, p.name, p.kind) for p in stage.view.poses]

    def pieces(self, stage: SnlStage) -> list[Piece]:
        return pieces.pieces(stage)

    def trails(self, stage: SnlStage, events: Sequence[Event]) -> list[Trail]:
        return pieces.trails(stage, events)

    def backdrop(self, setup: Setup, theme: str) -> Scene:
        return TrackScene(scenes.track(setup.board, theme), title=scenes.TITLE)

    def scene(self, stage: SnlStage, events: Sequence[Event]) -> Scene:
        return scenes.scene(stage, events)

    def sheet(self, stage: SnlStage) -> Scene | None:
        return None

    def story(self, stage: SnlStage, seat: str) -> Sequence[Figure]:
        return scenes.story(stage, seat)
