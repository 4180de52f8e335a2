"""Saying yes or no to a pose, and stopping one (rules 12, 13)."""

from bridge.games.rules import Refused, Seat
from bridge.games.snl.rules import pull
from bridge.games.snl.rules.play import Play
from bridge.games.snl.rules.state import Ask, Posing, Step


def accept(play: Play, ask: Ask) -> None:
    state = play.state
    play.leave_pose(ask.seat)
    pose = state.pose_of(ask.other) if ask.about == "offer" else None
    if pose is None:
        play.leave_pose(ask.other)
        pose = Posing([ask.other], state.players[ask.other].space, ask.pose, ask.pose_kind)
        state.poses.append(pose)
    pose.seats.append(ask.seat)
    state.gathering = ask.about == "offer"
    play.tell("posed", ask.seat, seats=list(pose.seats), space=pose.space, pose=pose.name)
    if ask.about == "pull":
        pull.accepted(play, ask.other, ask.seat)
    time_to_pose = Step("time_to_pose", ask.other)
    if play.setup.options.pose_seconds and not state.winner and time_to_pose not in state.todo:
        state.todo.insert(1, time_to_pose)  # The last thing before the turn is handed on.


def give_time(play: Play, step: Step) -> None:
    if play.state.pose_of(step.seat):
        play.tell("time_to_pose", seconds=play.setup.options.pose_seconds)
        play.hold("pose", step.seat)


def refuse(play: Play, ask: Ask, silent: bool = False) -> None:
    play.tell("declined", ask.seat, silent=silent, pulled=ask.about == "pull")
    if ask.about == "pull":
        pull.refused(play, ask.seat)


def stop(play: Play, seat: Seat) -> None:
    if not play.state.pose_of(seat):
        raise Refused("not_posed")
    play.tell("stopped", seat)
    play.leave_pose(seat)
