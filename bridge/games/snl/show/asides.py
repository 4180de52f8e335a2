"""What is said in private: to one player, or to the gamerunners."""

from collections.abc import Callable, Iterator, Sequence

from bridge.games.rules import NO_SEAT, Event, Seat, is_bot
from bridge.games.show import RUNNERS, Line
from bridge.games.snl.rules.state import State
from bridge.games.snl.show.standings import whereabouts
from bridge.games.snl.show.wording import SnlStage, names, pose_name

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
    if event.facts["count"]:
        left = event.facts["left"]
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


def _plain(stage: SnlStage, event: Event) -> Iterator[Line]:
    yield Line(stage.say(f"snl.tell.{event.kind}", **event.facts), event.seat)


_ASIDES: dict[str, Aside] = {
    "turn": _turn,
    "turn_retaken": _turn,
    "lost": _lost,
    "dressed": _dressed,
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
    lines = list(_where_to_stand(stage, events)) if stage.referee else []
    for event in events:
        if aside := _ASIDES.get(event.kind):
            lines += aside(stage, event)
    return [line for line in lines if not is_bot(Seat(line.to))]
