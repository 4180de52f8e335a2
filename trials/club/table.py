"""A club at a board without LSL, which resends as a script does and gives one command at a time."""

import asyncio
import json
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from bridge.clock import Clock
from bridge.games.game import Value
from bridge.games.rules import EVERY_KIND
from bridge.inworld import ops
from bridge.inworld.switchboard import Switchboard
from bridge.sim.plain import ReplyError, Visitor
from bridge.store import venues
from bridge.store.connect import open_database
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.host.logins import new_invite
from trials import Failed, require
from trials.club.browser import PATIENCE_SECONDS, RETRY_SECONDS
from trials.club.ledger import Ledger, Order
from trials.club.people import BROWSING, HOUSE_BOARD, Club
from trials.line import Line
from trials.party import AT_ONCE, NO_HOLDS, PEOPLE, Party, Reachable

REGULARS = PEOPLE[1:5]
DIALOG_SCRIPTS = 60
"""So many that no dialog has to wait."""
MAX_BROWSING = 200


class Plan(NamedTuple):
    turn_seconds: int = 600
    """Level Up! takes 10 to 300."""
    lengths: tuple[int, ...] = (10, 10, 30, 1000)
    """After so many commands, a gamerunner calls Sudden Death or ends the game."""
    think_seconds: float = 0.1
    lag_seconds: float = 0
    """How long a host's change may take to reach the table's bridge."""


class SteadyBoard(Party):
    dialogs = DIALOG_SCRIPTS

    def __init__(self, server: Reachable, seed: object, plan: Plan) -> None:
        super().__init__(server, seed)
        self.runner, self.plan = self.owner, plan
        self.acts = 0
        """Counts what its people have done."""
        self.cut_off = 0
        """Commands whose request went out and got no answer: saved or not, nobody could tell."""
        self.rivals: Sequence[Reachable] = ()
        """Bridges that each get every request that has a report, at the same moment."""
        self.raced = 0
        self._urls: dict[str, str] = {}

    def arrive(self, name: str) -> Visitor:
        return Visitor.named(name)

    async def give(self, who: Visitor, command: str) -> None:
        await self.think()
        self.say(who, command)
        await self.deliver()

    async def press(self, who: Visitor, label: str) -> None:
        def is_shown() -> bool:
            return who.key in self.menus and label in self.menus[who.key].actions

        await self.think()
        await self._until(is_shown, f"a dialog with {label} for {who.name}")
        self.click(who, label)
        await self.deliver()

    async def link(self, who: Visitor) -> str:
        await self.give(who, "seat")
        await self._until(lambda: who.key in self._urls, "a seat's link")
        return self._urls.pop(who.key)

    async def set_present(self, who: Visitor, present: bool) -> None:
        await self.think()
        self.menus.pop(who.key, None)
        self.queue(f"presence|{'' if present else who.key}|||")
        await self.deliver()

    async def catch_up(self, *, with_host: bool = False) -> None:
        await asyncio.sleep(self.plan.lag_seconds * with_host)
        await self.deliver()

    async def think(self) -> None:
        """Then poll, which lets a bridge that is just back call time, if it wrongly would."""
        await asyncio.sleep(self.plan.think_seconds * self.chance.uniform(0.5, 1.5))
        self.acts += 1
        await self.deliver()

    async def deliver(self) -> None:
        epoch = self.epoch
        while True:
            try:
                await self.settle()
                break
            except OSError as error:
                self.cut_off += bool(self.unacked) and isinstance(error, ConnectionResetError)
            except ReplyError as refusal:
                if refusal.status not in (429, 502, 503):
                    raise Failed(f"a board was turned away with {refusal}") from None
            await asyncio.sleep(RETRY_SECONDS)
        require(self.epoch == epoch, "the bridge no longer knows of something that it acknowledged")

    async def sync(self, *, held: bool = False) -> bool:
        """With two writers a token would be given twice, or the two would number different news."""
        # A bridge that loses a race reads the table again and shows the question's first dialog,
        # so a raced click would never get further than that.
        if not self.rivals or all(map(_only_browses, self.unacked)):
            return await super().sync(held=held)
        path, body = f"/t/{self.table}/sync", self.request()
        answers = await asyncio.gather(*(Line().ask(it.port, path, body) for it in self.rivals))
        for status, reply in answers:
            require(status == 200, f"of two bridges asked at once, one said {reply!r}")
        one, other = (_numbered(reply.decode()) for _, reply in answers)
        for number in one.keys() & other.keys():
            told = {one[number], other[number]}
            # A dialog that a newer one replaces becomes a ping.
            require(len(told) == 1 or ops.PING in told, f"two bridges wrote one table: {told}")
        self.raced += len(self.unacked)
        news = [self.take(reply.decode()) for _, reply in self.chance.sample(answers, 2)]
        return any(news)

    async def _until(self, done: Callable[[], bool], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done():
            require(time.monotonic() < deadline, f"{what} never came")
            await asyncio.sleep(RETRY_SECONDS)
            await self.deliver()

    def _perform(self, operation: str) -> None:
        super()._perform(operation)
        if operation.startswith("*url|"):
            _, avatar, _, url = operation.split("|")
            self._urls[avatar] = unquote(url)


def _only_browses(event: str) -> bool:
    _, kind, *fields = event.split("|")
    return kind == "click" and unquote(fields[-1]).partition(" ")[0] in BROWSING


def _numbered(reply: str) -> dict[int, str]:
    _, head, *operations = reply.split("\n")
    require(head.startswith("ok|"), f"a bridge has lost its place: {head}")
    return dict(enumerate(operations, int(head.split("|")[4])))


class PlayedTable:
    def __init__(self, board: SteadyBoard, club: Club) -> None:
        self.board, self.club = board, club
        self._length = board.chance.choice(board.plan.lengths)
        self._newest = 0
        """The number of the latest question that has been shown."""
        self._last_answer = time.monotonic()
        self._browsed = 0
        """Clicks in a row that have answered nothing."""

    async def step(self) -> None:
        """Give one command, or do all that comes between two rounds."""
        board, club = self.board, self.club
        await board.think()
        played, asked = club.round, self._asked()
        if played.orders and played.orders[-1].verb == "play" and await self._is_over():
            asked = []  # A card can end the game while others still have a dialog open.
        is_snl, is_overdue = played.settings.game == "snl", len(played.orders) >= self._length
        if not asked or (is_overdue and not is_snl):
            if asked or await self._is_over():
                self._length = board.chance.choice(board.plan.lengths)
                board.menus.clear()
                await club.next_round()
                self._last_answer = time.monotonic()
            return
        self._last_answer = time.monotonic()
        if is_overdue:
            self._length += 20
            await board.give(board.runner, "gr sudden")
        elif is_snl and board.chance.random() < 0.1:
            # Unlike an answer, this would count again if it were carried out again.
            await board.give(board.runner, f"gr token #{asked[0]}")
            played.orders.append(Order("", "grant"))
        elif asked[0] in club.pages:
            await club.answer_on_page(asked[0])
            del board.menus[asked[0]]
        else:
            await self._answer(asked[0])

    def _asked(self) -> list[str]:
        tags = {avatar: int(menu.tag) for avatar, menu in self.board.menus.items()}
        tags.pop(self.board.runner.key, None)
        self._newest = max(self._newest, 1, *tags.values())
        return [avatar for avatar, tag in tags.items() if tag == self._newest]

    async def _is_over(self) -> bool:
        state = await self.club.state()
        waited = time.monotonic() - self._last_answer
        require(waited < PATIENCE_SECONDS, f"no dialog comes for: {state['question']}")
        return state["status"] == "over" and not state["question"]

    async def _answer(self, avatar: str) -> None:
        board = self.board
        menu = board.menus.pop(avatar)
        action = self.club.pick(menu.actions.values(), board.chance)
        board.queue(f"click|{self.club.people[avatar].fields}|{menu.tag}|{quote(action, safe='')}")
        await board.deliver()
        if (verb := action.partition(" ")[0]) in BROWSING:
            self._browsed += 1
            require(self._browsed < MAX_BROWSING, "the dialogs lead only to other dialogs")
        else:
            self._browsed = 0
            self.club.round.orders.append(Order(avatar, verb))


async def open_tables(
    server: Reachable, database: str, count: int, seed: int, plan: Plan, clock: Clock | None = None
) -> list[PlayedTable]:
    """Each in a venue of its own, with a game on. Every other one begins with Level Up!."""
    db, clock, seconds = await open_database(database), clock or Clock(), plan.turn_seconds
    switchboard, turns = Switchboard(db, clock), asyncio.Semaphore(AT_ONCE)
    options: dict[str, dict[str, Value]] = {
        "snl": {**NO_HOLDS, "turn_seconds": seconds, "answer_seconds": seconds},
        "levelup": {"answer_seconds": min(max(seconds, 10), 300)},
    }

    async def open_table(number: int) -> PlayedTable:
        game, files = ("snl", "levelup")[number % 2], {"snl": {"board": HOUSE_BOARD}}
        settings = Settings(game=game, options=options, files=files)
        venue = await create_venue(db, f"Venue {number}", clock.now(), settings)
        kinds = json.dumps({EVERY_KIND: True})
        await db.commit(
            [venues.enrol(venue, who.key, who.name) for who in REGULARS]
            + [venues.set_accepts(venue, who.key, kinds) for who in REGULARS]
        )
        board = SteadyBoard(server, (seed, number), plan)
        async with turns:
            await board.pair(await switchboard.new_code(venue))
            club = Club(board, server, Ledger(board.table, in_order=True), settings, board.chance)
            login = await new_invite(db, venue, "", clock.now())
            await club.open(login, [who.name for who in REGULARS])
        return PlayedTable(board, club)

    try:
        return await asyncio.gather(*map(open_table, range(count)))
    finally:
        await db.close()
