"""Six Fridays, across the clocks' change on 14 March 2027 and two months' ends."""

import re
from datetime import time

import pytest
from icalendar import Calendar

from bridge.tables.schedule import Schedule, Weekly
from bridge.tables.settings import Night
from tests import postgres
from tests.desk import ANN, BOB, CYD, DEE, RUNNER
from tests.season.league import BOT, open_league

FRIDAYS = Schedule(week={4: Weekly(time(19), "Spooky")}, map_link="secondlife://Velvet/1/2/3")
VENUE = {"schedule": FRIDAYS, "nights": {"Spooky": Night(options={"snl": {"turn_seconds": 40}})}}


async def six_weeks(league):
    """A game gives 5, 3, 2 and 1. The comments have each night's points."""
    desk, play, at = league.desk, league.play, league.at
    other = await desk.another()

    await at("2027-02-26 19:00")  # Ann 5, Bob 3, Cyd 2
    await play(ANN, BOB, CYD)
    for who in (ANN, CYD):
        await desk.do(who, "season yes")

    await at("2027-03-05 19:00")  # Ann 10, Bob 5, Cyd 5
    await play(ANN, BOB, CYD)
    await play(ANN, CYD, BOB)

    await at("2027-03-12 19:00")  # Two boards, one night: Bob 10, Cyd 5, Ann 3
    await play(BOB, ANN, CYD)
    await at("2027-03-12 23:30", other)
    await play(BOB, CYD, desk=other)

    await at("2027-03-19 19:00")  # Dee 8, Ann 5, Bob 2, Cyd 1
    await play(DEE, ANN, BOB, CYD)
    await desk.do(DEE, "season yes")
    await play(CYD, BOB, stay=True)
    await desk.do(RUNNER, "gr undo")
    await desk.do(RUNNER, "gr end")
    for who in (CYD, BOB):
        await desk.do(who, "leave")
    await play(BOT, DEE, ANN)

    await at("2027-03-26 19:00")  # Dee 8, Ann 4, Bob 3, and 5 for Cyd under no name
    await desk.do(CYD, "unnamed")
    await play(CYD, DEE, ANN)
    await desk.do(CYD, "named")
    await play(DEE, BOB, ANN)

    await at("2027-03-31 23:30")  # It runs into April, and is March's: Dee 10, Ann 3, Bob 3
    await play(DEE, BOB)
    await at("2027-04-01 00:40")
    await play(DEE, ANN)

    await at("2027-04-02 19:00")  # Bob 5, Ann 3
    await play(BOB, ANN)


@pytest.mark.parametrize("store", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_the_points_are_those_worked_out_by_hand(store):
    database = postgres.fresh_url() if store == "postgres" else None
    async with open_league(database=database, **VENUE) as league:
        await six_weeks(league)
        desk, march = league.desk, f"{league.v}/season/2027-03-01"

        assert await league.points("2027-02-01") == [("Ann", 5), ("Bob", 3), ("Cyd", 2)]
        # The best three nights: 10+8+8, 10+5+4, 10+5+3 and 5+5+1. Dee came late, and caught up.
        assert await league.points("2027-03-01") == [
            ("Dee", 26),
            ("Ann", 19),
            ("Bob", 18),
            ("Cyd", 11),
        ]
        assert await league.points("2027-04-01") == [("Bob", 5), ("Ann", 3)]

        # Bob was asked once, and never said yes.
        assert sum("/season yes" in line for line in desk.told(BOB)) == 1
        assert (await league.section(march, "season")).startswith(
            "The season's table 1 Dee 4 wins 26 points 2 Ann 2 wins 19 points"
            " 3 Guest 1 2 wins 18 points 4 Cyd 11 points"
        )
        assert await league.section(march, "awards") == (
            "Awards ★ Dee Most wins 4 wins ★ Dee · Ann · Guest 1 Best night 10 points in one night"
            " ★ Ann · Guest 1 So close 3 second places"
        )
        assert b"Bob" not in await league.get(march)
        assert "April 2027 1 Guest 1 1 win 5 points 2 Ann" in await league.section(
            league.v, "season"
        )
        past = await league.section(league.v, "past")
        assert past == "Past seasons March 2027 ★ Dee February 2027 ★ Ann"

        # Cyd's own record has the game that she played unnamed, and not the one that was undone.
        assert await league.stats(CYD) == (
            "★ Your record here: 7 games, 1 win, 5 nights. Weeks in a row: 5 (your best: 5)."
        )
        assert "April 2027: place 1 with 5 points" in await league.stats(BOB)
        assert not [line for line in desk.public if "in a row" in line]

        (card,) = re.findall(r"/card/[\w-]+", await league.stats(DEE))
        page = (await league.get(card)).decode()
        assert "<bdi>Dee</bdi> is the champion of <bdi>March 2027</bdi>" in page
        assert desk.venue not in page
        assert (await league.get(f"{card}/card.png")).startswith(b"\x89PNG")

        await desk.do(DEE, "season no")
        await league.get(card, 404)
        assert "1 Guest 1 4 wins 26 points 2 Ann" in await league.section(march, "season")
        assert "/card/" not in (await league.get(march)).decode()

        await desk.do(CYD, "forget me")
        assert [name for name, _ in await league.points("2027-03-01")] == ["Dee", "Ann", "Bob"]
        assert "no record" in await league.stats(CYD)


async def test_a_night_keeps_its_hour_when_the_clocks_change():
    async with open_league("2027-03-04 12:00", **VENUE) as league:
        events = Calendar.from_ical(await league.get(f"{league.v}/nights.ics")).walk("VEVENT")
        starts = [f"{event['dtstart'].dt:%d %H:%M %Z}" for event in events[:3]]
        assert starts == ["06 03:00 UTC", "13 03:00 UTC", "20 02:00 UTC"]
        assert (len(events), len({event["uid"] for event in events})) == (26, 26)
        assert events[0]["summary"] == "Spooky at The Velvet Die"
        assert events[0]["location"] == "secondlife://Velvet/1/2/3"

        for day in ("2027-03-12", "2027-03-19"):
            loaded = []
            for hour in ("17:59", "18:00", "21:59", "22:01"):
                await league.at(f"{day} {hour}")
                loaded.append(league.desk.board.table.next.night)
            assert loaded == ["", "Spooky", "Spooky", ""]
        assert "Fri 26 Mar, 19:00 SLT Spooky" in await league.section(league.v, "nights")

        await league.desk.host_saves(pages=False)
        for path in ("/nights.ics", "/poster.png", "/season/2027-03-01"):
            await league.get(league.v + path, 404)
