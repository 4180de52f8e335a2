"""Why a command was turned down."""

from collections.abc import Mapping
from typing import Any

from bridge.games.levelup.rules.hand import PLAYABLE
from bridge.games.levelup.show import describe
from bridge.games.levelup.show.describe import LevelUpStage


def phrase(reason: str, facts: Mapping[str, Any], stage: LevelUpStage) -> str:
    setup, say = stage.setup, stage.say
    words = {
        **facts,
        "headline": describe.headline(stage),
        "roster": say.commas(setup.characters),
        "first": setup.characters[0],
        "characters": say.one_of(setup.characters[one] for one in facts.get("characters", ())),
    }
    if "character" in facts:
        words["character"] = setup.characters[facts["character"]]
    if card := facts.get("card"):
        rule = PLAYABLE[card]
        targets = [say("levelup.usage.player")] * rule.on_player
        targets += [say("levelup.usage.character")] * rule.characters
        words["card"] = describe.card_name(stage, card)
        words["explained"] = describe.explain(stage, card)
        words["usage"] = f"{card} {', '.join(targets)}".rstrip()
    keys = (f"levelup.refused.{reason}", f"correct.refused.{reason}", "levelup.refused.unknown")
    return say(next(key for key in keys if key in say), **words)
