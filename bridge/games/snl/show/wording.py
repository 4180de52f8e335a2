"""Pieces of wording that chat, dialogs and standings share."""

from collections.abc import Iterable, Sequence

from bridge.games.rules import Seat
from bridge.games.show import Stage
from bridge.games.snl.rules.setup import Setup
from bridge.games.snl.rules.state import State
from bridge.text.fit import cut

SnlStage = Stage[Setup, State]
SHORT_NAME_BYTES = 48


def names(stage: SnlStage, seats: Iterable[Seat]) -> str:
    return stage.say.commas(map(stage.cast.name, seats))


def short_name(stage: SnlStage, seat: Seat) -> str:
    return cut(stage.cast.name(seat), SHORT_NAME_BYTES) if seat else ""


def _some_names(stage: SnlStage, seats: Sequence[Seat]) -> str:
    shown = [short_name(stage, seat) for seat in seats]
    if len(shown) > 4:
        shown[3:] = [stage.say("snl.ask.more", count=len(shown) - 3)]
    return stage.say.all_of(shown)


def clothes(stage: SnlStage, count: int) -> str:
    return stage.say("snl.note.clothes", count=count)


def kind_name(stage: SnlStage, kind: str) -> str:
    return stage.say.shipped("pose.kind", kind).replace("_", " ")


def listed_name(stage: SnlStage, pose: str) -> str:
    return stage.say.shipped("pose.name", pose)


def pose_name(stage: SnlStage, name: str, kind: str) -> str:
    which = "named" if kind else "unlisted" if name else "unnamed"
    pose, kind = cut(listed_name(stage, name), 90), cut(kind_name(stage, kind), 30)
    return stage.say(f"snl.ask.{which}_pose", pose=pose, kind=kind)


def awaited(stage: SnlStage, section: str) -> str:
    """What the game waits for, in a section's words; "" when it is over."""
    ask = stage.view.ask
    if stage.view.halted:
        return stage.say(f"snl.{section}.{stage.view.halted}")
    if ask is None:
        return ""
    if ask.kind == "hold":
        # In chat, the sentence that came before has said why.
        about = stage.view.contest.reason if stage.view.contest else ask.about
        return stage.say(f"snl.headline.hold_{about}") if section == "headline" else ""
    if ask.kind == "card":
        return stage.say(f"snl.{section}.card", list=_some_names(stage, ask.seats))
    about = "own" if ask.kind == "pick" and ask.about in stage.setup.board.own else ask.about
    key = f"{ask.kind}_{about}" if ask.kind in ("roll", "pick") else ask.kind
    name, other = stage.cast.name(ask.seat), short_name(stage, ask.other)
    return stage.say(f"snl.{section}.{key}", name=name, other=other)
