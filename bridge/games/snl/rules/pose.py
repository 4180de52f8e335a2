"""Saying yes or no to a pose, what either costs after a pull, and stopping (rules 12, 13)."""

from bridge.games.rules import Refused, Seat
from bridge.games.snl.rules import hazards
from bridge.games.snl.rules.state import Ask, Play, Posing, Step


def accept(play: Play, ask: Ask) -> None:
    state = play.state
    play.leave_pose(ask.seat)
    pose = state.pose_of(ask.other) if ask.about == "offer" else None
    if pose is None:
        play.leave_pose(ask.other)
        space = state.players[ask.other].space
        pose = Posing([ask.other], space, ask.pose, ask.pose_kind, lead=ask.other)
        state.poses.append(pose)
    pose.seats.append(ask.seat)
    state.gathering = ask.about == "offer"
    play.tell("posed", ask.seat, seats=list(pose.seats), space=pose.space, pose=pose.name)
    if ask.about == "pull":
        _owe_skips(play, ask.other, ask.seat)
    time_to_pose = Step("time_to_pose", ask.other)
    if play.setup.options.pose_seconds and not state.winner and time_to_pose not in state.todo:
        state.todo.insert(1, time_to_pose)  # The last thing before the turn is handed on.


def give_time(play: Play, step: Step) -> None:
    if play.state.pose_of(step.seat):
        play.tell("time_to_pose", seconds=play.setup.options.pose_seconds)
        play.hold("pose", step.seat)


def refuse(play: Play, ask: Ask, silent: bool = False) -> None:
    play.tell("declined", ask.seat, silent=silent, pulled=ask.about == "pull")
    if ask.about == "pull" and play.setup.options.refusal_penalty:
        play.then(Step("refusal_die", ask.seat))


def stop(play: Play, seat: Seat) -> None:
    if not play.state.pose_of(seat):
        raise Refused("not_posed")
    play.tell("stopped", seat)
    play.leave_pose(seat)


def put_back(play: Play, ask: Ask) -> None:
    """Return one who was pulled, unless a gamerunner has moved them since."""
    players = play.state.players
    space = players[ask.seat].space
    if ask.came_from not in (None, space) and space == players[ask.other].space:
        play.move(ask.seat, ask.came_from or 0, "return")


def _owe_skips(play: Play, puller: Seat, seat: Seat) -> None:
    players, double = play.state.players, play.state.double_skip
    if double:
        players[seat].skips += 2
        players[puller].skips += 2
    else:
        players[seat].skips += 1
        players[puller].may_pass = True
    play.tell("owes", seat, who=puller, double=double)


def refusal_die(play: Play, step: Step) -> None:
    """`step.n` is the first die, or 0 when this is the first."""
    face = play.dice.roll(12)
    play.tell("refusal_die", step.seat, face=face, first=step.n)
    play.then(Step("go_back" if step.n else "refusal_die", step.seat, n=step.n + face))
    if face == hazards.BILLS_FACE:
        hazards.launch_bill(play)


def go_back(play: Play, step: Step) -> None:
    play.move(step.seat, max(1, play.state.players[step.seat].space - step.n), "refusal")
