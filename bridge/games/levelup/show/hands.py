"""A player's secrets as cards: their Line Up, their Power Ups and their votes."""

from bridge.games.levelup.rules import answers, rounds
from bridge.games.levelup.rules.state import OUT, UNPLACED, Player
from bridge.games.levelup.show import describe, pieces
from bridge.games.levelup.show.describe import LevelUpStage
from bridge.games.rules import Command, Seat
from bridge.games.show import Card, Hand

_OFF_STAIRS = {OUT: "levelup.cards.out", UNPLACED: "levelup.cards.unplaced"}


def hands(stage: LevelUpStage, seat: Seat) -> list[Hand]:
    say, me = stage.say, stage.view.player(seat)
    if me is None:
        return []
    legal = answers.legal(stage.view, seat)
    worth = say("levelup.cards.worth", count=rounds.worth(stage.view, me))
    lineup = [_character(stage, seat, number, legal) for number in me.lineup]
    held = [_power_up(stage, card, legal) for card in sorted(me.hand)]
    every = [
        Hand("lineup", say("levelup.cards.lineup"), lineup, worth),
        Hand("power", say("levelup.cards.hand"), held),
        Hand("vote", say("levelup.cards.votes"), _votes(stage, me, legal)),
    ]
    return [hand for hand in every[: 1 if stage.view.winners else None] if hand.cards]


def _character(stage: LevelUpStage, seat: Seat, number: int, legal: list[Command]) -> Card:
    level = stage.view.levels[number]
    can_move = any(verb in ("up", "place") and args[0] == str(number) for _, verb, args in legal)
    return Card(
        stage.setup.characters[number],
        stage.say(_OFF_STAIRS.get(level, "levelup.step.name"), level=level),
        pieces.touch(stage, seat, f"character{number}") if can_move else "",
        number,
        ["out"] if level == OUT else [],
    )


def _power_up(stage: LevelUpStage, card: str, legal: list[Command]) -> Card:
    name = describe.card_name(stage, card)
    can_play = any(verb == "play" and args[0] == card for _, verb, args in legal)
    text = describe.explain(stage, card).removeprefix(name).lstrip(":： \u00a0")
    return Card(name, text, f"ask card {card}" if can_play else "")


def _votes(stage: LevelUpStage, me: Player, legal: list[Command]) -> list[Card]:
    say, verbs = stage.say, {command.verb for command in legal}
    cast = me.vote if stage.view.phase == "vote" else ""
    notes = {"yes": say("levelup.cards.always"), "no": say("levelup.cards.left", count=me.no)}
    if cast:
        notes[cast] = say("levelup.cards.cast")
    return [
        Card(
            describe.vote_name(stage, vote),
            note,
            vote if vote in verbs else "",
            marks=[vote, *["chosen"] * (vote == cast), *["out"] * (vote == "no" and not me.no)],
        )
        for vote, note in notes.items()
    ]
