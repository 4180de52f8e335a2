"""Descriptions that chat, prompts and pictures share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bridge.games.levelup.rules import Setup, State, turn, vote
from bridge.games.levelup.rules.staircase import SPOTS, free_spots, standing_on
from bridge.games.levelup.rules.state import LEVELS, OUT, UNPLACED
from bridge.games.rules import Seat
from bridge.games.show import Stage
from bridge.text.wording import Wording, wording

LevelUpStage = Stage[Setup, State]


def sentences(*parts: str) -> str:
    """One paragraph of the parts that are not empty."""
    return " ".join(filter(None, parts))


def people(stage: LevelUpStage, seats: Iterable[Seat]) -> str:
    return stage.say.all_of(map(stage.cast.name, seats))


def characters(stage: LevelUpStage, numbers: Iterable[int]) -> str:
    return stage.say.commas(stage.setup.characters[number] for number in numbers)


def card_name(stage: LevelUpStage, card: str) -> str:
    """A name that the venue gave a card stays as written."""
    name, key = stage.setup.card_names[card], f"levelup.name.{card}"
    return stage.say(key) if name == wording()(key) else name


def vote_name(stage: LevelUpStage, cast: str) -> str:
    is_card = cast in stage.setup.card_names
    return card_name(stage, cast) if is_card else stage.say(f"levelup.vote.{cast}")


def explain(stage: LevelUpStage, card: str) -> str:
    """What a card that can be in a hand does."""
    return stage.say(f"levelup.card.{card}", card=card_name(stage, card))


def hand(stage: LevelUpStage, cards: Sequence[str]) -> str:
    say = stage.say
    if not cards:
        return say("levelup.hand.empty")
    held = Counter(card_name(stage, card) for card in sorted(cards))
    names = (
        say("levelup.hand.several", card=name, count=count) if count > 1 else name
        for name, count in held.items()
    )
    return say("levelup.hand", cards=say.commas(names))


def lineup(stage: LevelUpStage, numbers: Sequence[int], levels: Sequence[int]) -> str:
    """`levels` are those of `numbers`."""

    def placed(name: str, level: int) -> str:
        if level == UNPLACED:
            return name
        key = "levelup.lineup.out" if level == OUT else "levelup.lineup.on"
        return stage.say(key, character=name, level=level)

    names = (stage.setup.characters[number] for number in numbers)
    return stage.say.commas(map(placed, names, levels))


def own_lineup(stage: LevelUpStage, numbers: Sequence[int]) -> str:
    levels = [stage.view.levels[number] for number in numbers]
    return stage.say("levelup.lineup", characters=lineup(stage, numbers, levels))


def step_notes(say: Wording, view: State, level: int) -> list[str]:
    notes = []
    if blocked := view.blocked.count(level):
        notes.append(say("levelup.step.blocked", count=blocked))
    if level in SPOTS and not free_spots(view, level):
        notes.append(say("levelup.step.full"))
    return notes


def staircase(stage: LevelUpStage) -> list[str]:
    """The whole board in words, from the top."""
    view, say, rows = stage.view, stage.say, []
    for level in reversed(LEVELS):
        notes = step_notes(say, view, level)
        if pile := view.blocks.get(level):
            notes.append(say("levelup.step.blocks", count=len(pile)))
        standing = characters(stage, standing_on(view, level)) or say("levelup.step.nobody")
        key = "levelup.step.row_with_notes" if notes else "levelup.step.row"
        rows.append(say(key, level=level, characters=standing, notes=say.commas(notes)))
    for level, key in ((UNPLACED, "levelup.step.unplaced"), (OUT, "levelup.step.out")):
        if off := standing_on(view, level):
            rows.append(say(key, characters=characters(stage, off)))
    return rows


def headline(stage: LevelUpStage) -> str:
    view, say = stage.view, stage.say
    if view.winners:
        key = "levelup.won.alone" if len(view.winners) == 1 else "levelup.won.shared"
        best = max(player.score for player in view.players)
        return say(key, who=people(stage, view.winners), count=best)
    if view.halted:
        return say(f"levelup.refused.{view.halted}")
    who = people(stage, (player.seat for player in turn.awaited(view)))
    if view.phase == "cancel":
        return say("levelup.waiting.last_call", who=who)
    if view.phase == "vote":
        key = "levelup.waiting.face_up" if vote.named(view) else "levelup.waiting.vote"
        return say(key, who=who, character=stage.setup.characters[vote.candidate(view)])
    return say(f"levelup.waiting.{view.phase}", who=who)
