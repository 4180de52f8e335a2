"""A live table as the public sees it: worked out once for each change, and only when asked for."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from board_art import Scene, SheetScene, Size
from bridge.commands import choices
from bridge.games.game import Faults
from bridge.inworld.channel import SILENT_SECONDS
from bridge.inworld.session import BoardSession
from bridge.tables.cache import NoSuchTable
from bridge.tables.clock import Deadline
from bridge.tables.dice import seal
from bridge.tables.match import Match
from bridge.tables.table import Table
from bridge.tables.venue import Venue
from bridge.text.pictures import worded
from bridge.text.wording import Wording, wording
from bridge.web import pages
from bridge.web.context import Bridge
from bridge.web.pages import Phrases
from bridge.web.public import steps
from bridge.web.public.match import PublicMatch, described, public_theme, unchecked_dice
from bridge.web.public.painter import Order
from bridge.web.public.refusals import Refusal
from bridge.web.public.studio import BARE


@dataclass
class PublicTable:
    """In one language. Pictures are drawn from the one in the venue's."""

    state: dict[str, Any]
    """Ready for JSON, but for the clock."""
    scene: Scene
    floor: Scene | None
    """The empty board that in-world pieces stand on, in a game that has one."""
    deadline: Deadline | None
    venue: Venue = field(compare=False)
    _orders: dict[str, Order] = field(default_factory=dict, compare=False)

    @property
    def phrases(self) -> Phrases:
        return Phrases(self.state["language"])

    def order(self, form: str) -> Order:
        if form not in self._orders:
            is_floor = form in (Size.TEXTURE_1024, Size.TEXTURE_2048)
            self._orders[form] = Order(self.floor if is_floor and self.floor else self.scene, form)
        return self._orders[form]

    def state_at(self, now: float) -> dict[str, Any]:
        question, deadline = self.state["question"], self.deadline
        if question is None or deadline is None:
            return self.state
        clock = {
            "seconds": deadline.seconds,
            "seconds_left": round(deadline.left(now), 1),
            "counting": bool(deadline.ends),
        }
        return self.state | {"question": question | clock}

    def for_page(self, now: float) -> dict[str, Any]:
        """The state, with the parts of the live page that change."""
        state = self.state_at(now)
        return state | pages.fragments(
            {"html": "live_panel.html", "legend_html": "legend.html"}, t=self.phrases, state=state
        )


class _Known(NamedTuple):
    venue: Venue
    silent: bool
    by_language: dict[str, PublicTable]


class PublicTables:
    def __init__(self, bridge: Bridge) -> None:
        self._cache, self._clock = bridge.switchboard.tables, bridge.clock
        # A table that is read afresh has a new session, and so is not known yet.
        self._known: WeakKeyDictionary[BoardSession, _Known] = WeakKeyDictionary()
        bridge.switchboard.on_change.append(self._forget)

    async def of(self, table_id: str, language: str = "") -> PublicTable:
        """In the venue's language unless told.

        Raises NoSuchTable, also where pages are off, and StoreError.
        """
        async with self._cache.open(table_id) as board:
            venue, silent = board.table.venue, self._clock.now() - board.heard >= SILENT_SECONDS
            if not venue.settings.pages:
                raise NoSuchTable(table_id)
            known, own = self._known.get(board), venue.settings.language
            if known is None or known.venue is not venue or known.silent != silent:
                known = self._known[board] = _Known(venue, silent, {own: _look(board, own, silent)})
            looks, language = known.by_language, language or own
            if language not in looks:
                looks[language] = _look(board, language, silent, looks[own])
            return looks[language]

    def _forget(self, board: BoardSession) -> None:
        self._known.pop(board, None)


def _look(
    board: BoardSession, language: str, silent: bool, drawn: PublicTable | None = None
) -> PublicTable:
    """`drawn` is the same table in the venue's language, if `language` is another."""
    table, match = board.table, board.table.match
    theme = public_theme(board.context(board.heard).theme, table.venue.settings)
    say = wording(language, theme, table.is_neutral)
    try:
        setup = match.setup if match else table.next.setup()
    except Faults:
        raise Refusal(409, "faulty_board") from None
    floor = table.game.floor(setup, table.look, say)
    state: dict[str, Any] = {
        # A pause after the win would tell that the winner has asked someone to pose.
        "status": "over" if match and match.winners and match.game.public else table.status,
        "silent": silent,
        "language": language,
        "venue": {"id": table.venue.id, "name": table.venue.name},
        "game": {"key": table.game.key, "title": table.title, "id": None},
        "about": choices.about_shown(table, say).splitlines(),
        "party": [
            say("page.live.guest") if who.unnamed else who.name for who in table.party.values()
        ],
        "caption": "",
        "subtitle": "",
        "players": [],
        "pieces": [],
        "question": None,
        "winners": [],
        "recent": [],
        "dice": {"seal": None, "next_seal": seal(table.next.seed), "unchecked": ""},
    }
    if match:
        scene = _add_game(state, table, match, say)
    else:
        state["headline"] = _poll_line(table, say) or say("page.live.join")
        empty = table.game.show.backdrop(setup, say) or SheetScene((), ())
        scene = replace(
            worded(table.game.dress(empty, table.look, say), say),
            title=table.title,
            venue=table.venue.name,
            caption=state["headline"],
        )
    # A bot's short wait would tell that it is a bot who is asked, which can be a secret.
    clock = table.deadline if state["question"] else None
    is_shown = clock and not (clock.automatic and state["question"]["who"])
    deadline = replace(clock) if clock and is_shown else None
    shown = PublicTable(state, scene, floor and worded(floor.scene, say), deadline, table.venue)
    if drawn:
        shown = replace(drawn, state=state)
    path, texture = f"/t/{table.id}/board", Size.TEXTURE_2048
    url = f"{path}.webp?v={shown.order(BARE).tag}"
    state["picture"] = described(scene, url, table.venue.settings.language)
    state["floor"] = floor and f"{path}.png?size={texture}&v={shown.order(texture).tag}"
    return shown


def _poll_line(table: Table, say: Wording) -> str:
    """How far a ready check or a vote has got, with no names; "" if none is open."""
    if (poll := table.poll) is None or table.pause.holders:
        return ""
    total = len(poll.votes) + len(poll.expected)
    if poll.is_check:
        return say("ready.headline_many", count=len(poll.said(True)), total=total)
    return say("poll.headline", count=total - len(poll.silent), total=total)


def _add_game(state: dict[str, Any], table: Table, match: Match, say: Wording) -> Scene:
    public = PublicMatch(
        match.game, match.setup, match.seats, say.theme, table.venue.name, say.language, table.look
    )
    played = [row for row in match.log if row.number < match.shown_move.number]
    rows = steps.fold(match.game, [*played, match.shown_move])
    now = public.at(rows[-1])
    # A winner may still be asked something, which changes no standing.
    latest = now if match.shown_move is match.log[-1] else public.at(match.log[-1])
    if state["status"] == "paused":
        # Who paused is nobody's business out here.
        now = now.halted(now.headline if table.halted else say("page.live.paused"))
    poll = _poll_line(table, say)
    if poll and table.running:
        now = now.halted(poll)
    unchecked = unchecked_dice(match.record, say)
    state["game"]["id"] = match.id
    state["dice"] |= {"seal": None if unchecked else match.record.seal, "unchecked": unchecked}
    state |= public.told(now, rows) | {
        "pieces": [
            {"key": piece.key, "label": piece.label, "at": [round(n, 4) for n in piece.at]}
            for piece in match.game.show.pieces(now.stage)
        ],
        "winners": [{"seat": seat, "name": public.names.name(seat)} for seat in now.winners],
    }
    if poll and not table.running:  # The winner keeps the headline.
        state["caption"] = poll
    if question := latest.question:
        state["question"] = {
            "kind": question.kind,
            "text": latest.headline,
            "who": [{"seat": seat, "name": public.names.name(seat)} for seat in question.seats],
            "seconds": (seconds := table.seconds_for(question)),
            "seconds_left": seconds if table.deadline else None,
            "counting": False,
        }
    return now.scene if now.scene.caption else replace(now.scene, caption=now.headline)
