"""What one private page shows now. Its script only swaps these parts in, and moves the pieces."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from aiohttp import web

from bridge.commands import choices, menus, poses, questions
from bridge.commands.context import Context
from bridge.commands.outputs import Link, Menu, Output, Tell, TextBox
from bridge.commands.pages import path_of
from bridge.commands.request import Request
from bridge.games.rules import NO_SEAT, Seat
from bridge.games.show import Choice, Row, Tabletop
from bridge.tables.pages import PrivatePage
from bridge.tables.people import Person
from bridge.web import pages
from bridge.web.pages import Phrases
from bridge.web.play import board, console, ending, story
from bridge.web.play.command import Reply
from bridge.web.play.entrances import Invitation
from bridge.web.play.practice import PracticeSession
from bridge.web.play.sessions import Journal, Session, is_present, is_quiet
from bridge.web.public.painter import Order

SEAT_LINES = 30

_STARTS = ("start", "gr ready")
_AT_HAND = ("resume", "back", "more", "join", "gr start", *_STARTS)
"""Buttons of a player's menu that the page shows without being asked."""


class Player(NamedTuple):
    row: Row
    name: str
    badge: board.Badge
    asked: bool
    won: bool


@dataclass
class Screen:
    session: Session
    journal: Journal
    link: PrivatePage
    secret: str
    now: float
    invitation: Invitation | None

    def page(self) -> web.Response:
        values = self._values()
        cursor = self.journal.opening if values["practice"] else self.journal.cursor
        state = self._facts() | {"cursor": cursor, "opening": cursor != self.journal.cursor}
        return pages.render(f"play/{self.link.kind}.html", state=state, **values)

    def state(self, cursor: str) -> dict[str, Any]:
        values = self._values()
        return self._facts() | {
            "cursor": self.journal.cursor,
            "html": pages.TEMPLATES.get_template(f"play/{self.link.kind}_live.html").render(values),
            "steps": story.steps(self.journal.since(cursor), values),
        }

    def picture(self, name: str) -> Order | None:
        """The one called "board" or "card", if there is one now."""
        if name == "card":
            return ending.winners_card(self._reader, self._seat)
        return board.picture(self._reader)

    @cached_property
    def _who(self) -> Person:
        return self.session.table.party.known(self.link.who.avatar) or self.link.who

    @cached_property
    def _reader(self) -> Context:
        return self.session.context(self.now).reader(self._who.avatar)

    @cached_property
    def _seat(self) -> Seat:
        """Whose secrets the page shows. A console shows nobody's."""
        match, avatar = self.session.table.match, self._who.avatar
        plays = self.link.kind == "seat" and match and match.plays(avatar)
        return match.seat_of(avatar) if match and plays else NO_SEAT

    @cached_property
    def _question(self) -> Menu | None:
        ctx, avatar = self.session.context(self.now), self._who.avatar
        if self.link.kind != "seat" or avatar not in questions.awaited(ctx.table):
            return None
        menu = next(questions.put(ctx, avatar), None)
        if menu and menu.is_question and self._tabletop and self._tabletop.question:
            return menu._replace(prompt=self._tabletop.question)
        return menu

    @cached_property
    def _tabletop(self) -> Tabletop | None:
        table, reader, seat = self.session.table, self._reader, self._seat
        if table.match is None:
            return None
        top = table.game.show.tabletop(reader.stage(seat) if seat else reader.shown_stage(), seat)
        return top._replace(ways=(), guides={}) if top and table.paused else top

    def _facts(self) -> dict[str, Any]:
        table, deadline, clock = self.session.table, self.session.table.deadline, None
        # A bot's short wait would tell that it is a bot who is asked, which can be a secret.
        if deadline and not (deadline.automatic or self._reader.is_alone):
            left = round(deadline.left(self.now), 1)
            clock = {"seconds": deadline.seconds, "left": left, "runs": bool(deadline.ends)}
        elif (poll := table.poll) and poll.ends is not None:
            clock = {"seconds": poll.seconds, "left": round(poll.ends - self.now, 1), "runs": True}
        is_posing = poses.is_posing(table, self._who.avatar)
        return {
            "shown": table.asked,
            "pause": table.pause.latest,
            "language": self._reader.language,
            "asked": self._question is not None,
            "clock": clock,
            "poses": "stop" in table.game.show.words and (len(table.party) > 1 or is_posing),
            "posing": is_posing,
        }

    def _values(self) -> dict[str, Any]:
        session, table, reader, who = self.session, self.session.table, self._reader, self._who
        players, is_seat = self._players(), self.link.kind == "seat"
        worn = {player.row.seat: player.badge for player in players}
        entries = self.journal.entries(reader.language, who.avatar if is_seat else None)
        runs = table.is_runner(who)
        practice = session if isinstance(session, PracticeSession) else None
        return {
            "t": Phrases(reader.language),
            "path": path_of(table.id, self.link.kind, self.secret),
            "table": table,
            "who": who,
            "seat": self._seat,
            "practice": practice,
            "is_alone": reader.is_alone,
            "invitation": self.invitation,
            "trouble": self._trouble(),
            "headline": reader.headline() if table.match else reader.order(),
            "subtitle": table.game.show.subtitle(reader.shown_stage()) if table.match else "",
            "about": choices.about_shown(table, reader.words).splitlines(),
            "question": self._question,
            "offers": self._offers(),
            "tabletop": self._tabletop,
            "sheet": table.game.show.sheet(reader.shown_stage())
            if table.status == "over"
            else None,
            "card": self.picture("card"),
            "players": players,
            "board": board.describe(reader, worn),
            "shapes": board.SHAPES,
            "entries": entries[:SEAT_LINES] if is_seat else entries,
            "console": runs and console.describe(reader),
        }

    def _trouble(self) -> str:
        if is_quiet(self.session, self.now):
            return "play.board_quiet"
        here = is_present(self.session, self._who.avatar, self.now)
        return "" if here or self.link.kind == "console" else "play.absent"

    def _players(self) -> list[Player]:
        table, reader = self.session.table, self._reader
        if (match := table.match) is None:
            return []
        stage = reader.shown_stage()
        rows = match.game.show.standings(stage)
        question = None if table.paused else match.rules.question(match.setup, match.view(NO_SEAT))
        asked, worn = question.seats if question else (), board.badges(rows)
        if match.winners:
            rows = sorted(rows, key=lambda row: (row.seat not in match.winners, -row.score))
        return [
            Player(row, stage.cast.name(seat), worn[seat], seat in asked, seat in match.winners)
            for row in rows
            for seat in [row.seat]
        ]

    def _offers(self) -> list[Choice]:
        """What they can do now, beside answering."""
        table, reader = self.session.table, self._reader
        if self.link.kind == "console":
            return [reader.button("resume", "resume")] if table.paused else []
        if self._question and not self._question.is_question:
            return []
        menu = _menu_in(menus.own_menu(reader, Request(self._who, "menu")))
        wanted = set[str]()
        if self._seat and not (self._question or self._tabletop or table.paused):
            own = table.game.show.menu(reader.stage(self._seat), self._seat)
            wanted |= {choice.action for choice in own} - {"where", "stop"}
        choices = menu.prompt.choices if menu else ()
        offers = [it for it in choices if it.action in wanted or it.action.startswith(_AT_HAND)]
        again = reader.words("play.again") if table.status == "over" else ""
        return [Choice(again, it.action) if again and it.action in _STARTS else it for it in offers]


def _menu_in(outputs: Iterable[Output]) -> Menu | None:
    return next((output for output in outputs if isinstance(output, Menu)), None)


def reply(replies: Sequence[Reply], language: str) -> dict[str, Any]:
    """The answer to a command. A further step of the open question takes that question's place."""
    menus = [out for out in replies if isinstance(out, Menu) and not out.is_question]
    menu = menus[-1] if menus else None
    if menu:  # A host's login is given only in-world.
        offered = [choice for choice in menu.prompt.choices if choice.action != "host"]
        menu = menu._replace(prompt=menu.prompt._replace(choices=offered))
    values = {
        "notes": [out for out in replies if isinstance(out, Tell) and not out.refused],
        "links": [out for out in replies if isinstance(out, Link)],
        "boxes": [out for out in replies if isinstance(out, TextBox)],
        "menu": menu,
    }
    template = pages.TEMPLATES.get_template("play/reply.html")
    return {
        "refusal": " ".join(out.text for out in replies if isinstance(out, Tell) and out.refused),
        "html": template.render(values, t=Phrases(language)) if any(values.values()) else "",
        "step": menu is not None and menu.question > 0 and menu.again.startswith("ask"),
    }
