"""What Level Up! tells and shows people. It has no adult theme, no poses and no texture."""

from collections.abc import Mapping

from bridge.games.levelup.rules import Setup
from bridge.games.levelup.show import chat, narration, phrases, pieces, prompts, standing, wording
from bridge.games.levelup.show.wording import Sight
from bridge.games.show import Pose, RunnerWord, Word

__all__ = ["LevelUpShow"]


class LevelUpShow:
    def __init__(self) -> None:
        self.words: Mapping[str, Word] = chat.WORDS
        self.runner_words: Mapping[str, RunnerWord] = {}

    read = staticmethod(chat.read)
    spell = staticmethod(chat.spell)
    phrase = staticmethod(phrases.phrase)
    narrate = staticmethod(narration.narrate)
    undo_warning = staticmethod(narration.undo_warning)
    headline = staticmethod(wording.headline)
    prompt = staticmethod(prompts.prompt)
    menu = staticmethod(prompts.menu)
    touch = staticmethod(pieces.touch)
    trails = staticmethod(pieces.trails)
    pieces = staticmethod(pieces.pieces)
    whereabouts = staticmethod(standing.whereabouts)
    effects = staticmethod(standing.effects)
    standings = staticmethod(standing.standings)
    backdrop = staticmethod(standing.backdrop)
    scene = staticmethod(standing.scene)
    sheet = staticmethod(standing.sheet)
    story = staticmethod(standing.story)

    def intro(self, theme: str) -> str:
        return phrases.INTRO

    def help(self, theme: str) -> str:
        return phrases.HELP

    def pose_kinds(self, setup: Setup) -> Mapping[str, bool]:
        return {}

    def poses(self, stage: Sight) -> list[Pose]:
        return []
