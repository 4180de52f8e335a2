"""Games that differ only in what was answered look the same in public."""

import json
import re
import shutil
from random import Random

import aiohttp

from bridge.games.rules import Event
from bridge.games.snl.public import SnlPublic
from bridge.tables import dice
from bridge.tables.history import History
from bridge.web.public.painter import Painter
from bridge.web.public.posting import compose
from bridge.web.server import serving
from tests.released.test_released import each_release
from tests.web.public.club import NAMES, opened

TELLING = re.compile(
    r"says (yes|no)|No answer|/yes|to answer|invite|celebrat|pulls |to pull|goes back|dice for"
    r"|dancing|dance floor|Time to dance"
    r"|skips a turn|\d skip|stay|nobody to pick|picks nobody|dropped|Take your places"
)
OF_ONE_RUN = re.compile(r"[0-9a-f]{16,}|\w{4}-\w{4}-\w{4}|127\.0\.0\.1:\d+|\"salt\":\"\w*\"")


class Twin:
    """One of several playings with the same dice."""

    def __init__(self, club):
        self.club, self.live = club, []

    @property
    def ask(self):
        return self.club.table.match.state.ask

    def at(self, seat):
        avatar = self.club.table.match.person(seat).avatar
        return next(who for who in self.club.people if who.key == avatar)

    async def answer(self, command):
        await self.club.say(self.at(self.ask.seat), command)
        await self.look()

    async def skip(self):
        await self.club.say(self.club.owner, "gr skip")
        await self.look()

    async def look(self):
        state = await self.club.state()
        assert not TELLING.search(json.dumps(state | {"about": ""}))
        if self.ask and self.ask.kind != "roll" and not self.club.table.match.state.contest:
            assert state["question"] is None and not any(p["asked"] for p in state["players"])
            assert state["winners"] or state["headline"] == "Play goes on at the table"

    async def roll(self):
        state = await self.club.state()
        self.live.append(
            [state["recent"][:3], *(state[k] for k in ("players", "pieces", "picture"))]
        )
        await self.answer("roll")

    async def finish(self):
        await self.club.say(self.club.owner, "gr sudden")
        while self.club.table.running:
            await self.skip()

    async def kinds_of_event(self):
        history = await History.read(self.club.bridge.db, self.club.table.match.id)
        return {e.kind for n in range(len(history.rows)) for e in history.move(n).events}

    async def public(self, drawn):
        club, painter, match = self.club, Painter(), self.club.table.match
        drawn.clear()
        page = await club.text(club.g)
        numbers = re.search('data-numbers="(.*?)"', page)[1].split()
        steps = [f"{name}?move={n}" for n in numbers for name in ("move.json", "board.png")]
        ends = [*steps, "proof.json", "recap.gif", "winner.png", "evening.png"]
        bodies = [(await club.get(f"{club.g}/{end}")).body for end in ends]
        post = await compose(club.bridge, painter, match.id, match.shown_move.number)
        await painter.close()
        texts = [page, post.text, *(picture.alt for picture in post.pictures), *map(repr, drawn)]
        texts += [body.decode() for end, body in zip(ends, bodies, strict=True) if "json" in end]
        texts += [await club.text(club.v), repr(self.live)]
        state = await club.state()
        texts += [repr(state | {"recent": state["recent"][:1]})]
        assert not TELLING.search("".join(texts[:-1]))
        return [OF_ONE_RUN.sub("", text) for text in texts]


def venue(board, **options):
    return opened(files={"snl": {"board": board}}, options={"snl": options})


async def test_invitations_leave_no_trace_however_they_end(monkeypatch, drawn):
    monkeypatch.setattr(dice, "draw", lambda seed, salt, n: Random(n).randrange(3))
    shown, happened = [], []
    for way in ("yes", "no", "silence", "pass", "no kind in common"):
        async with venue("egg = [70]", quick_start=True) as club:
            twin = Twin(club)
            await club.join(*NAMES)
            await club.start()
            for who in club.people if way == "no kind in common" else ():
                await club.say(who, "kinds only")
            for _ in range(8):
                await twin.roll()
                while twin.ask.kind != "roll":
                    if twin.ask.kind == "pick" and way != "pass":
                        await twin.answer(f"pick #{club.table.match.state.offer[0]}")
                    elif twin.ask.kind == "hold" or way == "silence":
                        await twin.skip()
                    else:
                        await twin.answer(way)
            await twin.finish()
            if way == "yes":
                await club.say(twin.at(club.table.match.winners[0]), "victory")
                await twin.answer("roll")
            shown.append(await twin.public(drawn))
            happened.append(
                await twin.kinds_of_event() & {"posed", "declined", "no_pick", "victory"}
            )
    assert happened == [{"posed", "victory"}, {"declined"}, {"declined"}, {"no_pick"}, set()]
    for other in shown[1:]:
        assert other == shown[0]


async def test_a_yes_to_a_pull_looks_like_a_no_and_a_turn_that_ran_out(monkeypatch, drawn):
    monkeypatch.setattr(dice, "draw", lambda seed, salt, n: {1: 4, 2: 0}.get(n, n))
    shown = []
    for word in "yes", "no":
        async with venue("pull = [5]", refusal_penalty=False) as club:
            twin = Twin(club)
            await club.join(*NAMES[:2])
            await club.start()
            await twin.roll()
            await twin.answer(f"pick #{club.table.match.order[1]}")
            await twin.answer(word)
            while (twin.ask.kind, twin.ask.seat) != ("roll", club.table.match.order[0]):
                await twin.skip()
            await twin.roll()
            await twin.finish()
            assert ("owes" if word == "yes" else "missed") in await twin.kinds_of_event()
            shown.append(await twin.public(drawn))
    assert shown[0] == shown[1]


async def test_a_refusal_shows_as_a_move_with_no_cause_and_an_undone_step_keeps_its_number(
    monkeypatch,
):
    monkeypatch.setattr(dice, "draw", lambda seed, salt, n: 9 if n == 1 else 1)
    async with venue("pull = [10]") as club:
        twin = Twin(club)
        await club.join(*NAMES[:2])
        await club.start()
        await twin.roll()
        await twin.answer(f"pick #{club.table.match.order[1]}")
        puller, pulled = (twin.at(seat).name for seat in club.table.match.order)
        await twin.answer("no")
        assert (await club.state())["recent"][:3] == [
            f"{pulled} goes to 6. Next: {pulled}.",
            f"{pulled} goes to 10.",
            f"{puller} rolls 10 and lands on 10. A pull!",
        ]
        await club.say(club.owner, "gr undo")
        await twin.answer("yes")
        await twin.skip()
        await twin.skip()
        await twin.roll()
        assert 'data-numbers="0 1 2 4"' in await club.text(club.g)
        await club.get(f"{club.g}/move.json?move=3", 404)


def test_an_event_is_private_until_it_is_listed():
    assert SnlPublic().events([Event("new"), Event("bumped")]) == [Event("bumped")]


@each_release
async def test_stored_games_tell_no_answer(release, tmp_path):
    database, private = shutil.copy(release / "bridge.sqlite3", tmp_path), set()
    async with serving(str(database)) as server, aiohttp.ClientSession(server.url) as web:
        for (game,) in await server.bridge.db.fetch("SELECT id FROM games WHERE kind = 'snl'"):
            history = await History.read(server.bridge.db, game)
            private |= {e.kind for n in range(len(history.rows)) for e in history.move(n).events}
            page = await (await web.get(f"/g/{game}")).text()
            for number in re.search('data-numbers="(.*?)"', page)[1].split():
                reply = await web.get(f"/g/{game}/move.json?move={number}")
                assert reply.status == 200 and not TELLING.search(await reply.text())
            assert (await web.get(f"/g/{game}/scenario.toml")).status == 403
            if history.row.ended:  # As a link that was pasted under that release has it.
                old = await web.get(f"/g/{game}/move.json?move={history.rows[-1].number}")
                assert await old.text() == await (await web.get(f"/g/{game}/move.json")).text()
    assert private & {"posed", "declined"}
