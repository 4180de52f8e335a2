"""A host, a gamerunner, regulars and guests: all that they do between rounds and on the web.

They know the bridge only by what it answers, and note each of its promises in a ledger.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import Any, Protocol
from urllib.parse import urlsplit

from board_art.palettes import PALETTES
from bridge.games.game import spell_value
from bridge.games.registry import GAMES
from bridge.sim.plain import Visitor
from bridge.tables.settings import Settings
from bridge.text.wording import wording
from trials import Failed, require
from trials.club.browser import Browser, HostPage, SeatPage, Unanswered, buttons_in
from trials.club.ledger import Ledger, Order, Round
from trials.party import Reachable

_NOT_ANSWERS = ("menu", "more", "pause", "ask question", "cards off")
BROWSING = ("ask", "page")
"""Verbs that only show other buttons."""

HOUSE_BOARD = "masquerade"
"""It has house rules and cards."""

ENOUGH = 5
"""With so many at the table, one sits each game out."""


class Board(Protocol):
    """The table in-world. Each method returns once the bridge has answered."""

    @property
    def runner(self) -> Visitor: ...

    def arrive(self, name: str) -> Visitor: ...

    async def give(self, who: Visitor, command: str) -> None: ...

    async def press(self, who: Visitor, label: str) -> None:
        """Wait for a dialog with this button, and click it."""

    async def link(self, who: Visitor) -> str:
        """Type /seat, and return the address that is offered."""

    async def set_present(self, who: Visitor, present: bool) -> None: ...

    async def catch_up(self, *, with_host: bool = False) -> None:
        """Until a change that a seat's page has made, or the host's, has reached the board."""


def answers(actions: Iterable[str]) -> list[str]:
    return [action for action in actions if action not in _NOT_ANSWERS]


class Club:
    def __init__(
        self,
        board: Board,
        server: Reachable,
        ledger: Ledger,
        settings: Settings,
        chance: Random,
        loss: float = 0,
    ) -> None:
        self.board, self.ledger, self.chance = board, ledger, chance
        self.pages: dict[str, SeatPage] = {}
        """By avatar, for those who play in a browser."""
        self.between_rounds = False
        self._server, self._settings, self._loss = server, settings, loss
        self._host = HostPage(Browser(server, chance))
        self._regulars: list[Visitor] = []
        self._guest: Visitor | None = None
        self._unnamed: set[Visitor] = set()

    @property
    def round(self) -> Round:
        return self.ledger.rounds[-1]

    @property
    def people(self) -> dict[str, Visitor]:
        """By avatar."""
        return {who.key: who for who in (*self._regulars, self._guest) if who}

    async def open(self, login: str, names: Iterable[str]) -> None:
        """The regulars join, every third with a seat in a browser, and the first game starts."""
        await self._host.log_in(login)
        for number, name in enumerate(names):
            self._regulars.append(who := self.board.arrive(name))
            await self.board.give(who, "join")
            if number % 3 == 1:
                await self._open_seat(who)
        await self._start()

    async def state(self) -> dict[str, Any]:
        """What the public sees."""
        return dict(json.loads(await self._browser().get(f"/t/{self.ledger.table}/state.json")))

    async def note_result(self) -> None:
        self.round.won = bool((await self.state())["winners"])

    async def next_round(self) -> None:
        """End the game if nobody has won it, and do all that comes before the next."""
        self.between_rounds = True
        await self.note_result()
        await self._toggle_unnamed(self.chance.choice(self._regulars))
        await self._toggle_season(self.chance.choice(self._regulars))
        await self._forget_guest()
        if not self.round.won:
            await self.note_result()  # A guest's leaving can decide a game.
        if not self.round.won:
            await self.board.give(self.board.runner, "gr end")
        await self._start()
        self.between_rounds = False

    def pick(self, actions: Iterable[str], chance: Random) -> str:
        """One of a question's buttons. Yes is likelier, so that games get somewhere."""
        offered = answers(actions)
        if not self.ledger.in_order and {"yes", "pass"} & {*offered}:
            # A card that is played in a vote closes the question on answers that are under way.
            offered = [action for action in offered if not action.startswith(("ask card", "play"))]
        return chance.choices(offered, [4 if action == "yes" else 1 for action in offered])[0]

    async def answer_on_page(self, avatar: str) -> None:
        """If they are asked anything. One click in five is a double click."""
        page = self.pages[avatar]
        buttons: Mapping[str, int] = await page.look()
        while answers(buttons):
            action = self.pick(buttons, self.chance)
            verb, question = action.partition(" ")[0], buttons[action]
            try:
                reply = await page.send(action, question)
            except Unanswered:
                if verb not in BROWSING:
                    self.round.orders.append(Order(avatar, verb, sure=False))
                buttons = await page.look()
                continue
            require(not reply["refusal"], f"a page's {action!r} was refused: {reply['refusal']}")
            if verb in BROWSING:
                buttons = buttons_in(reply["html"])
                continue
            self.round.orders.append(Order(avatar, verb))
            self.ledger.by_page += 1
            if verb != "play" and self.chance.random() < 0.2:  # They may hold that card twice.
                with suppress(Unanswered):
                    await page.send(action, question)
            buttons = await page.look() if verb == "play" else {}

    async def _start(self) -> None:
        await self._welcome_guest()
        before = self.ledger.rounds[-1].id if self.ledger.rounds else None
        ready = await self._ready_check(before)
        state = await self.state()
        require(state["game"]["id"] not in (None, before), "a ready check started no game")
        unnamed = {who.key for who in self._unnamed}
        self.ledger.rounds.append(Round(state["game"]["id"], self._settings, ready, unnamed))
        await self._check_names()
        await self._choose_next_game()

    async def _ready_check(self, before: str | None) -> set[str]:
        """One says yes and crashes, and must be waited for. Returns who is ready."""
        board, people = self.board, list(self.people.values())
        self.chance.shuffle(people)
        unlucky, *others = people
        out = others[:1] if len(people) >= ENOUGH else []
        await board.give(board.runner, "gr ready")
        await self._say_ready(unlucky, "yes")
        await board.set_present(unlucky, False)
        for who in others:
            await self._say_ready(who, "no" if who in out else "yes")
        await board.catch_up()
        shown = (await self.state())["game"]["id"]
        require(shown in (None, before), "a ready check does not wait for one who is relogging")
        await board.set_present(unlucky, True)
        await self._say_ready(unlucky, "yes")
        await board.catch_up()
        return {who.key for who in people if who not in out}

    async def _say_ready(self, who: Visitor, word: str) -> None:
        if (page := self.pages.get(who.key)) is None:
            await self.board.press(who, wording()(f"ready.button.{word}"))
            return
        is_first_try = True
        while buttons := [it for it in await page.look() if it.startswith(f"ready {word}")]:
            is_first_try = False
            with suppress(Unanswered):
                refusal = (await page.send(buttons[0]))["refusal"]
                require(not refusal, f"a page's answer to a ready check was refused: {refusal}")
                return
        require(not is_first_try, f"{who.name}'s page does not show the ready check")

    async def _choose_next_game(self) -> None:
        """In the middle of a game, which must go on as it began."""
        settings, keys = self._settings.model_copy(deep=True), list(GAMES)
        settings.game = keys[(keys.index(settings.game) + 1) % len(keys)]
        name, value = {
            "snl": ("box_die", self.chance.choice([6, 12])),
            "levelup": ("power_ups", self.chance.choice(["block", "star", "turn"])),
        }[settings.game]
        assert isinstance(value, int | str)
        settings.options.setdefault(settings.game, {})[name] = value
        option = {f"{settings.game}.{name}": spell_value(value)}
        board = self.chance.choice(["classic", HOUSE_BOARD, HOUSE_BOARD])
        settings.files["snl"] = {"board": board}
        settings.palette = self.chance.choice(list(PALETTES))
        settings.titles[settings.game] = title = f"Round {len(self.ledger.rounds) + 1}"
        option |= {"snl.file.board": board, f"{settings.game}.title": title}
        await self._host.post(
            "/host/game", do="save", game=settings.game, palette=settings.palette, **option
        )
        self._settings = settings

    async def _welcome_guest(self) -> None:
        number = len(self.ledger.rounds)
        self._guest = who = self.board.arrive(f"Guest{self.ledger.table[:6]}n{number}x")
        if self.chance.random() < 0.3:
            self._unnamed.add(who)
        await self.board.give(who, "join unnamed" if who in self._unnamed else "join")
        await self._toggle_season(who)
        if self.chance.random() < 0.5:
            await self._open_seat(who)

    async def _open_seat(self, who: Visitor) -> None:
        path = urlsplit(await self.board.link(who)).path
        self.pages[who.key] = page = SeatPage(self._browser(), path)
        await page.open()
        status, _ = await self._browser().ask(path)
        require(status == 410, "a seat's link opens in a second browser")

    async def _toggle_unnamed(self, who: Visitor) -> None:
        self._unnamed ^= {who}
        await self.board.give(who, "unnamed" if who in self._unnamed else "named")
        if who in self._unnamed:
            if not self.round.won:
                self.round.unnamed.add(who.key)
            await self._check_names()

    async def _toggle_season(self, who: Visitor) -> None:
        if who not in self._unnamed:
            wish = self.ledger.in_season[who.key] = not self.ledger.in_season.get(who.key)
            await self.board.give(who, "season yes" if wish else "season no")

    async def _forget_guest(self) -> None:
        """At the board, on their own page, or by asking the host."""
        assert self._guest
        who, self._guest = self._guest, None
        page = self.pages.pop(who.key, None)
        if self.chance.random() < 0.4:
            already = "keeps no name"
            await self._host.post("/host/people", already, do="forget", avatar=who.key)
        elif page:
            while not await page.is_closed():
                with suppress(Unanswered):
                    await page.send("forget me")
                    break
        else:
            await self.board.give(who, "forget me")
        self._unnamed.discard(who)
        self.ledger.in_season.pop(who.key, None)
        self.ledger.forgotten.append(who)
        await self.board.catch_up(with_host=True)
        require(page is None or await page.is_closed(), "a forgotten guest's seat is still open")
        await self._check_names()
        await self.board.set_present(who, False)

    async def _check_names(self) -> None:
        state = await self.state()
        words = set(re.findall(r"\w+", json.dumps(state, ensure_ascii=False)))
        for who in self._unnamed:
            require(who.name not in state["party"], f"the public page names {who.name} as joined")
        hidden = [who for who in self._unnamed if who.key in self.round.unnamed]
        for who in (*hidden, *self.ledger.forgotten):
            require(who.name not in words, f"the public page names {who.name}")
        for who in self._regulars:
            if who not in self._unnamed and who.name not in state["party"]:
                raise Failed(f"the public page does not have {who.name} at the table")

    def _browser(self) -> Browser:
        return Browser(self._server, self.chance, self._loss)
