"""An evening on a line that loses one message in ten, and repeats and reorders others."""

from functools import partial
from itertools import takewhile
from random import Random
from urllib.parse import unquote

from bridge.rehearsal.demo import NAMES
from bridge.rehearsal.rig import Rig, rehearse
from bridge.sim.plain import Visitor
from bridge.sim.players import Player, sit_on_own_token
from bridge.sim.region import Avatar, Dialog, Thing
from bridge.tables.settings import Settings
from bridge.web.host.logins import new_invite
from trials import require
from trials.club import audit
from trials.club.ledger import Ledger, Order
from trials.club.people import BROWSING, HOUSE_BOARD, Club, answers
from trials.grid.party import Party

LOSS = 0.1
_ABOUT_POSES = ("pick", "accept", "refuse")
_SLOW = 7655005


class Address:
    def __init__(self, url: str) -> None:
        self.port = int(url.rpartition(":")[2])


class RegionBoard:
    """The real scripts, with avatars who answer by their dialogs or are called to their page."""

    def __init__(self, rig: Rig, thing: Thing, seed: int) -> None:
        self.rig, self.thing, self._seed = rig, thing, seed
        self.runner = Visitor(rig.owner.key, rig.owner.name)
        self.called: list[str] = []
        """Who has been asked something, and plays in a browser."""
        self.answers: list[Order] = []
        """Given in-world in this game, which may have begun before the ledger knows of it."""
        self.posed = 0
        """How often the board has begun to animate someone."""
        self._animated: set[str] = set()
        self.club: Club

    def arrive(self, name: str) -> Visitor:
        avatar = self.rig.region.add_avatar(name, position=self.thing.position)
        Counted(avatar, Random(f"{self._seed} {len(self.rig.region.avatars)}"), self)
        return Visitor(avatar.key, name)

    async def give(self, who: Visitor, command: str) -> None:
        self._avatar(who).say(f"/{command}")
        await self._heard(who)

    async def press(self, who: Visitor, label: str) -> None:
        avatar = self._avatar(who)
        await self.rig.wait(lambda: avatar.dialog and label in avatar.dialog.buttons, label)
        avatar.click(label)
        await self._heard(who)

    async def link(self, who: Visitor) -> str:
        urls = self._avatar(who).urls
        await self.give(who, "seat")
        await self.rig.wait(lambda: urls, "a seat's link")
        return urls.pop()

    async def set_present(self, who: Visitor, present: bool) -> None:
        avatar, table = self._avatar(who), self.rig.board(self.thing).table
        avatar.arrive() if present else avatar.leave()
        if who.key in table.party:
            await self.rig.wait(lambda: (who.key in table.party.absent) != present, "a relog")
            await self.catch_up()

    async def catch_up(self, *, with_host: bool = False) -> None:
        board, since = self.rig.board(self.thing), self.rig.region.now

        def is_done() -> bool:
            is_quiet = board.heard > since and not (board.channel.outbox or board.channel.slow)
            return is_quiet or bool(self.called)  # Their clock runs.

        await self.rig.wait(is_done, "the board to catch up")

    def watch_poses(self) -> None:
        """Each takes their place for a pose, and none is animated who last turned one down."""
        match = self.rig.board(self.thing).table.require_match()
        for who in (match.person(seat) for pose in match.poses() for seat in pose.seats):
            if who and who.avatar and not (avatar := self.rig.region.avatars[who.avatar]).seat:
                sit_on_own_token(avatar, self.thing)
        animated = {it.key for it in self.thing.sitters if it.animations - {"stand"}}
        for key in animated - self._animated:
            given = self.club.round.orders if key in self.club.pages else self.answers
            verbs = [it.verb for it in given if it.avatar == key and it.verb in _ABOUT_POSES]
            require(
                verbs[-1:] not in ([], ["refuse"]), "the board animates one who has not said yes"
            )
            self.posed += 1
        self._animated = animated

    async def _heard(self, who: Visitor) -> None:
        """Until a report of theirs has had its answer."""
        log, since = self.rig.region.network.log, self.rig.region.now

        def is_answered() -> bool:
            recent = takewhile(lambda it: it.time > since, reversed(log))
            sent = (it.body for it in recent if it.sent >= since and it.status == 200)
            return any(who.key in report for body in sent for report in body.split("\n")[2:])

        await self.rig.wait(is_answered, f"an answer to {who.name}")

    def _avatar(self, who: Visitor) -> Avatar:
        return self.rig.region.avatars[who.key]


class Counted(Player):
    """Answers once for each question, however often it is shown, so that answers can be counted."""

    def __init__(self, avatar: Avatar, chance: Random, board: RegionBoard) -> None:
        super().__init__(avatar, chance)
        self._board, self._answered = board, 0

    def see(self, dialog: Dialog) -> None:
        start = f"menu|{self.avatar.key}|"
        for number, text, _ in reversed(dialog.thing.link_messages):
            if number == _SLOW and text.startswith(start):
                _, _, _, tag, _, *pairs = map(unquote, text.split("|"))
                labels = dict(zip(pairs[1::2], pairs[::2], strict=True))
                if int(tag) and list(labels.values()) == dialog.buttons:
                    reply = partial(self._reply, dialog, int(tag), labels)
                    self.avatar.region.at(self.chance.uniform(*self.think), reply)
                return

    def _reply(self, dialog: Dialog, question: int, labels: dict[str, str]) -> None:
        avatar, club = self.avatar, self._board.club
        if dialog is not avatar.dialog or question <= self._answered or not answers(labels):
            return
        if avatar.key in club.pages:
            self._board.called.append(avatar.key)
            return
        # A card leaves its question open, so a dialog that is shown twice would play it twice.
        action = club.pick((it for it in labels if not it.startswith("ask card")), self.chance)
        verb = action.partition(" ")[0]
        if verb not in BROWSING:
            self._answered = question
            self._board.answers.append(Order(avatar.key, verb))
        if verb == "roll":
            self.roll(dialog)
        else:
            avatar.click(labels[action])


async def play(players: int, flavour: str, seed: int, games: int = 2) -> str:
    """The two games take turns, and each is played to a win."""
    settings = Settings(
        game=("snl", "levelup")[seed // 2 % 2], files={"snl": {"board": HOUSE_BOARD}}
    )
    async with rehearse(settings, flavour=flavour, seed=seed) as rig:
        board, network = RegionBoard(rig, await rig.add_board(), seed), rig.region.network
        db, table = rig.server.bridge.db, rig.board(board.thing).table
        ledger, address = Ledger(table.id, in_order=False), Address(rig.server.url)
        club = board.club = Club(board, address, ledger, settings, Random(seed), LOSS)
        network.loss, network.repeat, network.reorder = LOSS, 0.05, 0.3
        login = await new_invite(db, rig.venue, "", rig.region.now)
        for number in range(games):
            table.next.choose_seed(f"trial {seed} {number}")
            await (club.next_round() if number else club.open(login, NAMES[: players - 1]))
            await _play_out(board)
        await club.note_result()
        audited = await audit.check(db, [ledger])
        lost = sum(exchange.status == 499 for exchange in network.log)
        return (
            f"{players} players, {flavour}: {lost} of {len(network.log)} requests went "
            f"unanswered. {audited} Avatars posed on the board: {board.posed}."
        )


async def _play_out(board: RegionBoard) -> None:
    rig, table = board.rig, board.rig.board(board.thing).table

    def is_due() -> bool:
        board.watch_poses()
        return bool(board.called or not table.question)

    while table.question:
        await rig.wait(is_due, "a winner", 12 * 3600)
        if board.called:
            await board.club.answer_on_page(board.called.pop())
    await rig.region.run(90)
    board.club.round.orders += board.answers
    board.answers.clear()
    board.called.clear()
    if table.game.key == "snl":
        Party(rig, board.thing, []).check_tokens()
