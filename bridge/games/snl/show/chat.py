"""One command's events as a line of public chat."""

from collections.abc import Callable, Sequence
from typing import Any

from bridge.games.rules import Event
from bridge.games.snl.options import OPTIONS
from bridge.games.snl.show.wording import SnlStage, awaited, clothes, word

# A line that began with a player's name could be taken for a command, or for that player's chat.
MARK = "» "
LINE_BYTES = 900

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
    "owes": _if("double"),
    "declined": _if("silent"),
    "joined": _if("again"),
    "left": _if("removed"),
}

_LABELS = {option.name: option.label for option in OPTIONS}


def _names(stage: SnlStage, seats: Sequence[str]) -> Facts:
    return {"list": ", ".join(map(stage.cast.name, seats))}


def _scores(stage: SnlStage, facts: Facts) -> Facts:
    scores = [
        f"{stage.cast.name(seat)} {f'{start} + {face} = ' if start else ''}{start + face}"
        for seat, face, start in facts["rolls"]
    ]
    return {"list": ", ".join(scores)}


_MORE_FACTS: dict[str, Callable[[SnlStage, Facts], Facts]] = {
    "began": lambda stage, facts: _names(stage, facts["order"]),
    "posed": lambda stage, facts: _names(stage, facts["seats"]),
    "roll_off": _scores,
    "dressed": lambda stage, facts: {"clothes": clothes(stage, facts["left"])},
    "option": lambda stage, facts: {"option": _LABELS[facts["option"]]},
}


def phrase_key(event: Event) -> str:
    variant = _VARIANTS[event.kind](event.facts) if event.kind in _VARIANTS else ""
    return f"say.{event.kind}_{variant}" if variant else f"say.{event.kind}"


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
        if (last_key, key) == ("say.rolled_move", "say.moved_walk"):
            sentences[-1] = word(stage, "say.rolled_and_landed", **last_facts, end=facts["end"])
        elif (last_key, key) == ("say.moved_slide", "say.lost_nothing"):
            continue
        elif sentence := word(stage, key, **facts):
            sentences.append(sentence)
            last_key, last_facts = key, facts
    return sentences


def public_lines(stage: SnlStage, events: Sequence[Event]) -> list[str]:
    """One line, unless a crowd makes it too long for chat."""
    sentences = _sentences(stage, events)
    if not sentences and not any(event.kind in ("turn", "resumed") for event in events):
        return []
    text = " ".join([*sentences, awaited(stage, "wait")]).strip()
    lines = []
    while len(data := text.encode()) > LINE_BYTES:
        head = data[:LINE_BYTES].decode(errors="ignore")
        cut = max(head.rfind(". "), head.rfind(", ")) + 1 or len(head)
        lines.append(MARK + text[:cut])
        text = text[cut:].lstrip()
    return [*lines, MARK + text] if text else lines
