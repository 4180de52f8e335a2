import asyncio
import json
from datetime import time
from functools import partial

import pytest

from bridge.publish.outbox import Outbox
from bridge.store import posts
from bridge.store.backup import back_up, restore
from bridge.tables import restoring
from bridge.tables.schedule import Schedule, Weekly
from bridge.web.context import Config
from bridge.web.public import regulars
from bridge.web.public.painter import Painter
from bridge.web.public.posting import compose
from bridge.web.server import serving
from tests.desk import ANN, BOB, RUNNER, change_settings
from tests.season.league import open_league, slt

pytestmark = pytest.mark.usefixtures("drawn")

ON = Schedule(
    week={4: Weekly(time(19))},
    map_link="secondlife://Velvet/1/2/3",
    invitations=True,
    results=True,
    since=slt("2027-02-24 12:00"),
)


@pytest.fixture(autouse=True)
def only_when_told(monkeypatch):
    """The bridge's own sender would race with the test's."""
    monkeypatch.setattr(Outbox, "run", lambda _: asyncio.Event().wait())


async def add_site(league, site):
    hook = json.dumps(site.discord())
    await posts.add_site(league.db, league.desk.venue, "discord", "Club", hook, automatic=False)


async def look(bridge, when):
    """As two bridges do at once, and with no board calling."""
    bridge.clock.time, painter = slt(when), Painter()
    await asyncio.gather(*(regulars.queue_due(bridge.db, slt(when)) for _ in range(2)))
    composing = partial(compose, bridge, painter)
    senders = [Outbox(bridge.db, composing, allow_private=True, clock=bridge.clock) for _ in "12"]
    await asyncio.gather(*(sender.send_due(slt(when)) for sender in senders))
    await painter.close()


def sent(site):
    return [[name for name, _, _ in call.files.values()] for call in site.posts]


async def test_an_invitation_goes_once_a_day_ahead_and_stops_after_three_empty_nights(site):
    async with open_league(schedule=ON) as league:
        await add_site(league, site)
        bridge, counts = league.server.bridge, []
        for when in ("02-25 18:59", "02-25 19:01", "02-26 12:00"):
            await look(bridge, f"2027-{when}")
            counts.append(len(site.posts))
        assert counts == [0, 1, 1]
        said = json.dumps(site.posts[0].fields, ensure_ascii=False)
        assert "Game night: Mario SNL at The Velvet Die. Fri 26 Feb, 19:00 SLT." in said
        assert "Velvet/1/2/3" in said and league.v in said

        # The bridge is down until the second night has begun. It counts as empty all the same.
        for when in ("03-05 19:00", "03-11 20:00", "03-18 20:00", "03-25 20:00"):
            await look(bridge, f"2027-{when}")
        assert sent(site) == [["invitation.png"]] * 2

        await league.at("2027-03-26 20:00")
        await league.play(ANN, BOB)
        await look(bridge, "2027-04-01 20:00")
        assert sent(site) == [["invitation.png"]] * 3


@pytest.mark.parametrize("change", [{"invitations": False}, {"week": {5: Weekly(time(23))}}, {}])
async def test_an_invitation_that_waits_is_not_sent_once_it_is_untrue(site, change):
    async with open_league(schedule=ON) as league:
        await add_site(league, site)
        await regulars.queue_due(league.db, slt("2027-02-26 12:00"))
        await league.desk.host_saves(schedule=ON.model_copy(update=change))
        await look(league.server.bridge, "2027-02-26 13:00" if change else "2027-02-26 19:01")
        (post,) = await posts.recent_posts(league.db, league.desk.venue)
        assert (sent(site), post.status) == ([], "dropped" if change else "late")


@pytest.mark.parametrize("how", ["quiet", "button", "board taken away", "off", "bridge down"])
async def test_an_evenings_results_go_once_when_it_ends(site, how):
    schedule = ON.model_copy(update={"invitations": False, "results": how != "off"})
    async with open_league("2027-02-28 23:00", schedule=schedule) as league:
        await add_site(league, site)
        bridge = league.server.bridge
        await league.play(ANN, BOB)
        await league.desk.do(ANN, "season yes")
        await look(bridge, "2027-03-01 02:00")
        assert sent(site) == []
        if how == "button":
            await league.desk.do(RUNNER, "gr evening new")
        elif how in ("quiet", "off"):
            await league.at("2027-03-01 03:30")
        if how != "bridge down":
            await look(bridge, "2027-03-01 03:31")
            await league.at("2027-03-01 09:00")
        await look(bridge, "2027-03-02 09:00")
        await league.at("2027-03-02 09:01")
        await look(bridge, "2027-03-02 09:02")
        if how in ("off", "bridge down"):
            assert sent(site) == []
        else:
            assert sent(site) == [["evening.png", "season.png"]]
            alt = site.posts[0].fields["attachments"][1]["description"]
            assert "February 2027, 1 night. 1. Ann (5 points, 1 win). 2. Guest 1 (3 points)." in alt


async def test_after_a_restore_what_may_have_gone_is_shown_to_the_host(site, tmp_path, monkeypatch):
    live, backup = str(tmp_path / "live.db"), tmp_path / "backup.db"
    async with open_league("2027-02-25 12:00", live, schedule=ON) as league:
        await add_site(league, site)
        await league.play(ANN, BOB)
        await back_up(live, backup)
        await look(league.server.bridge, "2027-02-25 20:00")
        assert len(site.posts) == 2
    clock, venue = league.desk.clock, league.desk.venue
    monkeypatch.setattr(restoring, "Clock", lambda: clock)
    await restore(backup, live, replace=True, prepare=lambda copy, _: restoring.make_safe(copy))
    async with serving(live, clock=clock, config=Config(allow_private_posts=True)) as server:
        async with asyncio.timeout(30):  # The bridge looks by itself as it starts.
            while not (listed := await posts.recent_posts(server.bridge.db, venue)):
                await asyncio.sleep(0.01)
        await look(server.bridge, "2027-02-25 21:00")
        assert ([post.status for post in listed], len(site.posts)) == (["unconfirmed"] * 2, 2)
        await change_settings(server.bridge.switchboard, venue, pages=False)
        await look(server.bridge, "2027-03-04 21:00")
        assert len(site.posts) == 3 and "/v/" not in json.dumps(site.posts[2].fields)
