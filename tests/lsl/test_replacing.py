"""A new board takes over an old one's table, and reports how it is, by the host's page."""

import re

import aiohttp
import pytest

from bridge.inworld import renewing
from bridge.inworld.switchboard import Switchboard
from bridge.kit import scripts
from bridge.rehearsal.rig import WHOLE_KIT, rehearse
from bridge.store import boards
from bridge.store.connect import open_database
from tests import postgres
from tests.lsl.test_renewal import report_release
from tests.lsl.venue import last_heard, one_flavour, told
from tests.web.host.hosting import Host

KEYS = [f"00000000-0000-0000-0000-00000000000{n}" for n in "12"]


@pytest.fixture
async def v(venue):
    own = {"Waltz lead": "animation", "Gold token": "object", "snl_sheet": "texture"}
    v = await venue(inventory=WHOLE_KIT | own)
    v.host = Host(v.rig.server, v.rig.venue)
    await v.host.log_in()
    yield v
    await v.host.session.close()


async def renewal_link(v):
    page = await v.host.post("/host", "renew", board=v.table.id)
    assert "Waltz lead" in page.text
    return re.search(r'id="pairing" value="(.*?)"', page.text)[1]


async def paste_into_a_new_board(v, link, owner):
    place = v.thing.position
    new = v.region.rez(owner, scripts.board(), scripts.BOARD_PRIMS, place, inventory=WHOLE_KIT)
    await v.region.run(3)
    await v.rig.ask(owner, new, "")
    await v.after(owner.type, link, seconds=40)
    return new


@pytest.mark.parametrize("old", [1, 2, "gone"])
async def test_the_game_goes_on_at_the_new_board_and_the_old_is_shut_out(v, old):
    ann, _, _ = await v.stage(["Zelda", "Bob", "Cyd"])
    await v.say(ann, "/pause")
    if old != "gone":
        await report_release(v, old)
    before, link = (v.table.id, v.table.match.id), await renewal_link(v)
    if old == "gone":
        v.thing.take()
    earlier, v.thing = v.thing, await paste_into_a_new_board(v, link, v.owner)
    assert (v.table.id, v.table.match.id) == before
    assert any("holds these: Waltz lead, Gold token." in line for line in told(v.owner))
    await v.say(ann, "/resume")
    await v.region.run(8)
    await v.say(ann, "/roll")
    assert any("Zelda rolls " in line for line in v.public)
    if old != "gone":
        assert not any("Zelda" in prim.text for prim in earlier.prims)
        assert "Unless a new board has replaced it" in (await ask(v, earlier)).text
    page = (await v.host.get("/host/boards")).text
    assert (page.count("<article"), "Connected" in page, "notice" in page) == (1, True, False)


async def ask(v, thing):
    await v.rig.ask(v.owner, thing, "")
    return v.owner.dialog


@one_flavour
async def test_a_link_renews_once_and_only_for_the_owner(v):
    link, table = await renewal_link(v), v.table.id
    stranger = v.region.add_avatar("Sam", position=v.thing.position)
    await paste_into_a_new_board(v, link, stranger)
    assert "Only the old board's owner" in last_heard(stranger)
    new = await paste_into_a_new_board(v, link, v.owner)
    await paste_into_a_new_board(v, link, v.owner)
    assert any("has been used" in line for line in told(v.owner))
    assert v.rig.board(new).table.id == table
    assert len(await boards.of_venue(v.rig.server.bridge.db, v.rig.venue)) == 1


@one_flavour
async def test_a_lost_reply_may_be_asked_for_again_and_an_unpaired_table_is_not_renewed(v):
    switchboard, table = v.rig.server.bridge.switchboard, v.table.id
    first, second = [await renewing.new_code(switchboard, v.rig.venue, table) for _ in "12"]

    async def send(key, code):
        body = f"snl|1|{key}|{v.owner.key}|{code}"
        async with aiohttp.request("POST", f"{v.rig.server.url}/pair", data=body) as reply:
            return await reply.text()

    answer = await send(KEYS[0], first)
    assert answer.startswith(f"paired|{table}|") and await send(KEYS[0], first) == answer
    assert (await send(KEYS[1], first)).startswith("refused|")
    await switchboard.unpair(v.rig.venue, table)
    assert (await send(KEYS[1], second)).startswith("refused|")
    assert await boards.of_venue(v.rig.server.bridge.db, v.rig.venue) == []


@pytest.mark.parametrize("store", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def test_the_link_may_reach_another_process_than_the_one_that_has_the_table(store, tmp_path):
    url = str(tmp_path / "bridge.db") if store == "sqlite" else postgres.fresh_url()
    async with rehearse(database=url) as rig:
        old = await rig.add_board()
        [ann] = await rig.seat(old, "Ann")
        table, other = rig.board(old).table.id, await open_database(url)
        new = rig.region.rez(rig.owner, scripts.board(), scripts.BOARD_PRIMS)
        try:
            elsewhere = Switchboard(other, rig.server.bridge.clock)
            code = await renewing.new_code(elsewhere, rig.venue, table)
            await renewing.pair(elsewhere, f"snl|1|{new.key}|{rig.owner.key}|{code}".encode())
        finally:
            await other.close()
        await rig.region.run(3)
        await rig.ask(rig.owner, new, "")
        rig.owner.type(f"{rig.server.url}/pair/{code}")
        await rig.region.run(40)
        assert list(rig.board(new).table.party) == [ann.key]
        assert "replaced" in old.prims[0].text


async def test_the_report_has_the_boards_own_figures_and_names_nobody(v):
    ann, _, _ = await v.stage(["Zelda", "Bob", "Cyd"])
    v.region.network.loss = 1
    await v.after(ann.say, "/roll", seconds=12)
    v.region.network.loss = 0
    await v.region.run(15)
    health = v.rig.board(v.thing).channel.health
    asked = v.region.now
    page = await v.host.post("/host", "report", board=v.table.id)
    await v.region.run(35)
    assert health.measured > asked and "The report" in page.text
    report = (await v.host.get(f"/host/report/text?board={v.table.id}")).text
    facts = v.rig.board(v.thing).channel.facts
    assert f"Platform: {v.region.flavour.sim_channel} simulated" in report
    assert f"Land impact: {scripts.BOARD_PRIMS}" in report
    assert all(f"  {kind}: {free}" in report for kind, free in facts.scripts)
    assert 20 <= int(re.search(r"median (\d+) ms", report)[1]) <= 400
    assert "a request got no answer in time" in report
    private = (v.table.id, v.rig.board(v.thing).secret, v.owner.key, v.thing.key, ann.key)
    for word in (*private, "Zelda", "Waltz", facts.region, facts.name, "127.0.0.1"):
        assert word not in report
