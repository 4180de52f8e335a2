import re
from datetime import UTC, datetime
from html import unescape

import pytest

from bridge.store import games, move_log, scores
from bridge.store.database import Statement
from bridge.tables.evening import score
from tests import postgres
from tests.web.public.club import opened

DECEMBER = datetime(2027, 1, 1, 7, 59, tzinfo=UTC).timestamp()
"""The last minute of the year by Second Life's clock."""


async def add_wins(club, wins):
    """Copies of the game that has just been won, each with a winner and a time of its own."""
    db, match = club.bridge.db, club.table.match
    row, (seat,) = await games.get(db, match.id), match.winners
    writes = [Statement("UPDATE taken_seats SET unnamed = 1", ())]
    for number, (name, started) in enumerate(wins):
        game = f"{number:024x}"
        writes += [
            games.create(row._replace(id=game, started=started)),
            move_log.add(game, match.winning_move),
            *games.put_seat(games.SeatRow(game, seat, club.venue, name, name, "login.x", 0, game)),
            *scores.add(club.venue, game, started, [score(game, seat, 5, won=True)]),
        ]
    await db.commit(writes)


def section(page, key):
    return unescape(re.search(f'id="{key}">(.*?)</section>', page, re.S)[1])


def listed(page, key):
    return re.findall("<bdi>(.*?)</bdi>(?:</a>| won)", section(page, key))


async def every_page(club, path, key):
    found = []
    while path:
        page = await club.text(path)
        found += listed(page, key)
        path = "".join(re.findall('rel="next" href="(.*?)"', section(page, key)))
    return found


@pytest.mark.parametrize("store", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_every_winner_and_game_is_on_a_page_and_can_be_found(store):
    async with opened(database=postgres.fresh_url() if store == "postgres" else None) as club:
        await club.join("Annabel", "Bobbie")
        await club.start()
        await club.play()
        regulars = [f"Regular {n}" for n in range(26)]
        old = [(name, DECEMBER - n) for n, name in enumerate(regulars * 2)]
        await add_wins(club, [*old, ("✿ Élise ✿", DECEMBER + 120)])

        assert await every_page(club, club.v, "all") == [*regulars, "✿ Élise ✿"]
        assert (await every_page(club, club.v, "games"))[1:] == ["✿ Élise ✿", *regulars * 2]
        assert await every_page(club, f"{club.v}?find=regular", "all") == regulars

        found = await club.text(f"{club.v}?find=elise")
        assert [listed(found, key) for key in ("all", "games")] == [["✿ Élise ✿"]] * 2
        assert "rank-27" in section(found, "all")
        for hidden in ("login.x", "Annabel", "Bobbie", '"><script>'):
            page = await club.text(f"{club.v}?find={hidden}")
            assert listed(page, "all") == listed(page, "games") == [] and "<script>" not in page
        assert "Page 3 of 3" in section(await club.text(f"{club.v}?all=99"), "all")
        await club.get(f"{club.v}?games=-1", 400)
