"""One command's events in words: a line of public chat, and what is said in private."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from bridge.games import correcting
from bridge.games.rules import NO_SEAT, Event, Seat, is_bot
from bridge.games.show import RUNNERS, Line
from bridge.games.snl.rules.state import State
from bridge.games.snl.show import house
from bridge.games.snl.show.scenes import TITLE
from bridge.games.snl.show.standings import whereabouts
from bridge.games.snl.show.wording import SnlStage, awaited, names, pose_name

Facts = dict[str, Any]


def _rolled(facts: Facts) -> str:
    if facts["stalled"]:
        return "stalled"
    return "egg" if facts["worth"] != facts["face"] else str(facts["die"])


def _how_many_lost(facts: Facts) -> str:
    if not facts["count"]:
        return "nothing"
    if facts["count"] > 1:
        return "some" if facts["left"] else "all"
    return "" if facts["left"] else "last"


def _if(fact: str) -> Callable[[Facts], str]:
    return lambda facts: fact if facts[fact] else ""


_VARIANTS: dict[str, Callable[[Facts], str]] = {
    "rolled": _rolled,
    "lost": _how_many_lost,
    "moved": lambda facts: facts["by"],
    "space": lambda facts: facts["what"],
    "box": lambda facts: facts["what"],
    "picked": lambda facts: facts["reason"],
    "bill": lambda facts: "" if facts["victims"] else "missed",
    "refusal_die": lambda facts: "" if facts["first"] else "first",
    "roll_off": lambda facts: "again" if facts["again"] else facts["reason"],
    "option": lambda facts: facts["value"],
    "egg_set": lambda facts: facts["value"],
    "skipped": _if("left"),
    "contest_roll": lambda facts: "stalled" if facts["stalled"] else "",
    "owes": _if("double"),
    "declined": _if("silent"),
    "joined": _if("again"),
    "left": _if("removed"),
    "cards_over": _if("done"),
}

_SILENT = frozenset(
    f"snl.say.{what}"
    for what in ("turn", "halted", "resumed", "unposed", "moved_pull", "bill_missed")
)
"""What needs no sentence, since the next one tells it."""
_OF_EFFECTS = ("space", "box", "moved")
_AS_ON_A_SPACE = ("blue_shell", "koopa")
"""Prizes that only a venue's box holds."""


def _scores(stage: SnlStage, facts: Facts) -> Facts:
    scores = [
        stage.say(
            "snl.note.score_with_space" if space else "snl.note.score",
            name=stage.cast.name(seat),
            space=space,
            face=face,
            total=space + face,
        )
        for seat, face, space in facts["rolls"]
    ]
    return {"list": stage.say.commas(scores)}


def _score(stage: SnlStage, facts: Facts) -> str:
    return stage.say("snl.note.sum", **facts) if facts["space"] else str(facts["total"])


_MORE_FACTS: dict[str, Callable[[SnlStage, Facts], Facts]] = {
    "began": lambda stage, facts: {
        "list": names(stage, facts["order"]),
        "game": stage.look.title or TITLE,
    },
    "posed": lambda stage, facts: {"list": names(stage, facts["seats"])},
    "roll_off": _scores,  # Only in matches that release 1 stored.
    "contest_roll": lambda stage, facts: {"score": _score(stage, facts)},
    "contest_tie": lambda stage, facts: {
        "list": stage.say.all_of(map(stage.cast.name, facts["seats"]))
    },
    "sit_out": lambda stage, facts: {"list": names(stage, facts["seats"])},
    "cards_over": lambda stage, facts: {
        "list": stage.say.all_of(map(stage.cast.name, facts["done"]))
    },
    "order": lambda stage, facts: {"list": names(stage, facts["order"])},
    "skipped": lambda stage, facts: {"count": facts["left"]},
    "time_to_pose": lambda stage, facts: {"count": stage.seconds},
    "regained": lambda stage, facts: {"count": facts["left"]},
    "dressed": lambda stage, facts: {"count": facts["left"]},
    "option": lambda stage, facts: {"option": stage.say(f"snl.option.{facts['option']}")},
}


def phrase_key(event: Event, own: Container[str] = ()) -> str:
    """All of the venue's `own` effects share their phrases."""
    if event.kind in correcting.EVENTS:
        return f"correct.said.{event.kind}"
    variant = _VARIANTS[event.kind](event.facts) if event.kind in _VARIANTS else ""
    if event.kind in (*_OF_EFFECTS, "picked") and variant in own:
        variant = "own"
    elif event.kind == "box" and variant in _AS_ON_A_SPACE:
        return f"snl.say.space_{variant}"
    return f"snl.say.{event.kind}_{variant}" if variant else f"snl.say.{event.kind}"


def _facts(stage: SnlStage, event: Event) -> Facts:
    facts = dict(event.facts)
    if event.seat:
        facts["name"] = stage.cast.name(event.seat)
    if "what" in facts:
        facts["effect"] = house.title(facts["what"])
    if "who" in facts:
        facts["who"] = stage.cast.name(facts["who"])
    if event.kind in _MORE_FACTS:
        facts |= _MORE_FACTS[event.kind](stage, facts)
    return facts


def _sentences(stage: SnlStage, events: Sequence[Event]) -> list[str]:
    say, sentences = stage.say, list[str]()
    last_key, last_facts = "", Facts()
    for event in events:
        key = phrase_key(event, stage.setup.board.own)
        if key in _SILENT or event.to:
            continue
        if event.kind in _OF_EFFECTS and key not in say:
            # An effect needs no phrase of its own, since what it does is told anyway.
            if event.kind != "moved":
                continue
            key = "snl.say.moved"
        facts = _facts(stage, event)
        if (last_key, key) == ("snl.say.rolled_move", "snl.say.moved_walk"):
            sentences[-1] = say("snl.say.rolled_and_landed", **last_facts, end=facts["end"])
        elif (last_key, key) == ("snl.say.moved_slide", "snl.say.lost_nothing"):
            continue
        elif event.kind == "said":
            sentences.append(house.said(stage.setup.board, facts["what"], facts["name"], say))
        elif event.kind == "time_to_pose" and not stage.seconds:
            sentences.append(say("snl.say.take_places"))  # No move stores the table's pace.
        else:
            sentences.append(say(key, **facts))
            for why in facts.get("why", ()):
                sentences.append(say(f"snl.why.{why}"))
            last_key, last_facts = key, facts
    return list(filter(None, sentences))


def public_lines(stage: SnlStage, events: Sequence[Event]) -> list[str]:
    """One line, or none."""
    sentences = _sentences(stage, events)
    if not sentences and not any(event.kind in ("turn", "resumed") for event in events):
        return []
    is_held = stage.paused and not stage.view.halted  # A RESUME says who is next.
    text = " ".join([*sentences, "" if is_held else awaited(stage, "wait")]).strip()
    return [text] if text else []


Aside = Callable[[SnlStage, Event], Iterator[Line]]


def on_deck(state: State) -> Seat:
    """Who is asked to roll after the mover, as things stand."""
    if owed := [seat for seat in state.owed if not state.players[seat].away]:
        return owed[0]
    first = state.turn + (not state.retaking)
    after = state.order[first:] + state.order[:first]
    present = [
        seat for seat in after if not (state.players[seat].away or state.players[seat].staying)
    ]
    return min(present, key=lambda seat: state.players[seat].skips, default=NO_SEAT)


def _turn(stage: SnlStage, event: Event) -> Iterator[Line]:
    seat = on_deck(stage.view)
    if seat not in (NO_SEAT, event.seat) and not (stage.view.halted or stage.paused):
        yield Line(stage.say("snl.tell.next", name=stage.cast.name(event.seat)), seat)


def _lost(stage: SnlStage, event: Event) -> Iterator[Line]:
    count, left = event.facts["count"], event.facts["left"]
    if count > 1 and left:
        yield from _dressed(stage, event)
    elif count:
        key = "snl.tell.lost" if left else "snl.tell.lost_last"
        yield Line(stage.say(key, count=left), event.seat)


def _dressed(stage: SnlStage, event: Event) -> Iterator[Line]:
    yield Line(stage.say("snl.tell.dressed", count=event.facts["left"]), event.seat)


def _picked(stage: SnlStage, event: Event) -> Iterator[Line]:
    if (ask := stage.view.ask) and ask.kind == "pose":
        name, space = stage.cast.name(ask.seat), stage.view.players[ask.other].space
        pose = pose_name(stage, ask.pose, ask.pose_kind)
        yield Line(stage.say("snl.tell.asking", name=name, pose=pose, space=space), ask.other)


def _posed(stage: SnlStage, event: Event) -> Iterator[Line]:
    if posing := stage.view.pose_of(event.seat):
        pose = pose_name(stage, posing.name, posing.kind)
        for seat in posing.seats:
            others = names(stage, (other for other in posing.seats if other != seat))
            yield Line(
                stage.say("snl.tell.posed", list=others, space=posing.space, pose=pose), seat
            )


def _unposed(stage: SnlStage, event: Event) -> Iterator[Line]:
    yield Line(stage.say("snl.tell.unposed"), event.seat)
    key = "snl.tell.unposed" if event.facts["over"] else "snl.tell.partner_left"
    for seat in event.facts["others"]:
        yield Line(stage.say(key, name=stage.cast.name(event.seat)), seat)


def _away(stage: SnlStage, event: Event) -> Iterator[Line]:
    yield Line(stage.say("snl.tell.away"), event.seat)
    yield Line(stage.say("snl.tell.runners_away", name=stage.cast.name(event.seat)), RUNNERS)


def _gone(stage: SnlStage, event: Event) -> Iterator[Line]:
    yield Line(stage.say("snl.tell.runners_gone", name=stage.cast.name(event.seat)), RUNNERS)


def _back(stage: SnlStage, event: Event) -> Iterator[Line]:
    """They may have been moved, or have lost clothing, while they were away."""
    yield Line(whereabouts(stage, event.seat), event.seat)


def _left(stage: SnlStage, event: Event) -> Iterator[Line]:
    if event.facts["question"] and not event.facts["removed"]:
        name = stage.cast.name(event.seat)
        yield Line(stage.say(f"snl.tell.left_{event.facts['question']}", name=name), RUNNERS)


def _card(stage: SnlStage, event: Event) -> Iterator[Line]:
    """Beside its dialog, so that it can be copied or read again."""
    name, number = event.facts["what"], event.facts["card"]
    yield Line(house.card(stage.setup.board, name, number, stage.say), event.seat)


def _plain(stage: SnlStage, event: Event) -> Iterator[Line]:
    yield Line(stage.say(f"snl.tell.{event.kind}", **event.facts), event.seat)


_ASIDES: dict[str, Aside] = {
    "turn": _turn,
    "turn_retaken": _turn,
    "lost": _lost,
    "dressed": _dressed,
    "regained": _dressed,
    "outfitted": _dressed,
    "card": _card,
    "card_answered": _plain,
    "picked": _picked,
    "posed": _posed,
    "unposed": _unposed,
    "away": _away,
    "back": _back,
    "marked_back": _back,
    "left": _left,
    "gone": _gone,
    "stays_on": _plain,
    "missed": _plain,
    "spent": _plain,
    "won": _plain,
}


def _sends_somewhere(event: Event) -> bool:
    """One who is pulled need go nowhere until that question has closed."""
    if event.kind == "moved":
        return bool(event.facts["by"] != "pull")
    return event.kind in ("joined", "owes") or bool(event.facts.get("pulled"))


def _where_to_stand(stage: SnlStage, events: Sequence[Event]) -> Iterator[Line]:
    seats = [event.seat for event in events if _sends_somewhere(event)]
    if any(event.kind == "began" for event in events):
        seats = stage.view.order
    for seat in dict.fromkeys(seats):
        space = stage.view.players[seat].space
        yield Line(
            stage.say("snl.tell.stand" if space else "snl.tell.stand_start", space=space), seat
        )


def private_lines(stage: SnlStage, events: Sequence[Event]) -> list[Line]:
    """What is said to one player, or to the gamerunners."""
    lines = list(_where_to_stand(stage, events)) if stage.referee else []
    for event in events:
        if aside := _ASIDES.get(event.kind):
            lines += aside(stage, event)
    return [line for line in lines if not is_bot(Seat(line.to))]
