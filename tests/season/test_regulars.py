import sqlite3
from contextlib import closing
from datetime import date, time

import pytest

from bridge.commands import dispatch
from bridge.commands.request import Request
from bridge.store import scores
from bridge.store.database import Statement
from bridge.tables.people import Person
from bridge.tables.recount import score_old_games
from bridge.tables.schedule import Schedule, Weekly
from bridge.tables.settings import Night
from bridge.text import dates
from bridge.web.play.practice import PracticeSession
from tests.desk import ANN, BOB, CYD, DEE, RUNNER, open_desk
from tests.rounds.party import EVE, open_party
from tests.season.league import open_league, slt

pytestmark = pytest.mark.usefixtures("drawn")


async def test_a_returning_player_is_greeted_and_asked_only_about_what_has_changed():
    async with open_desk(theme="classic", pages=False) as desk:
        desk.rating = "ADULT"
        desk._hello()

        async def dialog():
            await desk.do(ANN, "menu")
            return desk.menus[ANN.key].text

        first = await dialog()
        assert "adult theme" in first and "Welcome back" not in first
        desk.click(ANN, "Join")
        await desk.do(ANN, "leave")
        desk.restart()
        assert await dialog() == "Mario SNL\n\nWelcome back, Ann!"
        await desk.do(ANN, "join")
        assert ANN.key in desk.board.table.party
        await desk.do(ANN, "leave")

        await desk.host_saves(pages=True)
        assert "goes on the web" in (text := await dialog()) and "adult theme" not in text

        await desk.host_saves(options={"snl": {"quick_start": True}})
        await desk.do(ANN, "join")
        assert ANN.key not in desk.board.table.party and "adult theme" in await dialog()

        await desk.host_saves(options={}, pages=False)
        await desk.do(ANN, "forget me")
        await desk.do(ANN, "join")
        assert ANN.key not in desk.board.table.party and await dialog() == first


async def test_a_champion_is_crowned_after_the_last_night_and_handed_the_card():
    async with open_league("2027-02-28 23:00") as league:
        desk = league.desk
        await league.play(ANN, BOB)
        await desk.do(ANN, "season yes")
        await league.at("2027-03-01 11:59")
        assert "champion" not in await league.stats(ANN)
        ((serial,),) = await league.db.fetch("SELECT serial FROM tallies WHERE won = 1")
        await league.get(f"/card/{serial}", 404)
        await league.at("2027-03-05 19:00")
        for who in (ANN, BOB):
            await desk.do(who, "join")
        assert f"/card/{serial}" in desk.told(ANN)[-1] and "champion" not in str(desk.told(BOB))
        await league.get(f"/card/{serial}")
        await desk.do(ANN, "unnamed")
        await league.get(f"/card/{serial}", 404)
        await desk.do(ANN, "season yes")
        assert "Type /named first" in desk.told(ANN)[-1]


async def test_a_week_that_is_missed_ends_a_streak():
    async with open_league() as league:
        for day in ("03-01", "03-07", "03-08", "03-22"):
            await league.at(f"2027-{day} 19:00")
            await league.play(ANN, BOB)
        assert "4 nights. Weeks in a row: 1 (your best: 2)" in await league.stats(ANN)
        await league.at("2027-04-05 00:01")
        assert "Weeks in a row: 0 (your best: 2)" in await league.stats(ANN)


async def test_a_win_undone_after_new_evening_leaves_the_season():
    async with open_league() as league:
        await league.play(ANN, BOB)
        await league.play(BOB, ANN, stay=True)
        for command in ("gr evening new", "gr undo"):
            await league.desk.do(RUNNER, command)
        assert await league.points("2027-02-01") == [("Ann", 5), ("Bob", 3)]


async def test_a_recount_gives_what_the_evening_gave_even_to_one_who_found_no_seat():
    seven = [ANN, BOB, CYD, DEE, EVE, *map(EVE.named, ("Fay", "Gus"))]
    async with open_party(seven, game="levelup", started=True) as party:
        await party.finish()
        await party.do(RUNNER, "gr start")
        await party.finish()
        db, announced = party.switchboard.db, party.table.evening.standings.tallies
        rows = await scores.named_between(db, party.venue, 0, 1e10)
        assert {r.name: r.points for r in rows} == {t.who.name: t.points for t in announced}
        assert sorted(row.played for row in rows) == [1, 1, 2, 2, 2, 2, 2]
        undoing = (
            "DELETE FROM scores",
            "DELETE FROM tallies",
            "INSERT INTO unscored SELECT id FROM games",
        )
        await db.commit([Statement(sql) for sql in undoing])
        await score_old_games(db)
        assert await scores.named_between(db, party.venue, 0, 1e10) == rows


async def test_a_practice_table_has_no_season_and_no_schedule():
    schedule = Schedule(week={4: Weekly(time(19), "Stairs")})
    async with open_desk(schedule=schedule, nights={"Stairs": Night(game="levelup")}) as desk:
        now, said = slt("2027-03-05 19:30"), []
        practice = PracticeSession("t", desk.board.table.venue, ANN.key, "", "", now)
        practice.listeners.append(said.append)
        for word in ("stats", "season"):
            request = Request(Person(ANN.key, "Ann"), word)
            practice.perform(lambda ctx, request=request: dispatch.run(ctx, request), now)
        assert [line.text for line in said] == [
            "Practice games count for no season and no record."
        ] * 2
        assert practice.table.next.night == ""


async def test_a_scheduled_night_gives_way_to_a_gamerunner_even_through_a_restart():
    schedule = Schedule(week={4: Weekly(time(19), "Stairs")})
    async with open_league(schedule=schedule, nights={"Stairs": Night(game="levelup")}) as league:
        desk = league.desk
        await desk.do(ANN, "join")
        await league.at("2027-02-26 18:30")
        assert sum("Stairs" in line for line in desk.public) == 1
        await desk.do(RUNNER, "gr night usual")
        desk.restart()
        await league.at("2027-02-26 19:30")
        assert desk.board.table.next.night == ""
        await desk.do(RUNNER, "gr evening new")
        assert desk.board.table.next.game.key == "levelup"
        await desk.host_saves(nights={})
        assert "Stairs" not in await league.section(league.v, "nights")


@pytest.mark.parametrize(
    ("day", "at", "zone", "shown"),
    [
        (date(2027, 3, 14), time(2, 30), "America/Los_Angeles", "Sun 14 Mar, 03:30 SLT"),
        (date(2027, 10, 31), time(2, 30), "Europe/Berlin", "Sun 31 Oct, 02:30 CEST"),
        (date(2027, 3, 14), time(20), "America/Sao_Paulo", "Sun 14 Mar, 20:00 UTC-03"),
    ],
)
def test_an_hour_that_is_skipped_or_repeated_is_one_night(day, at, zone, shown):
    nights = Schedule(week={6: Weekly(at)}).fixtures(dates.moment(day, zone), zone)
    first, second = next(nights), next(nights)
    assert (dates.when(first.starts, zone), (second.day - first.day).days) == (shown, 7)


async def test_the_seasons_page_asks_no_more_of_the_database_with_ten_times_the_games(tmp_path):
    async def steps_with(games_a_night):
        path, asked, steps = tmp_path / f"{games_a_night}.db", [], []
        async with open_league(database=str(path)) as league:
            for day in ("02-26", "03-05"):
                await league.at(f"2027-{day} 19:00")
                for _ in range(games_a_night):
                    await league.play(ANN, BOB)
            fetch = league.db.fetch

            def noting(sql, *values):
                asked.extend([(sql, values)] if league.desk.venue in values else [])
                return fetch(sql, *values)

            league.db.fetch = noting
            page = await league.section(f"{league.v}/season/2027-03-01", "season")
            assert f"{5 * games_a_night} points" in page
        with closing(sqlite3.connect(path)) as db:
            db.set_progress_handler(lambda: steps.append(1), 1)
            for sql, values in asked:
                db.execute(sql, values).fetchall()
        return len(steps)

    few, many = await steps_with(1), await steps_with(10)
    assert 100 < few == pytest.approx(many, rel=0.05)
