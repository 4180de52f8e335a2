"""Events as lines of chat."""

from collections.abc import Callable, Sequence
from typing import Any

from bridge.games import correcting
from bridge.games.levelup.rules.state import ROUNDS
from bridge.games.levelup.show import describe
from bridge.games.levelup.show.describe import LevelUpStage, people, sentences
from bridge.games.rules import Event, is_bot
from bridge.games.show import Line
from bridge.text.wording import Wording

_NEW_LINE = ("scored", "round", "ended")

_REVEALS = {
    "opened": "levelup.seen.block",
    "kept": "levelup.seen.block",
    "drew": "levelup.seen.power_up",
    "played": "levelup.seen.card",
    "voted_face_up": "levelup.seen.votes",
    "shown": "levelup.seen.votes",
    "scored": "levelup.seen.scores",
    "dealt": "levelup.seen.lineup",
    "ended": "levelup.seen.seed",
}


def narrate(stage: LevelUpStage, events: Sequence[Event]) -> list[Line]:
    public = [event for event in events if not event.to and event.kind != "seen"]
    kinds = {event.kind for event in public}
    paragraphs: list[list[str]] = [[]]
    for event in public:
        if event.kind in _NEW_LINE:
            paragraphs.append([])
        paragraphs[-1].append(_sentence(stage, event))
    # Who is awaited, and so who has voted, is left to the title and the scoreboard.
    if public and (stage.view.winners or stage.view.halted):
        paragraphs[-1].append(describe.headline(stage))
    lines = [Line(text) for parts in paragraphs if (text := sentences(*parts))]
    # The hand is told once, though one block may bring more than one card.
    earlier = [event for event in events if event.kind == "got"][:-1]
    lines += [
        Line(_card_got(stage, event) if event in earlier else _sentence(stage, event), event.to)
        for event in events
        if event.to and not is_bot(event.to)
        if event.kind != "own_vote" or "shown" not in kinds
    ]
    mover = stage.view.mover.seat
    if stage.referee and public and stage.view.phase in ("place", "move") and not is_bot(mover):
        lines.append(Line(" | ".join(describe.staircase(stage)), mover))
    return lines


def undo_warning(say: Wording, events: Sequence[Event]) -> str:
    shown = dict.fromkeys(_REVEALS[event.kind] for event in events if event.kind in _REVEALS)
    return say("levelup.seen", things=say.all_of(map(say, shown))) if shown else ""


def _sentence(stage: LevelUpStage, event: Event) -> str:
    if telling := _TELLINGS.get(event.kind):
        return telling(stage, event)
    facts = {
        fact: _WORDS[fact](stage, value) if fact in _WORDS else value
        for fact, value in event.facts.items()
    }
    who = stage.cast.name(event.seat) if event.seat else ""
    key = f"levelup.event.{event.kind}"
    cards = {card: describe.card_name(stage, card) for card in ("thwomp", "bob_omb")}
    return stage.say(key, **cards, **facts, who=who, rounds=ROUNDS)


def _corrected(stage: LevelUpStage, event: Event) -> str:
    return stage.say(f"correct.said.{event.kind}", name=stage.cast.name(event.seat), **event.facts)


def _shown(stage: LevelUpStage, event: Event) -> str:
    say, votes = stage.say, event.facts["votes"]
    if set(votes.values()) == {"yes"}:
        return say("levelup.votes.all_yes")
    groups = (
        say("levelup.votes.group", vote=describe.vote_name(stage, cast), who=people(stage, seats))
        for cast in ("no", "thwomp", "yes")
        if (seats := [seat for seat in votes if votes[seat] == cast])
    )
    return say("levelup.votes", groups=say("levelup.votes.between").join(groups))


def _scored(stage: LevelUpStage, event: Event) -> str:
    scores = (
        stage.say(
            "levelup.scores.moon" if seat in event.facts["moons"] else "levelup.scores.one",
            who=stage.cast.name(seat),
            points=points,
        )
        for seat, points in event.facts["points"].items()
    )
    return stage.say("levelup.scores", round=event.facts["round"], scores=stage.say.commas(scores))


def _ended(stage: LevelUpStage, event: Event) -> str:
    say = stage.say
    totals = (
        say(
            "levelup.totals.with_coins" if player.coins else "levelup.totals.one",
            who=stage.cast.name(player.seat),
            points=player.score,
            coins=player.coins,
        )
        for player in sorted(stage.view.players, key=lambda player: -player.score)
    )
    tie = say("levelup.totals.tie") if event.facts["tie_broken"] else ""
    return sentences(say("levelup.totals", totals=say.commas(totals)), tie)


def _tally(stage: LevelUpStage, event: Event) -> str:
    lineup = describe.lineup(stage, event.facts["lineup"], event.facts["levels"])
    return stage.say("levelup.tally", count=event.facts["points"], characters=lineup)


def _dealt(stage: LevelUpStage, event: Event) -> str:
    return sentences(
        describe.own_lineup(stage, event.facts["lineup"]),
        stage.say("levelup.keep_secret"),
        describe.hand(stage, event.facts["hand"]),
        stage.say("levelup.no_cards", count=event.facts["no"]),
    )


def _card_got(stage: LevelUpStage, event: Event) -> str:
    return stage.say("levelup.got", explained=describe.explain(stage, event.facts["card"]))


def _got(stage: LevelUpStage, event: Event) -> str:
    return sentences(
        _card_got(stage, event),
        describe.hand(stage, event.facts["hand"]),
        describe.own_lineup(stage, event.facts["lineup"]),
    )


_WORDS: dict[str, Callable[[LevelUpStage, Any], str]] = {
    "character": lambda stage, number: str(stage.setup.characters[number]),
    "rest": describe.characters,
    "card": describe.card_name,
    "vote": describe.vote_name,
    "bot": lambda stage, seat: stage.cast.name(seat),
    "seats": people,
}
"""How each kind of fact is worded."""

_TELLINGS: dict[str, Callable[[LevelUpStage, Event], str]] = {
    **dict.fromkeys(correcting.EVENTS, _corrected),
    "shown": _shown,
    "scored": _scored,
    "ended": _ended,
    **dict.fromkeys(("resumed", "voted"), lambda *_: ""),
    "dealt": _dealt,
    "got": _got,
    "tally": _tally,
}
"""The events that take more than their phrase `levelup.event.KIND`."""
