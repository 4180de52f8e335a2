"""What Level Up! tells and shows people. It has no adult theme, no poses and no texture."""

from bridge.games import correcting
from bridge.games.levelup.rules import Setup, State
from bridge.games.levelup.show import (
    chat,
    cues,
    describe,
    narration,
    pieces,
    prompts,
    standing,
    tabletop,
)
from bridge.games.show import Show
from bridge.text.wording import Wording

__all__ = ["LevelUpShow"]


class LevelUpShow(Show[Setup, State]):
    words = chat.WORDS
    runner_words = correcting.RUNNER_WORDS

    read = staticmethod(chat.read)
    spell = staticmethod(chat.spell)
    phrase = staticmethod(chat.phrase)
    narrate = staticmethod(narration.narrate)
    undo_warning = staticmethod(narration.undo_warning)
    headline = staticmethod(describe.headline)
    prompt = staticmethod(prompts.prompt)
    menu = staticmethod(prompts.menu)
    tabletop = staticmethod(tabletop.tabletop)
    figures = staticmethod(standing.figures)
    correction = staticmethod(standing.correction)
    changes = staticmethod(standing.changes)
    touch = staticmethod(pieces.touch)
    resting_pieces = staticmethod(pieces.resting_pieces)
    pieces = staticmethod(pieces.pieces)
    markers = staticmethod(cues.markers)
    motion = staticmethod(cues.motion)
    subtitle = staticmethod(standing.subtitle)
    whereabouts = staticmethod(standing.whereabouts)
    effects = staticmethod(standing.effects)
    standings = staticmethod(standing.standings)
    backdrop = staticmethod(standing.backdrop)
    scene = staticmethod(standing.scene)
    sheet = staticmethod(standing.sheet)
    feats = staticmethod(standing.feats)
    story = staticmethod(standing.story)

    def intro(self, say: Wording) -> str:
        return say("levelup.intro")

    def help(self, say: Wording) -> str:
        return say("levelup.help")
