"""Pausing and resuming, and what happens when a question's time is up."""

import math
from dataclasses import replace

from bridge.games.rules import NO_SEAT, Command, Refused
from bridge.tables import pace
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import NOTHING, Outcome, Table

LATE_SECONDS = 10
"""A terminal that confirms this long after a deadline was cut off, so the clock starts afresh."""


def pause(table: Table, who: Person, now: float) -> bool:
    """False if they had paused already."""
    table.deadline = None
    return table.snapshot.pause.hold(who, now)


def resume(table: Table, who: Person, now: float, *, own_only: bool = False) -> Outcome:
    """With `own_only`, they can end their own PAUSE and nobody else's."""
    pause = table.snapshot.pause
    was_held = bool(pause.holders)
    runner = table.is_runner(who) and not own_only
    player = _is_player(table, who) and not own_only
    pause.release(who, now, runner=runner, player=player)
    outcome = NOTHING
    if table.halted and not pause.holders and (runner or player):
        try:
            outcome = table.act(Command(NO_SEAT, "resume"), now, lasting=True)
        except Refused:
            if not was_held:
                raise
    table.restart_clock()
    return outcome


def may_resume(table: Table, who: Person, now: float) -> bool:
    """Whether their RESUME would be taken."""
    runner, player, pause = table.is_runner(who), _is_player(table, who), table.snapshot.pause
    return who.avatar in pause.holders or pause.may_end(now, runner=runner, player=player)


def _is_player(table: Table, who: Person) -> bool:
    """Between games, that is anyone in the party."""
    match = table.match
    return match.plays(who.avatar) if match and table.running else who.avatar in table.party


def set_pace(table: Table, name: pace.Pace) -> None:
    table.next.choose_setting("pace", name)
    _refit_clock(table)


def set_own_clock(table: Table, avatar: AvatarKey, seconds: int) -> None:
    """0 takes it away."""
    table.next.choose_clock(avatar, seconds)
    if table.is_asked(avatar):
        _refit_clock(table)


def _refit_clock(table: Table) -> None:
    """The open question gets a longer clock at once, and is never cut short."""
    deadline, question = table.deadline, table.question
    if deadline and question and table.seconds_for(question) > deadline.seconds:
        table.restart_clock()


def has_clock(table: Table, avatar: AvatarKey) -> bool:
    """Whether the clock runs for them: they are asked, or the table waits for their pose."""
    match, question = table.match, table.question
    if not (match and question and table.deadline) or pace.is_for_reading(question):
        return False
    seats = question.seats or [seat for pose in match.poses() for seat in pose.seats]
    return match.seat_of(avatar) in seats


def may_extend(table: Table, avatar: AvatarKey) -> bool:
    return table.deadline is not None and not table.deadline.extended and has_clock(table, avatar)


def extend(table: Table, avatar: AvatarKey) -> None:
    deadline, more = table.deadline, pace.MORE_SECONDS
    if deadline is None or not has_clock(table, avatar):
        raise Refused("paused" if table.paused else "no_clock")
    if deadline.extended:
        raise Refused("extended_already")
    ends = None if deadline.ends is None else deadline.ends + more
    table.deadline = replace(deadline, seconds=deadline.seconds + more, ends=ends, extended=True)


def refill(table: Table, now: float) -> None:
    """Give the open question its whole time again, up to three times its time in all."""
    deadline, question = table.deadline, table.question
    if deadline and deadline.ends is not None and question:
        whole = table.seconds_for(question)
        most = 3 * whole + pace.MORE_SECONDS * deadline.extended
        more = min(math.ceil(whole - (deadline.ends - now)), most - deadline.seconds)
        if more > 0:
            seconds, ends = deadline.seconds + more, deadline.ends + more
            table.deadline = replace(deadline, seconds=seconds, ends=ends)


def start_clock(table: Table, now: float) -> None:
    """The terminal has shown the open question."""
    if table.deadline and table.deadline.ends is None:
        table.deadline.ends = now + table.deadline.seconds


def was_cut_off(table: Table, now: float) -> bool:
    """Whether the deadline is confirmed too late to act."""
    return table.deadline is not None and table.deadline.due_in(now) < -LATE_SECONDS


def confirm_deadline(table: Table, now: float) -> Outcome:
    """The terminal has spoken since the deadline, so no answer is still on its way."""
    if was_cut_off(table, now):
        table.restart_clock()
        return NOTHING
    return expire(table, now)


def goes_on_by_itself(table: Table, now: float) -> bool:
    """Whether a bot or a hold has waited long enough. That needs no confirmation."""
    deadline = table.deadline
    return deadline is not None and deadline.automatic and deadline.is_due(now)


def expire(table: Table, now: float) -> Outcome:
    """End the open question: a bot answers, a hold ends, and people have timed out."""
    bots, question = table.waiting_bots(), table.question
    verb = "go_on" if question and not question.seats else "timeout"
    command = table.require_match().bot_command(bots[0]) if bots else Command(NO_SEAT, verb)
    outcome = table.act(command, now)
    table.restart_clock()
    return outcome


def postpone(table: Table, since: float, now: float) -> None:
    """Move every clock on, as if no time had passed since `since`. For scenarios."""
    lost, deadline, pause = now - since, table.deadline, table.snapshot.pause
    if deadline and deadline.ends is not None:
        deadline.ends = min(deadline.ends + lost, now + deadline.seconds)
    if (poll := table.poll) and poll.ends is not None:
        poll.ends = min(poll.ends + lost, now + poll.seconds)
    pause.latest = min(pause.latest + lost, now)
