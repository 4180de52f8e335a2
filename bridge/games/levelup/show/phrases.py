"""Fixed texts: the introduction, help, and why a command was turned down."""

from collections.abc import Mapping
from typing import Any

from bridge.games.levelup.rules.hand import PLAYABLE
from bridge.games.levelup.show import wording
from bridge.games.levelup.show.wording import Sight

INTRO = (
    "Level Up! You secretly back six of 13 characters.\n"
    "On your turn, move any one up a step. At the top all vote: one NO puts it out.\n"
    "If all say YES, you score the levels of your six. Best total after three rounds wins."
)

HELP = (
    "Your Line Up is six secret characters; each scores the level it stands on when the round ends."
    " Touch a character to place or move it, or use your dialog. A ? Block may help or hurt."
    " A character on 10 is voted on: one NO eliminates it, all YES ends the round."
    " In round three, scoring nothing is worth 33.\n"
    "Typed: /place NAME LEVEL, /up NAME, /open, /pass, /pick LEVEL, /play CARD TARGET."
    " /where tells you your Line Up and cards, /effects the staircase."
    " Vote in the dialog or on the private channel: everyone hears /yes and /no in open chat."
)

_PHRASES = wording.HALTS | {
    "unknown": "That is no move in Level Up! Say /help for the commands.",
    "over": "This game is over.",
    "halted": "The game has paused itself. Say /resume to go on.",
    "not_halted": "The game has not paused itself.",
    "player_count": "Level Up! takes 3 to 6 players.",
    "not_playing": "You have no seat in this game. Say /join to ask for one.",
    "not_a_person": "That works only for a person, not a bot.",
    "seated": "You are already playing.",
    "full": "No bot has a seat to give up, so you will have to wait for the next game.",
    "removed": "The gamerunner has removed you from this game.",
    "already_removed": "That player has already been removed.",
    "not_removed": "That player has not been removed.",
    "away": "You are marked as away. Say /back to play on.",
    "not_away": "You are not marked as away.",
    "not_asked": "The game is not waiting for you. {headline}",
    "not_now": "That doesn't answer the open question. {headline}",
    "voted": "You have already voted.",
    "no_cards": "You have no NO cards left this round.",
    "no_character": "Name one of the characters: {roster}.",
    "which_character": "Do you mean {characters}?",
    "placed": "{character} has already been placed.",
    "eliminated": "{character} has been eliminated.",
    "no_level": "Choose a level from 1 to {highest}.",
    "level_full": "Level {level} is full.",
    "how_to_place": "Give a character and a level from 1 to 4, like this: /place {first} 3",
    "how_to_pick": "Give a level from 1 to 5, like this: /pick 3",
    "how_to_play": "Play it like this: /play {usage}",
    "no_card": "Name a card from your hand. /where lists them.",
    "not_playable": "That is not a card that you play. /where explains your hand.",
    "not_held": "You hold no {card}.",
    "card_not_now": "You can't play that now. {explained}",
    "bad_target": "That card can't be played on that. {explained}",
}


def phrase(reason: str, facts: Mapping[str, Any], stage: Sight) -> str:
    setup = stage.setup
    words = {
        **facts,
        "headline": wording.headline(stage),
        "roster": ", ".join(setup.characters),
        "first": setup.characters[0],
        "characters": " or ".join(setup.characters[one] for one in facts.get("characters", ())),
    }
    if "character" in facts:
        words["character"] = setup.characters[facts["character"]]
    if card := facts.get("card"):
        rule = PLAYABLE[card]
        targets = ["PLAYER"] * rule.on_player + ["CHARACTER"] * rule.characters
        words["card"] = setup.card_names[card]
        words["explained"] = wording.explain(setup, card)
        words["usage"] = f"{card} {', '.join(targets)}".rstrip()
    return _PHRASES.get(reason, _PHRASES["unknown"]).format_map(words)
