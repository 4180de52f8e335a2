"""One board's side of a table: takes its requests, keeps its time, and words its replies.

Nothing here waits or saves. Whoever calls it saves when `unsaved` is set, before replying.
"""

import asyncio
import math
from collections.abc import Container

from bridge.inworld import events, joining, ops, playing, running, stewarding, wire
from bridge.inworld.display import Display
from bridge.inworld.layout import FULL_SET
from bridge.inworld.link import SILENT_SECONDS, Facts, Link
from bridge.inworld.room import Call, Room
from bridge.store.boards import BoardRow
from bridge.tables.deadline import Deadline
from bridge.tables.records import codec, dump
from bridge.tables.table import Table

IDLE_POLL = 30
UNHELD_POLL = 3
LATE_SECONDS = 10
"""A board that answers this long after a deadline was cut off, so the clock starts afresh."""

SAVE_HEARD_SECONDS = 50

STANDBY = (
    "Another copy of this board has the table. The owner can touch this one to take over, "
    "or to pair it as a new table. If the other is gone, this one takes over in a minute."
)
SORRY = "The bridge could not carry that out, and nothing was changed. The host's log has more."


class Board:
    def __init__(self, table: Table, link: Link, secret: str = "", heard: float = 0.0) -> None:
        self.table, self.link, self.secret, self.heard = table, link, secret, heard
        self.room = Room(table, link)
        self.display = Display(self.room)
        self.unsaved = False
        self.troubled = 0.0
        """When a request was last noted as turned away."""
        self.release: asyncio.Future[None] | None = None
        """Ends the poll that is being held."""
        self.in_hand: int | None = None
        """The number of the event being carried out."""
        self._saved_heard = heard
        self._venue_changes = -1
        self._stale = True
        self._counting: Deadline | None = None
        self._recount = True
        self._clock_op = self._ping_op = 0

    @classmethod
    def attach(cls, table: Table, row: BoardRow) -> "Board":
        return cls(table, codec(Link).validate_json(row.link), row.secret, row.heard)

    def dump(self) -> str:
        self.unsaved, self._saved_heard = False, self.heard
        return dump(self.link)

    # A request

    def admit(self, head: wire.Head, now: float, serving_since: float) -> str:
        """The whole reply to a request that can't go on as it is; else ""."""
        link = self.link
        echo = f"{head.boot}|{head.epoch}"
        if head.object != link.object:
            silent = now - max(self.heard, serving_since) >= SILENT_SECONDS
            if not (head.claim or (silent and head.object not in link.displaced)):
                if head.object not in link.displaced:
                    link.rival = head.object
                return f"standby|{echo}|{wire.escape(STANDBY)}"
            link.hand_to(head.object)
            self.heard, self.unsaved = now, True
        elif link.rival:
            # Both are alive, so the other is a copy and not this one rezzed again.
            link.displaced, link.rival = [*link.displaced, link.rival][-16:], ""
            self.unsaved = True
        if head.epoch == link.epoch + 1:
            link.open_epoch(head)
            self._redraw()
        return "" if link.follows(head) else f"epoch|{echo}|{link.epoch + 1}"

    def take(self, request: wire.Request, now: float, faulty: Container[int] = ()) -> None:
        """Carry out the events that are new, but for those that are known to break the game."""
        head, link, table = request.head, self.link, self.table
        table.now = self.heard = now
        self.unsaved |= now - self._saved_heard > SAVE_HEARD_SECONDS
        table.draw([int(number) for number in head.luck.split(",")])
        # With no next move to overwrite them, lines that name people must not stay on disk.
        self.unsaved |= link.done < head.cursor == link.last and table.deadline is None
        link.confirm(head.cursor)
        for number, line in enumerate(request.events, head.first):
            if number > link.acked:
                link.acked = self.in_hand = number
                self._take_event(line, faulty=number in faulty)
        self.in_hand = None
        deadline = table.deadline
        if deadline and deadline is self._counting:
            if deadline.ends is None and head.cursor >= self._clock_op and self._is_shown():
                deadline.start(now)
            elif self._ping_op and head.cursor >= self._ping_op and not head.waiting:
                # The board has spoken since the deadline, so no answer is still on its way.
                if deadline.due_in(now) < -LATE_SECONDS:
                    table.restart_clock()
                    self._stale = True
                else:
                    self.expire()
        self.tick(now)

    def tick(self, now: float) -> None:
        """Do what is due, and bring the board up to date."""
        table, link = self.table, self.link
        table.now, last = now, link.last
        deadline = table.deadline
        if deadline and deadline.ends is not None and deadline.due_in(now) <= 0:
            if deadline.for_bots:
                self.expire()
            elif not self._ping_op:
                link.send(ops.PING)
                self._ping_op = link.last
        if link.drop_backlog():
            self._redraw()
        poll = self.room.poll
        if self._stale or self._venue_changes != table.venue.changes or (poll and now >= poll.ends):
            self._refresh(now)
        link.release_slow(now)
        self.unsaved |= link.last != last

    def reply(self, head: wire.Head, now: float) -> list[str]:
        due = self.due_in(now)
        if self.holds_polls():
            return self.link.reply(head, max(1, math.ceil(min(due, wire.MAX_HOLD))), 0)
        rest = UNHELD_POLL if self.table.deadline else IDLE_POLL
        return self.link.reply(head, 0, max(0.1, min(due, rest)))

    def holds_polls(self) -> bool:
        wish = self.table.venue.settings.hold_polls
        allowed = wish == "on" or (wish == "auto" and self.link.facts.platform != "OpenSim")
        return allowed and self.table.running

    def due_in(self, now: float) -> float:
        """Seconds until `tick` has something to do."""
        deadline, poll = self.table.deadline, self.room.poll
        due = deadline.due_in(now) if deadline else math.inf
        if poll:
            due = min(due, poll.ends - now)
        if self.link.slow and self.link.facts.count("dialog"):
            due = min(due, 1.0)
        return max(0.0, due) + 0.05

    # What happens at the table

    def hear(self, call: Call) -> None:
        last = self.link.last
        playing.hear(self.room, call)
        if call.word == "pause":
            # The board has stopped its countdown and the furniture, whatever came of the pause.
            self.display.paused, self._recount = True, True
            self.link.paused_at = last + 1
        self.settle(last)

    def expire(self) -> None:
        last = self.link.last
        self.room.announce(self.table.expire())
        self.settle(last)

    def forget(self, avatar: str) -> None:
        last = self.link.last
        self.room.forget(avatar)
        self.settle(last)

    def settle(self, last: int) -> None:
        """Call after a change, with the number of the last operation sent before it."""
        table, link = self.table, self.link
        # Bots who are asked along with people answer at once.
        while table.deadline and not table.deadline.for_bots and (bots := table.waiting_bots()):
            self.room.announce(table.act(table.game_on().bot_command(bots[0])))
        if link.asked != table.snapshot.asked:
            link.asked, link.asked_at = table.snapshot.asked, last + 1
            self.room.prompted.clear()
        self._stale = self.unsaved = True

    def _take_event(self, line: str, *, faulty: bool) -> None:
        link, last = self.link, self.link.last
        try:
            event = events.read(line, link)
        except ValueError as error:
            link.send(*ops.tell_owner(f"The bridge ignored a broken event: {str(error)[:100]}"))
            event = None
        if isinstance(event, events.Touch):
            event.call.text = self.display.layout.piece_at(event.link)
            event = event.call
        match event:
            case Call() if faulty:
                self.room.tell(event.who.avatar, SORRY)
            case _ if faulty:
                pass
            case Call():
                self.hear(event)
            case events.Absent():
                joining.absent(self.room, event.avatars)
            case events.Near():
                running.meet(self.room, event.people)
            case events.Online():
                self._redraw()
            case Facts():
                self._greet(event)
        self.settle(last)

    def _greet(self, facts: Facts) -> None:
        link = self.link
        was, link.facts = link.facts, facts
        if missing := facts.missing_scripts():
            link.send(*ops.tell_owner(f"This board lacks scripts: {', '.join(missing)}."))
        lacking = FULL_SET - len(facts.links)
        if lacking > 0 and (not was.scripts or was.links != facts.links):
            text = (
                "This board is a referee: it has no pieces, and tells players where to stand."
                if self.room.referee
                else f"This board has {len(facts.links)} plain prims for pieces."
            )
            link.send(*ops.tell_owner(f"{text} It lacks {lacking} prims for a full set."))
        self._redraw()

    def _redraw(self) -> None:
        """The board may have missed anything, so it gets the present and a fresh clock."""
        self.display = Display(self.room)
        self.table.restart_clock()
        self._stale = self._recount = self.unsaved = True

    def _refresh(self, now: float) -> None:
        table, link = self.table, self.link
        if self._venue_changes != table.venue.changes:
            last = link.last
            stewarding.show_out_the_banned(self.room)
            if link.last != last:
                self.settle(last)
        if table.play and not table.running and table.game is not table.next_game:
            table.clear()
        self._stale, self._venue_changes = False, table.venue.changes
        self.display.refresh()
        deadline = table.deadline
        if link.facts.scripts and (self._recount or deadline is not self._counting):
            if deadline and not deadline.for_bots:
                link.send(ops.clock(deadline.left(now), self._awaited()))
            else:
                link.send(ops.STOP_CLOCK)
            self._counting, self._recount = deadline, False
            self._clock_op, self._ping_op = link.last, 0

    def _awaited(self) -> list[str]:
        """Whom the countdown warns: only one alone, as of several some may have answered."""
        play, question = self.table.game_on(), self.table.question()
        who = play.person(question.seats[0]) if question and len(question.seats) == 1 else None
        return [who.avatar] if who else []

    def _is_shown(self) -> bool:
        return not (
            self.link.facts.count("dialog") and any(map(self.table.is_asked, self.link.slow))
        )
