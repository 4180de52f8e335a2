"""More people than Level Up! has seats."""

from collections import Counter

from bridge.sim.plain import Visitor
from bridge.store import games
from bridge.web.public.posting import read_card
from tests.desk import RUNNER
from tests.rounds.party import open_party

CROWD = [Visitor.named(f"Pat{letter}") for letter in "abcdefghijklmnopqr"]
TWELVE = CROWD[:12]
LIMIT = "There are 6 seats: those who missed a game sit first, and the rest by lot."


def out(party, people=TWELVE):
    return [who for who in people if not party.match.plays(who.key)]


async def card_points(party):
    card = await read_card(party.switchboard.db, party.match.id)
    return {placing.name.display: int(placing.points.split()[0]) for placing in card.placings}


async def test_the_limit_is_said_before_the_game():
    async with open_party(CROWD[:6], game="levelup") as party:
        assert LIMIT not in party.public
        await party.do(CROWD[6], "menu")
        assert party.menus[CROWD[6].key].text.endswith(LIMIT)
        await party.all_do(CROWD[6:8], "join")
        assert party.public.count(LIMIT) == 1 and LIMIT in party.told(CROWD[7])
        await party.do(RUNNER, "gr ready")
        assert LIMIT in party.menus[CROWD[0].key].text
    async with open_party(TWELVE) as party:
        await party.do(RUNNER, "gr game levelup")
        assert party.public[-1] == LIMIT


async def test_the_first_seats_go_by_lot():
    sat = Counter()
    async with open_party(TWELVE, game="levelup") as party:
        for seed in range(12):
            await party.do(RUNNER, "gr evening new")
            await party.do(RUNNER, "gr game levelup")
            party.table.next.choose_seed(str(seed))
            await party.do(RUNNER, "gr again")
            sat.update(who.name for who in party.match.seats.values())
            await party.do(RUNNER, "gr end")
    assert len(sat) == 12 and max(sat.values()) < 12


async def test_everyone_sits_before_anyone_sits_twice():
    async with open_party(CROWD, game="levelup") as party:
        sat = []
        for _ in range(3):
            await party.do(RUNNER, "gr start")
            sat += [who.name for who in party.match.seats.values()]
            await party.do(RUNNER, "gr end")
            await party.restart()
        assert len(set(sat)) == 18


async def test_a_latecomer_sits_in_the_next_game():
    async with open_party(CROWD[:6], game="levelup", started=True) as party:
        await party.all_do(CROWD[6:], "join")
        assert party.match.stored.unseated == []
        await party.do(RUNNER, "gr again")
        assert out(party, CROWD[:6]) == CROWD[:6]


async def test_the_unseated_get_the_average_and_are_on_the_card_until_an_undo():
    async with open_party(TWELVE, game="levelup") as party:
        db, idler = party.switchboard.db, TWELVE[0]
        await party.do(RUNNER, "gr ready")
        await party.do(idler, "ready no")
        await party.all_do(TWELVE[1:], "ready")
        gone, shy, forgotten, *patient = out(party, TWELVE[1:])
        await party.do(gone, "leave")
        await party.do(shy, "unnamed")
        await party.finish()
        points = await card_points(party)
        played = [points.pop(who.name) for who in party.match.seats.values()]
        mean = int(sum(played) / 6 + 0.5)
        assert points == dict.fromkeys(["Guest 1", *(w.name for w in (forgotten, *patient))], mean)
        assert len(await games.seats(db, party.match.id)) == 6

        await party.do(forgotten, "forget me")
        assert "Guest 2" in await card_points(party)
        stored = str([await db.fetch(f"SELECT * FROM {t}") for t in ("seats", "evenings")])
        stored += str(await db.fetch("SELECT snapshot FROM boards"))
        assert forgotten.key not in stored and forgotten.name not in stored

        await party.restart()
        await party.do(RUNNER, "gr undo")
        assert party.table.evening.standings.tallies == []
        await party.finish()
        points = await card_points(party)
        assert len(points) == 9 and {who.name for who in patient} < points.keys()
