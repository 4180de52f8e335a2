"""What Mario SNL tells and shows people."""

from collections.abc import Mapping, Sequence

from board_art.scenes import Figure, Scene, TrackScene
from bridge.games.rules import Command, Event, Seat
from bridge.games.show import Choice, Cue, Feat, Floor, Key, Line, Piece, Prompt, Row, Show, Trail
from bridge.games.snl.rules.contest import victory_obstacle
from bridge.games.snl.rules.setup import CLOTHES, Setup
from bridge.games.snl.rules.state import State
from bridge.games.snl.show import (
    chat,
    commands,
    corrections,
    legend,
    pieces,
    prompts,
    scenes,
    standings,
)
from bridge.games.snl.show.wording import SnlStage
from bridge.text.wording import Wording


def _cards_note(setup: Setup, say: Wording) -> list[str]:
    return [say("snl.about.cards")] if setup.board.themed(say.theme).has_cards else []


class SnlShow(Show[Setup, State]):
    words = commands.WORDS
    runner_words = commands.RUNNER_WORDS

    def intro(self, say: Wording) -> str:
        return say("snl.about.intro")

    def about(self, setup: Setup, say: Wording) -> str:
        board, is_quick = setup.board.themed(say.theme), setup.options.quick_start
        lines = (say("snl.about.intro_quick") if is_quick else self.intro(say)).split("\n")
        if board.clothes != CLOTHES and not is_quick:
            lines[1:2] = [say("snl.about.clothes", n=board.clothes)]
        return "\n".join([*lines, *_cards_note(setup, say)])

    def terms(self, setup: Setup) -> tuple[str, ...]:
        board, is_quick = setup.board, setup.options.quick_start
        asked = {
            "quick_start": is_quick,
            f"clothes{board.clothes}": board.clothes != CLOTHES and not is_quick,
            "cards": board.has_cards,
        }
        return tuple(term for term, applies in asked.items() if applies)

    def help(self, say: Wording) -> str:
        return say("snl.about.help")

    def rules(self, setup: Setup, say: Wording) -> str:
        return "\n".join([self.about(setup, say), *legend.lines(setup.board, say)])

    def legend(self, setup: Setup, say: Wording) -> list[Key]:
        return legend.keys(setup.board, say)

    def before_start(self, setup: Setup, say: Wording) -> str:
        key = "snl.before_quick_start" if setup.options.quick_start else "snl.before_start"
        return " ".join([say(key, count=setup.board.clothes), *_cards_note(setup, say)])

    def phrase(self, reason: str, facts: Mapping[str, object], stage: SnlStage) -> str:
        keys = (f"snl.refused.{reason}", f"correct.refused.{reason}", "snl.refused.malformed")
        who = stage.cast.name(Seat(str(facts["who"]))) if "who" in facts else ""
        return stage.say(next(key for key in keys if key in stage.say), **{**facts, "who": who})

    def read(self, stage: SnlStage, seat: Seat, word: str, text: str) -> Command:
        return commands.read(stage, seat, word, text)

    def spell(self, stage: SnlStage, command: Command) -> str:
        return commands.spell(stage, command)

    def narrate(self, stage: SnlStage, events: Sequence[Event]) -> list[Line]:
        return [*map(Line, chat.public_lines(stage, events)), *chat.private_lines(stage, events)]

    def prompt(self, stage: SnlStage, seat: Seat, path: str = "") -> Prompt | None:
        return prompts.prompt(stage, seat, path)

    def menu(self, stage: SnlStage, seat: Seat) -> list[Choice]:
        offered = {
            "stop": stage.view.pose_of(seat) is not None,
            "victory": not victory_obstacle(stage.view, seat),
        }
        return [prompts.button(stage, verb, verb) for verb, due in offered.items() if due]

    def touch(self, stage: SnlStage, seat: Seat, piece: str) -> str:
        ask = stage.view.ask
        due = ask is not None and (ask.kind, ask.seat) == ("roll", seat)
        return "roll" if due and not stage.view.halted else ""

    def takes_bare_answer(self, stage: SnlStage, seat: Seat) -> bool:
        ask = stage.view.ask
        return ask is not None and (ask.kind, ask.seat) == ("pose", seat)

    def headline(self, stage: SnlStage) -> str:
        return scenes.headline(stage)

    def whereabouts(self, stage: SnlStage, seat: Seat) -> str:
        return standings.whereabouts(stage, seat)

    def effects(self, stage: SnlStage) -> str:
        return standings.effects(stage)

    def standings(self, stage: SnlStage) -> list[Row]:
        return standings.rows(stage, stage.view.order)

    def correction(self, stage: SnlStage, seat: Seat, word: str = "") -> Prompt | None:
        return corrections.correction(stage, seat, word)

    def figures(self, stage: SnlStage, seat: Seat) -> Mapping[str, int]:
        return corrections.figures(stage, seat)

    def meanwhile(self, stage: SnlStage, seat: Seat, was: Mapping[str, int]) -> str:
        space = stage.view.players[seat].space
        if was.get("move", space) == space:
            return ""
        return stage.say("snl.tell.moved_meanwhile", was=was["move"], space=space)

    def changes(self, before: SnlStage, after: SnlStage, seat: Seat) -> str:
        return corrections.changes(before, after, seat)

    def pieces(self, stage: SnlStage) -> list[Piece]:
        return pieces.pieces(stage)

    def markers(self, stage: SnlStage) -> list[Piece]:
        return pieces.markers(stage)

    def motion(self, stage: SnlStage, events: Sequence[Event]) -> list[Trail | Cue]:
        return list(pieces.motion(stage, events))

    def backdrop(self, setup: Setup, say: Wording) -> Scene:
        return TrackScene(scenes.track(setup.board, say), title=scenes.TITLE)

    def floor(self, setup: Setup, say: Wording) -> Floor:
        return Floor(setup.board.name, self.backdrop(setup, say), scenes.edition(setup.board))

    def scene(self, stage: SnlStage, events: Sequence[Event]) -> Scene:
        return scenes.scene(stage, events)

    def story(self, stage: SnlStage, seat: Seat) -> Sequence[Figure]:
        return scenes.story(stage, seat)

    def feats(self, stage: SnlStage, seat: Seat) -> Sequence[Feat]:
        player = stage.view.players[seat]
        return (
            Feat("snl.award.ladders", player.ladders, adds_up=True),
            Feat("snl.award.slide", player.longest_slide),
            Feat("snl.award.setbacks", player.setbacks, adds_up=True),
        )
