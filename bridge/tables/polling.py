"""Opening a ready check or a vote, answering it, and closing it.

Nothing opens or closes during a PAUSE. An open poll is held, and afterwards has its whole time.
"""

from copy import deepcopy

from bridge.games.rules import NO_SEAT, Command, Refused
from bridge.games.show import Stage
from bridge.tables import rounds
from bridge.tables.dice import SeededDice
from bridge.tables.pace import PACES
from bridge.tables.people import NOBODY, AvatarKey, Person
from bridge.tables.poll import AWAY, FEWEST_VOTES, READY, Poll
from bridge.tables.table import Table
from bridge.tables.timing import LATE_SECONDS
from bridge.text.wording import DEFAULT_THEME

REST_SECONDS = 60
"""After a vote that fails. A vote stops the clock, so one after another would stop the game."""


def require_no_poll(table: Table) -> None:
    if table.paused_by:
        raise Refused("poll_in_pause")
    if table.poll:
        raise Refused("poll_open")


def require_check_possible(table: Table) -> None:
    """Raises Refused unless a ready check can open. A halted match does not prevent one."""
    require_no_poll(table)
    if table.running and not table.halted:
        raise Refused("game_is_on")
    rounds.require_players(table, len(rounds.present(table)))


def open_check(table: Table, now: float) -> None:
    """Open a ready check. Raises Refused, or Faults if the next game can't be set up."""
    require_check_possible(table)
    table.next.setup()
    _open(table, Poll(table.snapshot.polls + 1, READY), now)


def require_vote_possible(table: Table, poll: Poll, now: float) -> None:
    require_no_poll(table)
    if table.halted:
        raise Refused("paused")
    _rehearse(table, poll)
    if poll.binding and now < table.snapshot.next_vote:
        raise Refused("vote_too_soon", count=int(table.snapshot.next_vote - now) + 1)
    least = FEWEST_VOTES + bool(poll.target)
    if poll.binding and len(voters(table)) < least:
        raise Refused("too_few_voters", least=least)


def proposal(table: Table, word: str, target: AvatarKey = NOBODY, *, binding: bool = True) -> Poll:
    """A vote that has yet to be opened."""
    return Poll(table.snapshot.polls + 1, word, binding, target)


def open_vote(table: Table, poll: Poll, now: float) -> None:
    require_vote_possible(table, poll, now)
    _open(table, poll, now)


def _open(table: Table, poll: Poll, now: float) -> None:
    table.snapshot.poll, table.snapshot.polls = poll, poll.number
    follow(table, now)
    if not poll.is_check:
        table.restart_clock()


def voters(table: Table) -> list[AvatarKey]:
    """The players who are present."""
    match = table.require_match()
    people = (match.person(seat) for seat in match.order if not match.is_away(seat))
    return [who.avatar for who in people if who and who.avatar not in table.snapshot.absent]


def motion(table: Table, poll: Poll) -> Command:
    """What a vote would have done."""
    match = table.require_match()
    if poll.word == AWAY:
        return Command(NO_SEAT, "mark", (match.seat_of(poll.target), "away"))
    stage = Stage(match.setup, match.view(NO_SEAT), match.names, DEFAULT_THEME)
    return match.game.show.read(stage, NO_SEAT, poll.word, "")


def _rehearse(table: Table, poll: Poll) -> None:
    """Raises Refused if the rules would not take the motion now."""
    match = table.require_match()
    if not table.running:
        raise Refused("no_game")
    match.rules.apply(match.setup, deepcopy(match.state), motion(table, poll), SeededDice("", ""))


# Answers


def require_poll(table: Table, voter: AvatarKey, number: str = "") -> Poll:
    """`number` is that of the poll whose button was pressed, if one was."""
    poll = table.poll
    if number and (poll is None or str(poll.number) != number):
        raise Refused("closed")
    if poll is None or voter not in poll.votes:
        raise Refused("no_poll")
    return poll


def vote(table: Table, poll: Poll, voter: AvatarKey, answer: bool) -> None:
    if answer and table.paused_by:
        raise Refused("poll_in_pause")
    poll.votes[voter] = answer and voter != poll.target


def ask_for_time(poll: Poll, voter: AvatarKey, now: float) -> None:
    """They are not ready, and the check has its whole time again. Each may ask once."""
    if voter in poll.extended:
        raise Refused("waited_already")
    poll.extended.append(voter)
    poll.votes[voter] = None
    if poll.ends is not None:
        poll.ends, poll.reminded = now + poll.seconds, False


def heard(table: Table, who: Person) -> None:
    """Note that this person has given a command, and so is neither idle nor away."""
    snapshot, poll = table.snapshot, table.poll
    if who.avatar in snapshot.idle:
        snapshot.idle.remove(who.avatar)
    if poll and poll.target == who.avatar:
        poll.votes[who.avatar] = False
    if snapshot.runner_asked is not None and table.is_runner(who):
        snapshot.runner_asked = None


# The poll's own course


def follow(table: Table, now: float) -> Poll | None:
    """Bring the poll up to date with the table. Returns one that has lost its point."""
    poll = table.poll
    if poll is None:
        return None
    if _is_pointless(table, poll):
        return cancel(table)
    if poll.is_check:
        _follow_party(table, poll)
    else:
        poll.votes = {avatar: poll.votes.get(avatar) for avatar in voters(table)}
    _stretch(table, poll)
    if _is_held(table, poll):
        poll.ends = None
    elif poll.ends is None or now - poll.ends > LATE_SECONDS:
        # Only a terminal that was cut off lets the end go by, and nobody could answer through it.
        poll.ends, poll.reminded = now + poll.seconds, False
    return None


def _stretch(table: Table, poll: Poll) -> None:
    """As with a question, a longer clock counts at once, and the open one is never cut short."""
    own = (table.snapshot.clocks.get(avatar, 0) for avatar in poll.votes)
    wanted = max((poll.usual_seconds * PACES[table.next.pace], *own))
    if wanted > poll.seconds:
        poll.stretched, poll.ends = wanted, None


def _is_held(table: Table, poll: Poll) -> bool:
    """Whether the poll's clock is stopped: by a pause, or for a ready check by a question
    that the last match still asks after its win.
    """
    if poll.is_check:
        return bool(table.paused_by or (table.question and not table.running))
    return table.paused


def _is_pointless(table: Table, poll: Poll) -> bool:
    if poll.is_check:
        return table.running and not table.halted
    if poll.target and poll.target not in voters(table):
        return True
    try:
        _rehearse(table, poll)
    except Refused:
        return True
    return False


def _follow_party(table: Table, poll: Poll) -> None:
    """Make the poll's voters match the party.

    One who has crashed is asked again on their return, unless they chose to sit out.
    """
    snapshot = table.snapshot
    party, poll.excused = table.party, list(snapshot.idle)
    gone = [a for a in party if a in snapshot.absent and poll.votes.get(a) is not False]
    poll.expected = [avatar for avatar in gone if avatar not in poll.excused]
    poll.votes = {avatar: poll.votes.get(avatar) for avatar in party if avatar not in gone}
    poll.extended = [avatar for avatar in poll.extended if avatar in party]


def take_reminder(table: Table, now: float) -> list[AvatarKey]:
    """Those who should now be told, once, that the check is about to close."""
    poll = table.poll
    if poll is None or poll.reminds_in(now) > 0:
        return []
    poll.reminded = True
    return poll.silent if poll.closes_in(now) > 0 else []


def close_if_done(table: Table, now: float) -> Poll | None:
    """The poll that has just closed, for the caller to act on. Call `follow` first."""
    poll, snapshot = table.poll, table.snapshot
    if poll is None or poll.closes_in(now) > 0:
        return None
    if poll.is_check:
        snapshot.idle += [*poll.silent, *poll.expected]
    elif poll.binding and not poll.carried:
        snapshot.next_vote = now + REST_SECONDS
    return cancel(table)


def cancel(table: Table) -> Poll | None:
    """Take the poll off the table, and return it."""
    poll, table.snapshot.poll = table.poll, None
    if poll and not poll.is_check:
        table.restart_clock()
    return poll
