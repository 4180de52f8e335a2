import re

from bridge.store.database import Statement
from tests.web.public.club import opened
from tests.web.public.test_hall import DECEMBER, add_wins, section


async def test_two_winners_of_one_name_are_told_apart_by_their_latest_win():
    async with opened() as club:
        await club.join("Annabel", "Bobbie")
        await club.start()
        await club.play()
        await add_wins(club, [("a", DECEMBER), ("b", DECEMBER - 3600), ("Cy", DECEMBER - 7200)])
        await club.bridge.db.commit(
            [Statement("UPDATE seat_names SET name = 'Kit' WHERE name IN ('a', 'b')", ())]
        )
        rows = section(await club.text(club.v), "all")
        (seat,) = club.table.match.winners
        assert re.findall("Kit</bdi></a><small>(.*?)</small>", rows) == [
            f"Last won as player {seat}: 31 December 2026, {hour}:59 SLT" for hour in (23, 22)
        ]
        assert rows.count("Last won") == 2 and "login.x" not in rows
