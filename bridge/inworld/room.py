"""A table as those around its board meet it: whom to tell what, and in which words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bridge.games.rules import Event, Refused
from bridge.games.show import RUNNERS, Choice, Prompt, Stage, Trail
from bridge.inworld import dialogs, ops
from bridge.inworld.link import Link
from bridge.inworld.phrases import REFUSALS
from bridge.tables import seating
from bridge.tables.people import Person
from bridge.tables.play import Play
from bridge.tables.settings import DEFAULT_THEME
from bridge.tables.table import Table

MAX_KNOWN = 40
MAX_HUDS = 6


@dataclass(slots=True)
class Call:
    """One command from one person."""

    who: Person
    word: str
    text: str = ""
    source: Literal["chat", "click", "touch", "hud", "again"] = "chat"
    tag: int = 0
    """The question that its dialog belonged to, if any."""
    early: bool = False
    """Whether the board heard it before it had shown the open question."""
    overtaken: bool = False
    """Whether the board heard it before it had shown the latest PAUSE."""
    page: int = 0

    @property
    def line(self) -> str:
        return f"{self.word} {self.text}".strip()


@dataclass(slots=True)
class Poll:
    word: str
    text: str
    caller: Person
    ends: float
    votes: dict[str, bool | None]
    sent: set[str] = field(default_factory=set)


def _keep_latest(people: dict[str, Person], who: Person, most: int) -> None:
    people.pop(who.avatar, None)
    people[who.avatar] = who
    if len(people) > most:
        del people[next(iter(people))]


class Room:
    def __init__(self, table: Table, link: Link) -> None:
        self.table, self.link = table, link
        self.known: dict[str, Person] = {}
        """Who has been heard or seen lately. Never stored."""
        self.prompted: set[str] = set()
        """Who has the open question's dialog, or another that they asked for since."""
        self.hud_asked: set[str] = set()
        self.scanning: Call | None = None
        """A list of people that waits for the board to look around."""
        self.forgotten: list[str] = []
        """Avatars whom the venue's other tables have still to forget."""
        self.trails: list[Trail] = []
        self.poll: Poll | None = None
        self.lacks_prims = False
        self.refusals = 0

    # How things stand

    @property
    def referee(self) -> bool:
        mode = self.table.venue.settings.mode
        return mode == "referee" or (mode == "auto" and not self.link.facts.links)

    @property
    def next_theme(self) -> str:
        theme = self.table.venue.settings.theme
        return self._allowed(theme) if theme in self.table.next_game.themes else DEFAULT_THEME

    @property
    def theme(self) -> str:
        play = self.table.play
        return self._allowed(play.record.theme) if play else self.next_theme

    def _allowed(self, theme: str) -> str:
        return theme if self.link.facts.rating == "ADULT" else DEFAULT_THEME

    def stage(self, seat: str = "") -> Stage[Any, Any]:
        referee = self.referee or self.lacks_prims
        return self.table.game_on().stage(seat, self.theme, referee=referee)

    def address(self, path: str) -> str:
        """Where a page is; "" if the venue has turned pages off."""
        base = self.link.facts.address
        return base + path if base and self.table.venue.settings.pages else ""

    def headline(self) -> str:
        table = self.table
        if holders := table.snapshot.pause.holders:
            return f"Paused by {', '.join(holders.values())}."
        if table.halted:
            return self.phrase(Refused(table.halted))
        if table.play:
            return table.game.show.headline(self.stage())
        joined = len(table.snapshot.party)
        return f"{table.game.title}: touch to join." + (f" {joined} in so far." if joined else "")

    def order(self) -> str:
        table = self.table
        if table.play is None:
            names = [who.name for who in table.snapshot.party.values()]
            return f"In for the next game: {', '.join(names) or 'nobody yet'}."
        rows = table.game.show.standings(self.stage())
        return "Order: " + ", ".join(f"{table.play.names.name(r.seat)} ({r.figure})" for r in rows)

    # People

    def add_hud(self, who: Person) -> None:
        _keep_latest(self.link.huds, who, MAX_HUDS)

    def forget(self, avatar: str) -> None:
        self.announce(seating.leave(self.table, avatar))
        seating.forget(self.table, avatar)
        self.known.pop(avatar, None)
        self.link.huds.pop(avatar, None)
        self.link.absent.pop(avatar, None)

    def meet(self, who: Person) -> None:
        _keep_latest(self.known, who, MAX_KNOWN)

    def everyone(self) -> dict[str, Person]:
        """By avatar, players first."""
        play = self.table.play
        seated = {p.avatar: p for p in play.sitting.seats.values() if p.avatar} if play else {}
        players = self.table.snapshot.party | seated
        return players | {a: who for a, who in self.known.items() if a not in players}

    def name(self, who: Person) -> str:
        play = self.table.play
        return play.names.name(seat) if play and (seat := play.seat_of(who.avatar)) else who.name

    # Speaking

    def say(self, text: str) -> None:
        self.link.send(*ops.say(text))

    def tell(self, avatar: str, text: str) -> None:
        self.link.send(*ops.tell(avatar, text))

    def tell_runners(self, text: str) -> None:
        snapshot = self.table.snapshot
        near = (a for a, who in (self.link.huds | self.known).items() if self.table.is_runner(who))
        for avatar in dict.fromkeys([snapshot.owner, *snapshot.runners, *near]):
            self.tell(avatar, text)

    def offer_page(self, avatar: str, text: str, path: str) -> None:
        if address := self.address(path):
            self.tell(avatar, f"{text} {address}")

    def dialog(self, call: Call, prompt: Prompt, *footer: Choice) -> None:
        """Answer a call with a dialog; More makes the same call again."""
        if call.word != "ask" and self.table.is_asked(call.who.avatar) and not self.table.paused:
            footer = (Choice("◂ Question", "ask"), *footer)
        shown = dialogs.page_of(prompt, footer, call.line, call.page)
        self.link.send_slow(call.who.avatar, ops.menu(call.who.avatar, call.tag, *shown))
        self.prompted.add(call.who.avatar)

    def box(self, who: Person, text: str, action: str) -> None:
        self.link.send_slow(who.avatar, ops.box(who.avatar, text, action))
        self.prompted.add(who.avatar)

    def put_question(self, avatar: str, seat: str, page: int = 0) -> None:
        self.prompted.add(avatar)
        if self.poll:
            self.poll.sent.discard(avatar)
        if prompt := self.table.game.show.prompt(self.stage(seat), seat):
            shown = dialogs.page_of(prompt, [Choice("Menu", "menu")], "ask", page)
            self.link.send_slow(
                avatar, ops.menu(avatar, self.table.snapshot.asked, *shown), first=True
            )

    def refuse(self, who: Person, refusal: Refused) -> None:
        self.refusals += 1
        self.tell(who.avatar, self.phrase(refusal, who))

    def phrase(self, refusal: Refused, who: Person | None = None) -> str:
        if refusal.reason in REFUSALS:
            return REFUSALS[refusal.reason].format(**refusal.facts)
        play = self.table.game_on()
        stage = self.stage(play.seat_of(who.avatar) if who else "")
        return play.game.show.phrase(refusal.reason, refusal.facts, stage)

    def announce(self, events: Sequence[Event]) -> None:
        """Tell of the command that the game has just played."""
        play = self.table.play
        if play is None:
            return
        if events:
            stage = self.stage()
            for text, to in play.game.show.narrate(stage, events):
                if not to:
                    self.say(text)
                elif to == RUNNERS:
                    self.tell_runners(text)
                elif who := play.person(to):
                    self.tell(who.avatar, text)
            self.trails += play.game.show.trails(stage, [e for e in events if not e.to])
        winners = ",".join(play.winners())
        if winners != self.link.celebrated:
            self.link.celebrated = winners
            self._celebrate(play)

    def reveal_seed(self, play: Play | None) -> None:
        if play and not play.sitting.revealed and not play.record.board_dice:
            play.sitting.revealed = True
            proof = self.address(f"/g/{play.sitting.id}")
            self.say(f"The dice's seed was {play.record.seed}. {proof}".strip())

    def _celebrate(self, play: Play) -> None:
        token = next((item for item in self.link.facts.objects if "token" in item.lower()), "")
        for seat in play.winners():
            self.reveal_seed(play)
            if (who := play.person(seat)) is None:
                continue
            card = f"/g/{play.sitting.id}/winner.png?seat={seat}"
            self.offer_page(who.avatar, "Your winner's card:", card)
            if address := self.address(card):
                self.link.send_slow(
                    f"card {seat}", ops.url(who.avatar, "Your winner's card", address)
                )
            if token and play.rules.tokens(play.state):
                self.link.send_slow(f"token {seat}", ops.give(who.avatar, token))
