"""Whole games on a real OpenSimulator, with NPCs as the avatars. Run with -s for the timings."""

import asyncio
import dataclasses
import io
import statistics
import time
from random import Random

import pytest
from PIL import Image

from board_art import geometry
from bridge.kit import contents, scripts, steps
from bridge.kit.archive import KitObject
from bridge.sim.players import choose
from bridge.tables.history import History
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.server import serving
from tests.opensim.harness import CENTRE

pytestmark = pytest.mark.opensim


class Night:
    def __init__(self, opensim, server, owner):
        self.opensim, self.server, self.owner = opensim, server, owner
        self.chance = Random(1)

    async def until(self, predicate, seconds=30):
        result = await self.opensim.until(predicate, seconds)
        assert result, (self.opensim.chat[-8:], self.opensim.errors)
        return result

    def board(self, thing):
        loaded = self.server.bridge.switchboard.tables.loaded()
        return next((board for board in loaded if board.channel.object == thing.key), None)

    async def ask(self, npc, thing):
        before = len(npc.dialogs)
        await npc.touch(thing)
        await self.until(lambda: len(npc.dialogs) > before)

    async def pair(self, thing, venue):
        async def unpaired():
            return "not paired" in (await thing.prims())[0].text

        await self.until(unpaired)
        await self.opensim.run(2)
        await self.ask(self.owner, thing)
        code = await self.server.bridge.switchboard.new_code(venue)
        await self.owner.type(f"{self.server.url}/pair/{code}")
        await self.until(lambda: self.board(thing) and self.board(thing).channel.facts.scripts)
        await self.until(lambda: not self.board(thing).channel.outbox)

    async def add_board(self, position=CENTRE, **settings):
        venue = await create_venue(self.server.bridge.db, "OpenSim", 0, Settings(**settings))
        kit = KitObject("SNL board", "", position, scripts.BOARD_PRIMS, scripts.board())
        thing = await self.opensim.rez(self.owner, kit)
        await self.pair(thing, venue)
        return thing

    async def seat(self, thing, names, position=CENTRE):
        npcs = [await self.opensim.add_avatar(name, position) for name in names]
        for npc in npcs:
            await self.ask(npc, thing)
            await npc.click("Join")
        await self.until(lambda: len(self.board(thing).table.party) == len(names))
        self.board(thing).table.snapshot.next_seed = "opensim"
        return npcs

    async def answer(self, npcs):
        for npc in npcs:
            if npc.dialog and (label := choose(npc.dialog.buttons, self.chance)):
                await npc.click(label)

    async def verbs(self, thing):
        history = await History.read(self.server.bridge.db, self.board(thing).table.match.id)
        return [history.move(n).command.verb for n in range(len(history.rows))]


@pytest.fixture
async def night(opensim):
    async with serving() as server:
        yield Night(opensim, server, await opensim.add_avatar("Ann Host"))
    assert opensim.errors == []


async def labelled(thing, start):
    prims = await thing.prims()
    return next(((n + 1, p) for n, p in enumerate(prims) if n and p.text.startswith(start)), None)


async def test_a_game_of_mario_snl_is_played_to_a_win(night):
    thing = await night.add_board()
    npcs = await night.seat(thing, ["Bo Peep", "Cyd Vane", "Dee Light", "Eve Nings"])
    table, delays = night.board(thing).table, []
    await night.ask(night.owner, thing)
    await night.owner.click("Start game")
    await night.until(lambda: table.running)
    await npcs[0].say("/me PAUSE, é😀 please")
    await night.until(lambda: table.paused)
    await npcs[0].say("/me resume")
    await night.until(lambda: not table.paused)
    answered = set()
    while table.running:
        [seat], asked = table.question.seats, table.asked
        npc = next(npc for npc in npcs if npc.key == table.match.person(seat).avatar)
        await night.until(lambda npc=npc: npc.dialog and npc.dialog.channel not in answered)
        answered.add(npc.dialog.channel)
        if not npc.dialog.text.startswith("Your turn"):
            await night.answer([npc])
            await night.opensim.run(2.5)
            continue
        await night.opensim.run(3)  # as a person would, let the last token come to rest
        _, token = await labelled(thing, npc.name)
        began = time.monotonic()
        await npc.touch(thing)
        while time.monotonic() - began < 5:
            if (await labelled(thing, npc.name))[1].position != token.position:
                delays.append(time.monotonic() - began)
                break
        await night.until(lambda asked=asked: table.asked != asked)
    await night.opensim.run(8)
    for seat, player in table.match.state.players.items():
        _, token = await labelled(thing, table.match.names.name(seat))
        where = token.position[0] / 16 + 0.5, 0.5 - token.position[1] / 16
        assert where == pytest.approx(geometry.centre(player.space), abs=geometry.TILE / 2)
    verbs = await night.verbs(thing)
    assert "timeout" not in verbs
    assert any(npc.urls for npc in npcs)
    print("\n".join(said.text for said in night.opensim.chat if not said.to))
    print(
        f"{verbs.count('roll')} rolls. Touch to token move, over {len(delays)}: "
        f"median {statistics.median(delays):.3f} s, most {max(delays):.3f} s"
    )


async def test_the_hud_runs_a_game_and_the_stand_takes_a_sitter(night):
    board = f"pull = {list(range(1, 13))}"
    thing = await night.add_board(files={"snl": {"board": board}})
    npcs = await night.seat(thing, ["Bo Peep", "Cyd Vane", "Dee Light"])
    stand = await night.opensim.rez(night.owner, KitObject("Stand", scripts=scripts.pose_stand()))
    hud = await night.owner.wear(scripts.hud(), scripts.HUD_PRIMS)
    table, owner = night.board(thing).table, night.owner

    async def press(label, click=None):
        link, _ = await night.until(lambda: labelled(hud, label))
        before = len(owner.dialogs)
        await owner.touch(hud, link)
        if click:
            await night.until(lambda: len(owner.dialogs) > before)
            await (owner.type if owner.dialog.text_box else owner.click)(click)
        await night.opensim.run(2)

    async def shows(text):
        return any(text in prim.text for prim in await hud.prims())

    await press("Start")
    await night.until(lambda: shows("4 hearts"))
    await press("PAUSE")
    await night.until(lambda: shows("Paused by Ann Host"))
    await press("Resume")
    mover = table.question.seats
    await press("Skip turn")
    assert table.question.seats != mover
    await press("Undo")
    assert table.question.seats == mover
    await npcs[0].sit(stand)
    while not table.match.state.poses:
        await night.answer(npcs)
        await night.opensim.run(1)
    await press(table.game.show.runner_words["move"].label, "Cyd 42")
    await night.until(lambda: shows("Cyd Vane 42"))
    await npcs[2].leave()
    await night.until(lambda: shows("away"))
    await press("Remove", "Dee Light")
    await press("Sudden Death", "Yes, now")
    await night.until(lambda: shows("wins!"))
    await press("New round")
    await night.until(lambda: table.running)


async def test_the_kits_archive_starts_by_itself_and_its_board_pairs_by_a_code(night, tmp_path):
    kit = contents.files(night.server.url, Settings())
    (tmp_path / "kit.oar").write_bytes(kit[steps.ARCHIVE])
    thing = await night.opensim.load(tmp_path / "kit.oar", night.owner, "SNL board")

    async def says(words):
        return words in (await thing.prims())[0].text

    await night.until(lambda: says("not paired"))
    # An NPC sees a dialog only through the spy, so pair a spied copy of the same object.
    pictures = {"snl-classic": Image.open(io.BytesIO(kit["textures/snl-classic.png"]))}
    board, *_ = contents.objects(night.server.url, 16, pictures)
    thing = await night.opensim.rez(night.owner, dataclasses.replace(board, name="Spied"))
    await night.until(lambda: says("not paired"))
    await night.opensim.run(3)
    await night.ask(night.owner, thing)
    venue = await create_venue(night.server.bridge.db, "OpenSim", 0)
    await night.owner.type(await night.server.bridge.switchboard.new_code(venue))
    await night.until(lambda: says("touch to join"))
    facts = night.board(thing).channel.facts
    assert (facts.platform, facts.textures, len(facts.links)) == ("OpenSim", ["snl-classic"], 25)


async def test_level_up_is_played_for_three_rounds(night):
    thing = await night.add_board(game="levelup")
    npcs = await night.seat(thing, [f"{name} Up" for name in ("Bo", "Cy", "Di", "Ed", "Fo", "Gil")])
    table = night.board(thing).table
    await night.owner.say("/gr start")
    await night.until(lambda: table.running)
    spreads = []
    while table.running:
        if len(table.question.seats) == 6:
            await night.until(lambda: all(npc.dialog for npc in npcs))
            times = [npc.dialog.at for npc in npcs]
            spreads.append(max(times) - min(times))
            await asyncio.gather(*(night.answer([npc]) for npc in npcs))
            await night.until(lambda: not table.running or len(table.question.seats) < 6)
        await night.answer(npcs)
        await night.opensim.run(0.3)
    assert table.match.state.round == 3
    assert "timeout" not in await night.verbs(thing)
    assert await labelled(thing, "Diddy Kong")
    print(f"{table.match.stored.moves} moves. Six vote dialogs in {max(spreads):.2f} s at most")


async def test_ten_boards_play_in_one_region(night):
    tables, npcs = [], []
    for number in range(10):
        at = (80 + 24 * (number % 5), 100 + 50 * (number // 5), 22)
        await night.owner.move(at)
        thing = await night.add_board(at)
        npcs += await night.seat(thing, [f"Bo Number{number}", f"Cy Number{number}"], at)
        tables.append((thing, night.board(thing).table))
    for thing, _ in tables:
        await night.ask(night.owner, thing)
        await night.owner.click("Start game")
        await night.answer(npcs)
    waits, clicked, began = [], {}, time.time()
    while time.time() - began < 90:
        for npc in npcs:
            if npc.dialog and time.time() - npc.dialog.at > 2:
                if npc.dialog.thing in clicked:
                    waits.append(npc.dialog.at - clicked[npc.dialog.thing])
                clicked[npc.dialog.thing] = time.time()
                await night.answer([npc])
        await night.opensim.run(0.05)
    for thing, _ in tables:
        verbs = await night.verbs(thing)
        assert len(verbs) > 10
        assert "timeout" not in verbs
    print(
        f"Click to next dialog, over {len(waits)}: "
        f"median {statistics.median(waits):.2f} s, most {max(waits):.2f} s"
    )
