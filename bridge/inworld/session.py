"""One board's side of a table: takes its reports, hands commands on, and builds its replies.

Nothing here waits or saves. Whoever calls it saves a session that is `unsaved`, before replying.
"""

import asyncio
import math
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from typing import NamedTuple

from bridge.commands import die, dispatch, pages, party, poses, runner, upkeep
from bridge.commands.context import Context, Place
from bridge.commands.outputs import Forgotten, LookAround, Measure, Output, Outputs, Paused
from bridge.commands.request import Request
from bridge.games.show import Cue, Trail
from bridge.inworld import chat, notices, ops, reports, scoreboard, wire
from bridge.inworld.channel import SILENT_SECONDS, Channel
from bridge.inworld.countdown import Countdown
from bridge.inworld.delivery import Delivery
from bridge.inworld.differ import Differ
from bridge.inworld.frame import is_referee, work_out
from bridge.inworld.hud.wearers import Huds
from bridge.inworld.info import BoardInfo
from bridge.inworld.motion import Motion
from bridge.inworld.nearby import Earshot, Scanner
from bridge.ration import Ration
from bridge.store.boards import BoardRow
from bridge.tables.records import codec, dump
from bridge.tables.table import Table

IDLE_POLL = 30
UNHELD_POLL = 3
PAGE_POLL = 2
"""While a web page may act at the table, so that its PAUSE arrives within 3 s."""
ABANDONED_SECONDS = 1800
SAVE_HEARD_SECONDS = 50
REFUSAL_SECONDS = 1
WARNING_SECONDS = 3600

Steps = Iterator[None]
"""Work that is done as it is iterated. Other tables have a turn between its steps, so a busy bridge
takes one step for many tables while that code is in the processor's caches."""


class _Saved(NamedTuple):
    """How a session stood when it was last saved."""

    progress: tuple[object, ...]
    heard: float
    done: int
    names_forgotten: bool


class BoardSession:
    def __init__(self, table: Table, channel: Channel, secret: str = "", heard: float = 0) -> None:
        self.table, self.channel, self.secret, self.heard = table, channel, secret, heard
        self.troubled = 0.0
        """When a request was last noted as turned away."""
        self.release: asyncio.Future[None] | None = None
        """Ends the poll that is being held."""
        self.in_hand: int | None = None
        """The number of the report being carried out."""
        self.listeners: list[Callable[[Output], None]] = []
        """Each is shown every output."""
        self._changed, self._changes, self._is_turned_away = heard, 0, False
        self._refused = self._warned = 0.0
        self._scanner, self._earshot = Scanner(channel), Earshot()
        self._huds, self._differ = Huds(channel, table), Differ(channel)
        self._forget_what_is_shown()
        self._note_saved()

    @classmethod
    def attach(cls, table: Table, row: BoardRow) -> "BoardSession":
        channel: Channel = codec(Channel).validate_json(row.link)
        return cls(table, channel, row.secret, row.heard)

    def context(self, now: float) -> Context:
        info = self.channel.facts
        referee = is_referee(self.table, info) or self._differ.frame.lacking > 0
        has_scripts, has_hud = bool(info.scripts), bool(info.hud)
        adult, proven = info.rating == "ADULT", self.channel.is_first_run
        place = Place(adult, referee, info.address, has_scripts, has_hud, proven)
        return Context(self.table, place, now, self.table.venue.language)

    # Saving

    def dump(self) -> str:
        """The channel as it is stored. The session then counts as saved."""
        self._note_saved()
        return dump(self.channel)

    @property
    def unsaved(self) -> bool:
        """Whether a crash would lose anything. A board repeats a mere confirmation by itself."""
        saved, table, channel = self._saved, self.table, self.channel
        return (
            self._progress() != saved.progress
            or bool(table.writes)
            or self.heard - saved.heard > SAVE_HEARD_SECONDS
            # With no next move to overwrite them, lines that name people must not stay on disk.
            or (table.deadline is None and channel.done > saved.done and not channel.outbox)
            or self.needs_scrub
        )

    @property
    def needs_scrub(self) -> bool:
        """Whether the next save takes the last copy of a forgotten name out of the database."""
        return self._saved.names_forgotten and not self.channel.names_forgotten

    def _progress(self) -> tuple[object, ...]:
        line = self.channel
        return self._changes, line.object, line.displaced, line.epoch, line.acked, line.last

    def _note_saved(self) -> None:
        channel = self.channel
        self._saved = _Saved(self._progress(), self.heard, channel.done, channel.names_forgotten)

    # A request from the board

    def admit(self, head: wire.Head, now: float, serving_since: float) -> str:
        """The whole reply to a request that can't go on as it is; else ""."""
        channel = self.channel
        echo = f"{head.boot}|{head.epoch}"
        if head.object != channel.object:
            silent = now - max(self.heard, serving_since) >= SILENT_SECONDS
            if not (head.claim or (silent and head.object not in channel.displaced)):
                if head.object not in channel.displaced:
                    channel.rival = head.object
                return f"standby|{echo}|{wire.escape(self.context(now).words('board.standby'))}"
            channel.hand_to(head.object)
            self.heard = now
        elif channel.rival:
            # Both are alive, so the other is a copy and not this one rezzed again.
            channel.displaced, channel.rival = [*channel.displaced, channel.rival][-16:], ""
        if head.epoch == channel.epoch + 1:
            channel.open_epoch(head)
            channel.hello_due = now
            self._redraw()
        return "" if channel.follows(head) else f"epoch|{echo}|{channel.epoch + 1}"

    def take(
        self, request: wire.Request, now: float, faulty: Container[int], ration: Ration
    ) -> Steps:
        """Carry out the reports that are new, but for those that are known to break the game."""
        head, channel, table = request.head, self.channel, self.table
        self.heard = now
        table.supply([*map(int, head.luck.split(","))])
        channel.confirm(head.cursor)
        channel.health.hear(head, now)
        self._follow_venue(now)
        for number, line in enumerate(request.reports, head.first):
            if number > channel.acked:
                yield
                self.in_hand = number
                channel.acknowledge(number)
                rationed = table.venue.is_gift and ration.take(table.venue.id) > 0
                self._take_report(line, now, faulty=number in faulty, rationed=rationed)
        self.in_hand = None
        if self._countdown.confirms_deadline(table, head, now):
            self.perform(upkeep.confirm_deadline, now)
        yield from self.tick(now)

    def tick(self, now: float) -> Steps:
        """Do what is due, and bring the board up to date."""
        channel = self.channel
        self._follow_venue(now)
        if channel.facts.is_too_old:
            if not self._is_turned_away:
                notices.turn_away(self.context(now), channel)
                self._is_turned_away = True
            return
        if self._clocks_due_in(now) <= 0:
            self._do_what_is_due(now)
        if channel.drop_backlog():
            self._redraw()
        yield from self._update_board(now)

    def _do_what_is_due(self, now: float) -> None:
        if self.table.has_work(now):
            self.perform(upkeep.tick, now)
        self._countdown.ping_if_due(self.table, now)
        if self._countdown.reminds(self.table, now):
            self._delivery.remind()
            self._stale = True

    def reply(self, head: wire.Head, now: float) -> list[str]:
        if self.channel.facts.is_too_old:
            return self.channel.reply(head, 0, IDLE_POLL)
        due = self.due_in(now)
        if self.holds_polls():
            return self.channel.reply(head, max(1, math.ceil(min(due, wire.MAX_HOLD))), 0)
        rest = UNHELD_POLL if self.table.deadline else IDLE_POLL
        if self._heeds_pages():
            rest = PAGE_POLL
        return self.channel.reply(head, 0, max(0.1, min(due, rest)))

    def holds_polls(self) -> bool:
        wish = self.table.venue.settings.hold_polls
        allowed = wish == "on" or (wish == "auto" and self.channel.facts.platform != "OpenSim")
        return allowed and (self.table.running or self._heeds_pages())

    def _heeds_pages(self) -> bool:
        """Whether anyone holds a private page, at a table that has not been abandoned."""
        table = self.table
        if not table.pages:
            return False
        stoppable = table.status == "playing" or bool(table.match and table.match.poses())
        return stoppable or self.heard - self._changed < ABANDONED_SECONDS

    def due_in(self, now: float) -> float:
        """Seconds until `tick` has something to do."""
        due = self._clocks_due_in(now)
        if self.channel.slow and self.channel.facts.count("dialog"):
            due = min(due, 1.0)
        return max(0.0, due) + 0.05

    def _clocks_due_in(self, now: float) -> float:
        return min(self.table.due_in(now), self._countdown.reminder_in(self.table, now))

    # A change to the table

    def run(self, request: Request, now: float) -> None:
        """Carry out one person's command."""
        if request.word == "pause":
            # The board has stopped its countdown and the furniture, whatever came of the pause.
            self._countdown.stopped = True
            self._differ.doubt_pause()
            self.channel.paused_at = self.channel.last + 1
        if request.source == "click":
            self._delivery.closed(request.who.avatar)
        carry_out = chat.take_bare if request.source == "bare" else dispatch.run
        if request.word == "hud":
            carry_out = self._huds.ask
        self.perform(lambda ctx: carry_out(ctx, request), now)

    def perform(self, change: Callable[[Context], Outputs], now: float) -> None:
        """Make a change and all that follows from it, and send the board their outputs."""
        self._changes += 1
        self._carry_out(change, now)

    def _follow_venue(self, now: float) -> None:
        """This is done again after a crash, so it is saved only if something comes of it."""
        if self.table.is_behind(now):
            self._carry_out(upkeep.settle, now)

    def _carry_out(self, change: Callable[[Context], Outputs], now: float) -> None:
        ctx, channel, first = self.context(now), self.channel, self.channel.last + 1
        pause, self._changed = self.table.pause.latest, now
        outputs = [*change(ctx), *upkeep.settle(ctx)]
        if in_place := self._motion.riding.in_place:
            outputs += [*poses.end_wait(ctx, in_place), *upkeep.settle(ctx)]
        if self.table.pause.latest > pause:
            channel.paused_at = first
        for output in outputs:
            self._take_output(ctx, output)
        self._delivery.follow(self.table)
        if channel.asked != self.table.asked:
            channel.asked, channel.asked_at = self.table.asked, first
        self._stale = True

    def _take_output(self, ctx: Context, output: Output) -> None:
        for listener in self.listeners:
            listener(output)
        match output:
            case Trail() | Cue():
                self._motion.add(output)
            case Paused(avatar):
                self._differ.end_pose(avatar, ctx.now)
            case Forgotten(avatar):
                self._huds.remove(avatar)
                self.channel.names_forgotten = True
                if ctx.now - self.heard >= SILENT_SECONDS:
                    self.channel.drop_unsent()  # It may name them, and might never be collected.
                    self._redraw()
            case Measure():
                self.channel.send("report")
            case _ if self.channel.facts.is_too_old:
                pass
            case LookAround():
                self._scanner.ask(self.table, output)
            case _:
                self._delivery.send(ctx, output)

    def _take_report(self, line: str, now: float, *, faulty: bool, rationed: bool) -> None:
        try:
            report = reports.read(line, self.channel)
        except ValueError as error:
            self.channel.health.note("a script sent a line that could not be read", now)
            text = self.context(now).words("board.broken_report", fault=str(error)[:100])
            self.channel.send(*ops.tell_owner(text))
            return
        if faulty:
            self.channel.health.note("a fault in the bridge, which its log shows", now)
        if isinstance(report, reports.Touch):
            report = replace(report.request, text=self._motion.piece_at(report.link))
        if isinstance(report, Request) and not faulty:
            report = chat.understand(self.table, report)
        match report:
            case Request(who) if faulty:
                self.perform(lambda ctx: iter([ctx.tell(who, "board.sorry")]), now)
            case _ if faulty:
                pass
            case _ if why := notices.why_unheeded(self.table.venue, report, rationed=rationed):
                if isinstance(report, Request) and now - self._refused >= REFUSAL_SECONDS:
                    self._refused, avatar = now, report.who.avatar
                    text = self.context(now).reader(avatar).words(why)
                    self.channel.send(*ops.tell(avatar, text))
            case BoardInfo():
                self._take_hello(report, now)
            case Request(who, word) if self.channel.facts.is_too_old:
                if word in notices.STILL_HEEDED:
                    self.run(report, now)
                notices.explain_too_old(self.context(now), self.channel, who.avatar)
            case Request(_, "hud", source="hud"):
                self._huds.hear(self.table, report)
                self._stale = True
            case reports.Unrezzed(avatar):
                self._huds.give(self.context(now), avatar)
            case reports.Unworn(avatar, was_refused):
                self._huds.note_unworn(self.context(now), avatar, was_refused=was_refused)
            case Request(who):
                self.run(report, now)
                if who.avatar == self.table.owner:
                    notices.mention_renewal(self.context(now), self.channel)
                if self.table.venue.expires and now - self._warned > WARNING_SECONDS:
                    self._warned = now
                    notices.warn_of_expiry(self.context(now), self.channel, who.avatar)
            case reports.Presence(avatars, wandering, far, huds):
                self._earshot.place(far, huds)
                self._huds.keep_only(huds)
                self.perform(lambda ctx: party.set_absent(ctx, avatars, wandering), now)
            case reports.Near(people):
                if again := runner.looked_around(self.context(now), *self._scanner.hear(people)):
                    self.run(again, now)
            case reports.DieLine(speaker, text, early):
                self.perform(lambda ctx: die.heard(ctx, speaker, text, early=early), now)
            case reports.Found(speaker):
                self.perform(lambda ctx: die.found(ctx, speaker), now)
            case reports.Ride(avatar, "stop"):
                self.perform(lambda ctx: poses.stand_up(ctx, avatar), now)
            case reports.Ride(avatar, what):
                if what in ("placed", "still"):
                    self._motion.riding.note_placed(avatar)
                self.perform(lambda ctx: notices.tell_rider(ctx, avatar, what), now)
            case reports.OldStand(name, place):
                text = self.context(now).words("pose.old_stand", name=name, place=place)
                self.channel.send(*ops.tell_owner(text))
            case reports.Changed():
                self.channel.hello_due = self.channel.hello_due or now
            case reports.Online():
                self._redraw()

    def _take_hello(self, info: BoardInfo, now: float) -> None:
        channel = self.channel
        was = BoardInfo() if channel.facts.is_too_old else channel.facts
        channel.facts, channel.hello_due, channel.health.measured = info, 0.0, now
        self._redraw()
        if info.is_too_old:
            return
        notices.greet(self.context(now), channel, was)
        if not was.scripts:
            if not channel.renews:
                self.perform(pages.welcome, now)
            notices.mention_renewal(self.context(now), channel)
        channel.renews = None

    # What the board shows

    def _redraw(self) -> None:
        """The board may have missed anything, so it gets the present and a fresh clock."""
        self._forget_what_is_shown()
        self.table.restart_clock()

    def _forget_what_is_shown(self) -> None:
        channel = self.channel
        self._differ.forget()
        self._motion = Motion(channel, self.table.venue.settings.side)
        self._delivery, self._countdown = Delivery(channel, self.table), Countdown(channel)
        self._stale, self._is_turned_away = True, False

    def _update_board(self, now: float) -> Steps:
        """Bring the board to the present. This is the one place that orders its operations."""
        channel, differ, pieces = self.channel, self._differ, []
        if self._stale and channel.facts.scripts:
            yield
            ctx, was, self._stale = self.context(now), differ.frame, False
            frame = work_out(ctx, channel.facts, self._huds.wearers, was.backdrop)
            yield
            pieces = self._motion.play(frame)
            yield
            differ.show(ctx, frame, self._motion.layout.link_of(scoreboard.TITLE))
            notices.tell_lacks(ctx, channel, was, frame)
            for output in self._earshot.warn(ctx):
                self._delivery.send(ctx, output)
            self._huds.welcome(ctx)
            self._delivery.put_questions(ctx, set(differ.huds_drawn()))
            self._countdown.refresh(ctx)
            yield
        channel.release_slow(now)
        if differ.is_behind():
            differ.catch_up(self.context(now))
        channel.send(*pieces)  # No dialog or line of chat has to wait behind them.
