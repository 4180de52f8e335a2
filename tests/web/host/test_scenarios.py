import tomllib

from bridge.tables.venue import create_venue
from tests.web.host.hosting import Host
from tests.web.public.club import NAMES, opened


async def test_only_its_own_host_gets_a_games_scenario_and_only_once_it_has_ended():
    async with opened(pages=False) as club:
        await club.join(*NAMES)
        await club.start()
        match, host = club.table.match, Host(club.server, club.venue)
        other = Host(club.server, await create_venue(club.bridge.db, "Another", 0))
        async with host.session, other.session:
            await host.log_in()
            await other.log_in()
            assert match.id not in (await host.get("/host/more")).raw
            assert (await host.post("/host/more", "scenario", game=match.id)).status == 422
            await club.play()
            assert match.id in (await host.get("/host/more")).raw
            scenario = tomllib.loads((await host.post("/host/more", "scenario", game=match.id)).raw)
            assert scenario["expect"]["winners"] == [match.names.name(match.winners[0])]
            assert (await other.post("/host/more", "scenario", game=match.id)).status == 422
