"""Typed words into commands and back, and why one was turned down."""

import re
from collections.abc import Mapping
from typing import Any

from bridge.games import correcting
from bridge.games.levelup.names import characters_meant, fold
from bridge.games.levelup.rules import Setup
from bridge.games.levelup.rules.hand import PLAYABLE
from bridge.games.levelup.show import describe
from bridge.games.levelup.show.describe import LevelUpStage, card_name
from bridge.games.rules import Command, Refused, Seat
from bridge.games.show import Word

WORDS = {
    "place": Word(takes_text=True, answers=True),
    "up": Word(takes_text=True, answers=True),
    "open": Word(answers=True),
    "pass": Word(answers=True),
    "pick": Word(takes_text=True, answers=True),
    "yes": Word(answers=True, secret=True),
    "no": Word(answers=True, secret=True),
    # Not tied to a question: some cards are played on anyone's move.
    "play": Word(takes_text=True),
}

_LONGEST_TEXT = 200
_PLACE = re.compile(r"(.+?)[\s,]+(?:(?:on|to|at)\s+)?(?:level\s*)?(\d{1,3})\W*", re.IGNORECASE)
_LEVEL = re.compile(r"(?:level\s*)?(\d{1,3})\W*", re.IGNORECASE)


def read(stage: LevelUpStage, seat: Seat, word: str, text: str) -> Command:
    if word in correcting.RUNNER_WORDS:
        return Command(seat, word, correcting.read(stage, word, text))
    if word not in WORDS or len(text) > _LONGEST_TEXT:
        raise Refused("unknown")
    reader = _READERS.get(word)
    return Command(seat, word, reader(stage, text.strip()) if reader else ())


def spell(stage: LevelUpStage, command: Command) -> str:
    _, verb, args = command
    names = stage.setup.characters
    if verb in correcting.RUNNER_WORDS:
        return " ".join(("gr", verb, stage.cast.name(Seat(args[0])), *args[1:]))
    if verb in ("up", "place"):
        return " ".join((verb, names[int(args[0])], *args[1:]))
    if verb == "play":
        card, *targets = args
        on_player = PLAYABLE[card].on_player
        named = (stage.cast.name(Seat(one)) if on_player else names[int(one)] for one in targets)
        return f"play {card} {', '.join(named)}".rstrip()
    return " ".join((verb, *args))


def _character(setup: Setup, text: str) -> str:
    meant = characters_meant(setup, text)
    if len(meant) > 1:
        raise Refused("which_character", characters=meant)
    if not meant:
        raise Refused("no_character")
    return str(meant[0])


def _place(stage: LevelUpStage, text: str) -> tuple[str, ...]:
    if not (match := _PLACE.fullmatch(text)):
        raise Refused("how_to_place")
    return _character(stage.setup, match[1]), str(int(match[2]))


def _up(stage: LevelUpStage, text: str) -> tuple[str, ...]:
    return (_character(stage.setup, text),)


def _pick(stage: LevelUpStage, text: str) -> tuple[str, ...]:
    if not (match := _LEVEL.fullmatch(text)):
        raise Refused("how_to_pick")
    return (str(int(match[1])),)


def _card(stage: LevelUpStage, text: str) -> tuple[str, str]:
    """The card that the text starts with, and the rest."""
    words = text.split()
    if words and words[0].lower() in PLAYABLE:
        return words[0].lower(), " ".join(words[1:])
    names = stage.setup.card_names
    cards = {fold(card_name(stage, card)): card for card in names}
    cards |= {fold(said): card for card, name in names.items() for said in (card, name)}
    # The longest first: "1-Up Mushroom" is not a "1-Up".
    for length in range(len(words), 0, -1):
        if fold(words[length - 1]) and (card := cards.get(fold("".join(words[:length])))):
            return card, " ".join(words[length:])
    raise Refused("no_card")


def _play(stage: LevelUpStage, text: str) -> tuple[str, ...]:
    card, rest = _card(stage, text)
    if card not in PLAYABLE:
        raise Refused("not_playable")
    rule = PLAYABLE[card]
    if rule.on_player and rest:
        return card, stage.cast.find(rest)
    targets = [target for target in rest.split(",") if target.strip()]
    if rule.on_player or len(targets) != rule.characters:
        raise Refused("how_to_play", card=card)
    return (card, *(_character(stage.setup, target) for target in targets))


_READERS = {"place": _place, "up": _up, "pick": _pick, "play": _play}


def phrase(reason: str, facts: Mapping[str, Any], stage: LevelUpStage) -> str:
    """Why a command was turned down."""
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
        words["card"] = card_name(stage, card)
        words["explained"] = describe.explain(stage, card)
        typed = words["card"] if stage.look.neutral else card  # A key spells the standard name.
        words["usage"] = f"{typed} {', '.join(targets)}".rstrip()
    keys = (f"levelup.refused.{reason}", f"correct.refused.{reason}", "levelup.refused.unknown")
    return say(next(key for key in keys if key in say), **words)
