"""What the bridge does for the board editor's scripts."""

import asyncio
import html
import json
import os
import re
import threading
from types import SimpleNamespace

import pytest
from aiohttp import web

from bridge import isolated
from bridge.clock import Clock
from bridge.games.registry import GAMES
from bridge.games.snl.files import BOARD
from bridge.games.snl.files.plan import plan_of
from bridge.store import file_versions
from bridge.tables.settings import Night
from bridge.tables.venue import create_venue
from bridge.web.host import balancer
from bridge.web.host.editor import MAX_PLAN
from bridge.web.play import practice_link
from bridge.web.play.sessions import Sessions
from tests.desk import change_settings

EDITOR = "/host/game/snl/board/editor"
MOON = {"name": "Moon", "spaces": {4: {"kind": "ladder", "to": "25"}}}
BROKEN = {"spaces": {4: {"kind": "ladder", "to": "2"}}}


async def ask(host, do, plan, **fields):
    reply = await host.post(EDITOR, do, fields, plan=json.dumps(plan))
    return json.loads(reply.raw)


async def board_of(host):
    return (await host.settings()).setup(GAMES["snl"], {}).board


async def test_a_draft_with_faults_is_not_saved_tried_or_practised(host):
    [[part, _]] = (await ask(host, "save", BROKEN))["faults"]
    assert (part, (await host.settings()).files) == ("space 4", {})
    for do in ("balance", "practise"):
        reply = await host.post(EDITOR, do, plan=json.dumps(BROKEN))
        assert reply.status == 422 and "goes down" in reply.text


async def test_a_plan_past_the_limit_is_refused(host):
    reply = await host.post(EDITOR, "check", plan=" " * MAX_PLAN + "{}")
    assert reply.status == 422 and "over 200,000" in reply.text


async def test_saving_names_the_picture_and_keeps_the_file_that_it_replaces(server, host):
    await host.post("/host/game/snl/board", "save", text="from,to\n5,26\n")
    said = (await ask(host, "save", MOON))["said"]
    assert "picture snl-moon_" in said and (await board_of(host)).targets == {4: 25}
    assert len(await file_versions.of_file(server.bridge.db, host.venue, "snl.board")) == 1


async def test_a_board_that_was_not_changed_stays_as_it_was_written(host):
    own = "# Our remarks\nstar = [5]\n"
    await host.post("/host/game/snl/board", "save", text=own)
    for text, stored in ((BOARD.shipped["deluxe"], "deluxe"), (own, own)):
        await ask(host, "save", plan_of(text))
        assert (await host.settings()).files["snl"]["board"] == stored


async def test_the_editor_offers_a_nights_board_and_the_venues_neutral_names(server, host):
    nights = {"Spooky": Night(files={"snl": {"board": "warp = [13]"}}), "Plain": Night()}
    await change_settings(server.bridge.switchboard, host.venue, nights=nights, neutral=True)
    page = await host.get(EDITOR)
    given = json.loads(html.unescape(re.search('data-given="(.*?)"', page.raw)[1]))
    assert given["starts"]["“Spooky”"] == plan_of("warp = [13]")
    assert "“Plain”" not in given["starts"]
    assert (given["kinds"]["koopa"]["name"], given["prizes"]["swap"]["name"]) == ("Bull", "Swap")


async def test_a_stale_draft_replaces_a_co_hosts_board_only_at_the_second_press(host):
    opened = (await ask(host, "check", MOON))["saved"]["was"]
    await ask(host, "save", {"name": "Theirs"})
    warned = await ask(host, "save", MOON, **{"was.text": opened})
    assert "someone has changed" in warned["problem"] and (await board_of(host)).name == "Theirs"
    await ask(host, "save", MOON, **{"was.text": warned["saved"]["was"]})
    assert (await board_of(host)).name == "Moon"


async def test_practice_is_on_the_draft_and_saves_no_board(host, monkeypatch):
    opened, add = [], Sessions.add_practice
    monkeypatch.setattr(Sessions, "add_practice", lambda *args: (opened.append(args), add(*args)))
    assert (await host.post(EDITOR, "practise", plan=json.dumps(MOON))).status == 200
    [(_, practice)] = opened
    assert practice.table.match.setup.board.targets == {4: 25}
    assert (await host.settings()).files == {}
    assert "Earlier versions" not in (await host.get("/host/game/snl/board")).text


async def test_another_venues_draft_cant_be_practised(server, host):
    other = await create_venue(server.bridge.db, "Other", 0)
    theirs = await practice_link(server.bridge, other, "snl", {"board": "star = [5]"})
    mine = await practice_link(server.bridge, host.venue, "snl")
    assert (await host.get(f"{mine}?{theirs.partition('?')[2]}")).status == 410


async def test_the_figures_follow_the_draft_the_players_and_the_venues_options(host):
    await host.post("/host/game", "save", {"snl.quick_start": "on"})
    strips = {"spaces": {space: {"kind": "strip"} for space in range(1, 100)}}
    found = await ask(host, "balance", strips, players="2")
    # Those who start with nothing lose nothing, and six would take three times as long.
    assert found["lost"] == 0 and 3 <= found["minutes"] <= 10


async def test_a_trial_runs_in_another_process():
    assert await balancer.Balancer(Clock()).run("a", os.getpid) != os.getpid()


async def test_a_venue_has_one_place_in_the_queue_and_a_share_of_the_time(monkeypatch):
    gate, ran = threading.Event(), []

    def run(call, **limits):
        gate.wait(30)
        ran.append(call())

    monkeypatch.setattr(isolated, "run", run)
    queue = balancer.Balancer(SimpleNamespace(now=lambda: 0))
    left, other = (asyncio.create_task(queue.run(name, name.upper)) for name in "ab")
    await asyncio.sleep(0)
    left.cancel()
    await asyncio.sleep(0)
    with pytest.raises(web.HTTPServiceUnavailable):
        await queue.run("a", "again".upper)
    gate.set()
    await other
    assert ran == ["A", "B"]
    for _ in range(balancer.BURST - 1):
        await queue.run("a", str)
    with pytest.raises(web.HTTPTooManyRequests):
        await queue.run("a", str)
    await queue.run("b", str)
