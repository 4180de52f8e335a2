import asyncio
import socket

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bridge import doctor
from bridge.cli import main
from bridge.inworld import wire
from bridge.store import boards
from bridge.tables.records import dump
from bridge.tables.settings import Settings
from bridge.tables.table import Snapshot
from bridge.tables.venue import create_venue
from bridge.web.server import serving
from tests.web.host.hosting import WHOLE, add_board


@pytest.fixture
def run(tmp_path, capsys):
    async def command(*arguments):
        code = await asyncio.to_thread(main, ["doctor", *arguments, "--data", str(tmp_path)])
        return code, " ".join(capsys.readouterr().out.split())

    return command


@pytest.fixture
async def server(tmp_path):
    async with serving(str(tmp_path / "bridge.sqlite3")) as running:
        yield running


async def paired(server, silent=0, settings=None, **facts):
    db, now = server.bridge.db, server.bridge.clock.now()
    return await add_board(db, await create_venue(db, "Bar", now, settings), now - silent, **facts)


async def test_all_is_well_when_a_board_gets_through(server, run):
    await paired(server, address=server.url)
    code, said = await run("--url", server.url)
    board = "Bar: SNL board in Sandbox, last heard less than a minute ago"
    assert (code, said) == (0, f"OK The address {server.url} OK {board}")


async def test_it_says_for_whom_a_giveaway_board_made_its_venue(server, run):
    db = server.bridge.db
    row = await boards.get(db, await paired(server))
    founder = dump(Snapshot("ann", founder=True))
    await db.commit([boards.save(row.id, row.version, row.heard, founder, row.link)])
    assert f"venue {row.venue}, for secondlife:///app/agent/ann/about" in (await run())[1]


async def test_with_no_board_it_blames_the_address_or_the_filter(server, run):
    await create_venue(server.bridge.db, "Bar", 0)
    code, said = await run("--url", server.url)
    assert (code, "is not public" in said, "No board has called" in said) == (1, True, True)
    assert f"OutboundDisallowForUserScriptsExcept = {server.url.removeprefix('http://')}" in said


ADULT = [*WHOLE.textures, "snl-classic--candy-adult"]


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ({"silent": 7300}, "silent for 2 hours. It calls https://games.example.com"),
        ({"silent": 60, "scripts": [], "version": 0}, "outbound filter"),
        ({"silent": 60, "scripts": []}, "snl-setup"),
        ({"scripts": WHOLE.scripts[:-2]}, "2 × snl-dialog"),
        ({"release": WHOLE.release + 1}, "Update the bridge"),
        ({"release": 1, "links": WHOLE.links[6:]}, "It plays no games until you renew them"),
        ({"textures": ["snl-classic"]}, "lacks the picture snl_sheet"),
        ({"links": WHOLE.links[1:]}, "lacks 1 prim for"),
        ({"settings": Settings(files={"snl": {"board": "deluxe"}})}, "picture snl-deluxe"),
        ({"settings": Settings(theme="classic"), "textures": ADULT}, "not Adult"),
    ],
)
async def test_each_trouble_of_a_board(server, run, board, words):
    await paired(server, **board)
    code, said = await run()
    assert (code, words in said, said.count("What to do")) == (1, True, 1)


@pytest.mark.parametrize("board", [{"links": [], "prims": 1}, {"silent": 90}, {"scripts": []}])
async def test_a_referee_an_idle_board_and_a_new_one_are_well(server, run, board):
    await paired(server, **board)
    assert (await run())[0] == 0


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ({"release": WHOLE.release - 1}, "from an earlier release. It plays on"),
        ({"sounds": WHOLE.sounds[1:]}, "without these sounds: snl-roll."),
    ],
)
async def test_what_a_board_can_do_without_is_named_and_is_no_problem(server, run, board, words):
    await paired(server, **board)
    code, said = await run()
    assert (code, words in said, "PROBLEM" in said) == (0, True, False)


async def test_a_wrong_secret(server, run):
    board = await paired(server, silent=30)
    body = wire.seal("another secret", "up", ["snl|1|object"])
    async with aiohttp.request("POST", f"{server.url}/t/{board}/sync", data=body) as r:
        assert r.status == 401
    code, said = await run()
    assert (code, "wrong secret" in said) == (1, True)


async def test_with_no_data_it_says_so_and_makes_none(run, tmp_path):
    code, said = await run()
    assert (code, "No boards were checked" in said, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    ("status", "scheme", "words"),
    [
        (200, "http", "not a bridge"),
        (502, "http", "status 502"),
        (302, "http", "sends callers elsewhere"),
        (200, "https", "no HTTPS certificate"),
    ],
)
async def test_something_else_at_the_address(run, status, scheme, words):
    asked = []

    async def answer(request):
        asked.append(request.path)
        return web.Response(status=status, text="Hello", headers={"Location": "/other"})

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    async with TestServer(app, host="127.0.0.1") as other:
        code, said = await run("--url", f"{scheme}://127.0.0.1:{other.port}")
    assert (code, words in said) == (1, True)
    assert asked == (["/healthz"] if scheme == "http" else [])


async def test_nothing_at_the_address(run):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        code, said = await run("--url", f"127.0.0.1:{held.getsockname()[1]}")
    assert (code, "Nothing answers" in said) == (1, True)


@pytest.mark.parametrize(
    ("typed", "address", "problem"),
    [
        ("Games.Example.com", "https://games.example.com", ""),
        (" <https://games.example.com:443/host/kit> ", "https://games.example.com", ""),
        ("bücher.example", "https://xn--bcher-kva.example", ""),
        ("games.example.com:443", "https://games.example.com", ""),
        ("games.example.com:8080", "http://games.example.com:8080", "no HTTPS"),
        ("localhost:8080/", "http://localhost:8080", "not public"),
        ("192.168.1.20", "http://192.168.1.20", "not public"),
        ("https://100.100.1.1", "https://100.100.1.1", "not public"),
        ("http://[::1]:8080", "http://[::1]:8080", "not public"),
        ("https://den.local", "https://den.local", "not public"),
    ],
)
def test_addresses_are_judged_without_connecting(typed, address, problem):
    assert doctor.read_address(typed) == address
    found = [finding.problem for finding in doctor.check_address(address)]
    assert [problem in text for text in found] == ([True] if problem else [])


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "a b",
        "ftp://a.example",
        "a.example/x",
        "a:b@c.example",
        "a|b",
        "a:99999",
        "a..b",
        "//",
        "hello",
    ],
)
def test_what_is_no_address(typed):
    with pytest.raises(ValueError, match="not a bridge's address"):
        doctor.read_address(typed)
