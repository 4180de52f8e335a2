"""One command's events as a line of public chat."""

from collections.abc import Callable, Sequence
from typing import Any

from bridge.games import correcting
from bridge.games.rules import Event
from bridge.games.snl.show.wording import SnlStage, awaited, names

Facts = dict[str, Any]


def _rolled(facts: Facts) -> str:
    if facts["stalled"]:
        return "stalled"
    return "egg" if facts["worth"] != facts["face"] else str(facts["die"])


def _lost(facts: Facts) -> str:
    if not facts["count"]:
        return "nothing"
    return "all" if facts["count"] > 1 else "" if facts["left"] else "last"


def _if(fact: str) -> Callable[[Facts], str]:
    return lambda facts: fact if facts[fact] else ""


_VARIANTS: dict[str, Callable[[Facts], str]] = {
    "rolled": _rolled,
    "lost": _lost,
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
}

SILENT = frozenset(
    f"snl.say.{what}"
    for what in (
        *("turn", "halted", "resumed", "unposed", "moved_pull", "bill_missed"),
        *("space_ladder", "space_goomba", "space_full_strip", "box_strip", "box_full_strip"),
    )
)
"""What needs no sentence, since the next one tells it."""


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
    "began": lambda stage, facts: {"list": names(stage, facts["order"])},
    "posed": lambda stage, facts: {"list": names(stage, facts["seats"])},
    "roll_off": _scores,  # Only in matches that release 1 stored.
    "contest_roll": lambda stage, facts: {"score": _score(stage, facts)},
    "contest_tie": lambda stage, facts: {
        "list": stage.say.all_of(map(stage.cast.name, facts["seats"]))
    },
    "sit_out": lambda stage, facts: {"list": names(stage, facts["seats"])},
    "order": lambda stage, facts: {"list": names(stage, facts["order"])},
    "skipped": lambda stage, facts: {"count": facts["left"]},
    "time_to_pose": lambda stage, facts: {"count": stage.seconds},
    "dressed": lambda stage, facts: {"count": facts["left"]},
    "option": lambda stage, facts: {"option": stage.say(f"snl.option.{facts['option']}")},
}


def phrase_key(event: Event) -> str:
    if event.kind in correcting.EVENTS:
        return f"correct.said.{event.kind}"
    variant = _VARIANTS[event.kind](event.facts) if event.kind in _VARIANTS else ""
    return f"snl.say.{event.kind}_{variant}" if variant else f"snl.say.{event.kind}"


def _facts(stage: SnlStage, event: Event) -> Facts:
    facts = dict(event.facts)
    if event.seat:
        facts["name"] = stage.cast.name(event.seat)
    if "who" in facts:
        facts["who"] = stage.cast.name(facts["who"])
    if event.kind in _MORE_FACTS:
        facts |= _MORE_FACTS[event.kind](stage, facts)
    return facts


def _sentences(stage: SnlStage, events: Sequence[Event]) -> list[str]:
    sentences: list[str] = []
    last_key, last_facts = "", Facts()
    for event in events:
        key, facts = phrase_key(event), _facts(stage, event)
        if (last_key, key) == ("snl.say.rolled_move", "snl.say.moved_walk"):
            sentences[-1] = stage.say("snl.say.rolled_and_landed", **last_facts, end=facts["end"])
        elif (last_key, key) == ("snl.say.moved_slide", "snl.say.lost_nothing"):
            continue
        elif event.kind == "time_to_pose" and not stage.seconds:
            sentences.append(stage.say("snl.say.take_places"))  # No move stores the table's pace.
        elif key not in SILENT:
            sentences.append(stage.say(key, **facts))
            last_key, last_facts = key, facts
    return sentences


def public_lines(stage: SnlStage, events: Sequence[Event]) -> list[str]:
    """One line, or none."""
    sentences = _sentences(stage, events)
    if not sentences and not any(event.kind in ("turn", "resumed") for event in events):
        return []
    is_held = stage.paused and not stage.view.halted  # A RESUME says who is next.
    text = " ".join([*sentences, "" if is_held else awaited(stage, "wait")]).strip()
    return [text] if text else []
