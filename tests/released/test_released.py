"""What earlier releases stored still opens."""

import json
import re
import shutil
from pathlib import Path
from random import Random

import aiohttp
import pytest

from bridge.sim.clock import VirtualClock
from bridge.sim.plain import Visitor
from bridge.store import erasures
from bridge.store.connect import open_database
from bridge.store.database import Statement
from bridge.tables.history import History
from bridge.tables.recount import score_old_games
from bridge.tables.season import SeasonTable
from bridge.tables.venue import read_venue
from bridge.web.server import serving
from tests.desk import BOB, RUNNER, Desk
from tests.released.keep import answer, house_of, look_of, programme_of, season_of

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def names_and_figures(order):
    """The words around them may change from release to release."""
    return [
        (name, "".join(filter(str.isdigit, figure)) or "0")
        for name, figure in re.findall(r"(\w+) \((.*?)\)", order)
    ]


@each_release
async def test_its_database_opens_whole_and_its_games_go_on(release, tmp_path):
    facts = json.loads((release / "facts.json").read_text())
    database = shutil.copy(release / "bridge.sqlite3", tmp_path)
    async with (
        serving(str(database), clock=VirtualClock(1.9e9)) as server,
        aiohttp.ClientSession(server.url) as web,
    ):
        switchboard = server.bridge.switchboard
        venue = await switchboard.tables.venue(facts["venue"])
        assert {avatar: m.tokens for avatar, m in venue.members.items()} == facts["tokens"]
        assert venue.banned() == {Visitor.named("Pest").key: "Pest"}
        assert venue.member(BOB.key).accepted({"yoga": False}) == ["yoga"]
        assert (venue.settings.runners, venue.sites) == (["ann"], 1)
        for choice, made in facts.get("choices", {}).items():
            assert {avatar: getattr(venue.member(avatar), choice) for avatar in made} == made
        for won in facts["won"]:
            history = await History.read(server.bridge.db, won["id"])
            assert (len(history.rows), history.serials) == (won["moves"], won["serials"])
            assert history.proof().faults(won["seal"]) == []
            stages = [history.stage(index, "party") for index in range(won["moves"])]
            winners = [history.game.rules.winners(stage.view) for stage in stages]
            assert (list(winners[0]), set(winners[-1]) >= set(won["serials"])) == ([], True)
            assert all(len(history.game.show.standings(stage)) >= 3 for stage in stages)
            cards = [f"/card/{serial}" for serial in won["serials"].values()]
            for path in (f"/g/{won['id']}", f"/v/{venue.id}", *cards):
                async with web.get(path) as response:
                    assert response.status == 200
        for game in facts["on"]:
            desk = Desk(switchboard, venue.id)
            vars(desk).update(game["line"])
            desk._hello()  # Its scripts have been renewed.
            await desk.settle()
            assert desk.epoch == game["line"]["epoch"]
            assert desk.board.table.status == "paused"
            assert names_and_figures(desk.context.order()) == names_and_figures(game["order"])
            await desk.do(RUNNER, "gr undo")
            await desk.do(BOB, "resume")
            await answer(desk, Random(1), 10_000)
            assert desk.board.table.status == "over"


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda path: path.name)
async def test_its_season_look_house_board_schedule_and_erasures_are_kept(release, tmp_path):
    facts = json.loads((release / "facts.json").read_text())
    database = shutil.copy(release / "bridge.sqlite3", tmp_path)
    async with (
        serving(str(database), clock=VirtualClock(facts["now"])) as server,
        aiohttp.ClientSession(server.url) as web,
    ):
        db, programme = server.bridge.db, facts["programme"]
        venue = await read_venue(db, facts["venue"])
        assert programme_of(venue, facts["now"]) == programme
        assert season_of(venue) == facts["season"]
        history = await History.read(db, facts["won"][0]["id"])
        assert look_of(history.record.look) == programme["look"]
        assert house_of(history.setup.board) == programme["board"]
        assert [who.name for who in history.seats.values()].count("") == 1
        erased = {(each.venue, each.mark) for each in await erasures.every(db)}
        assert erased == {(venue.id, erasures.mark_of(venue.id, facts["forgotten"]))}
        day = venue.settings.date_at(facts["now"])
        page = await (await web.get(f"/v/{venue.id}/season/{day}")).text()
        assert facts["season"]["name"] in page and "Bob" in page and "さくら" not in page
    assert facts["forgotten"].encode() not in Path(database).read_bytes()


async def test_a_result_that_release_1_stored_is_fixed_at_the_win(tmp_path):
    """Release 1 wrote this file: Bob won by Sudden Death, and then all three left."""
    database = shutil.copy(RELEASES[0] / "left_after_the_win.sqlite3", tmp_path)
    async with serving(str(database)) as server, aiohttp.ClientSession(server.url) as web:
        ((game, table, venue),) = await server.bridge.db.fetch("SELECT id, board, venue FROM games")
        history = await History.read(server.bridge.db, game)
        assert not history.game.rules.seats(history.state(-1))
        for path in (f"/t/{table}/state.json", f"/g/{game}/move.json"):
            players = (await (await web.get(path)).json())["players"]
            assert [(row["name"], row["figure"], row["won"]) for row in players] == [
                ("Bob", "9", True),
                ("さくら", "10", False),
                ("Ann", "0", False),
            ]
        for path in (f"/v/{venue}", f"/card/{history.serials['2']}"):
            assert "<bdi>Bob</bdi> won Mario SNL" in await (await web.get(path)).text()


@pytest.mark.parametrize(
    ("release", "points"),
    [
        # Ann won Mario SNL and Bob won Level Up!, and the other places come from the last boards.
        (RELEASES[0], {"Ann": 8, "Bob": 8, "さくら": 4}),
        # As announced: 2 + 3, 3 + 5 and 5 + 2.
        (RELEASES[1], {"Ann": 5, "Bob": 8, "さくら": 7}),
    ],
)
async def test_its_games_count_for_their_season_once(release, points, tmp_path):
    database = shutil.copy(release / "bridge.sqlite3", tmp_path)
    for _ in range(2):
        async with serving(str(database), clock=VirtualClock(1.9e9)) as server:
            ((venue,),) = await server.bridge.db.fetch("SELECT id FROM venues")
            table = SeasonTable.latest(await server.bridge.switchboard.tables.venue(venue))
            tallies = table.standings.tallies
            assert ({t.who.name: t.points for t in tallies}, table.nights) == (points, 1)
            assert all(tally.who.unnamed for tally in tallies)


async def test_a_damaged_game_keeps_no_other_out_of_its_season(tmp_path):
    database = shutil.copy(RELEASES[0] / "bridge.sqlite3", tmp_path)
    db = await open_database(str(database))
    await db.commit([Statement("UPDATE games SET record = '{}' WHERE kind = 'snl'")])
    await score_old_games(db)
    assert await db.fetch("SELECT points FROM tallies ORDER BY points") == [(2,), (3,), (5,)]
    await db.close()
