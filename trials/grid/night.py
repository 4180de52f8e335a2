"""The faults of a bad night. After each, the game must go on to a win with no turn lost."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product

from bridge.rehearsal.demo import NAMES
from bridge.rehearsal.rig import Rig, rehearse
from bridge.sim.region import Avatar, Thing
from trials import require
from trials.grid.party import Party


async def suffer(name: str, flavour: str, seed: int) -> str:
    async with rehearse(flavour=flavour, seed=seed) as rig:
        party = await Party.gather(rig, await rig.add_board(), NAMES[:4], seed)
        await party.play_on(5)
        seen = await FAULTS[name](rig, party)
        await party.finish()
        return seen


def _title(thing: Thing) -> str:
    return thing.prims[0].text.strip()


async def _recovery(rig: Rig, party: Party) -> str:
    began = rig.region.now
    await party.play_on(1)
    return f"play went on after {rig.region.now - began:.0f} s"


async def script_reset(rig: Rig, party: Party) -> str:
    for name in party.thing.scripts:
        party.thing.reset(name)
        await party.play_on(2)
    party.thing.reset()
    return await _recovery(rig, party)


async def region_restart(rig: Rig, party: Party) -> str:
    rig.region.restart(180)
    await rig.region.run(180)
    return await _recovery(rig, party)


async def taken_and_rezzed(rig: Rig, party: Party) -> str:
    board = party.board
    party.thing.take()
    await rig.region.run(10)
    party.thing, began = rig.region.rez_again(party.thing), rig.region.now
    await rig.wait(lambda: "Another copy" in _title(party.thing), "a word on the wait", 10)
    await rig.wait(lambda: board.channel.object == party.thing.key, "the table to move", 90)
    await party.play_on(1)
    return f"play went on after {rig.region.now - began:.0f} s"


async def copy_beside(rig: Rig, party: Party) -> str:
    board, old = party.board, party.thing
    copy = rig.region.rez_again(old, position=(140, 128, 22))
    await party.play_on(10)
    require("Another copy" in _title(copy), f"the copy says {_title(copy)!r}")
    rig.region.network.down = True
    await rig.region.run(120)
    rig.region.network.down = False
    await party.play_on(3)
    require(board.channel.object == old.key, "the copy took the table by itself")
    await rig.wait(lambda: "Another copy" in _title(copy), "the copy to reach the bridge again", 90)
    await rig.ask(rig.owner, copy, "Take over")
    await rig.wait(lambda: board.channel.object == copy.key, "the copy to take over", 30)
    await rig.wait(lambda: "Another copy" in _title(old), "the first to stand by", 40)
    party.thing = copy
    return "the copy stood by until its owner said to take over"


async def new_owner(rig: Rig, party: Party) -> str:
    buyer = rig.region.add_avatar("Buyer")
    theirs = rig.region.rez_again(party.thing, position=(40, 40, 22), owner=buyer)
    await rig.region.run(60)
    require(party.board.secret not in str(theirs.data), "the new owner has the secret")
    require("not paired" in _title(theirs), f"the board says {_title(theirs)!r}")
    require(all(e.key != theirs.key for e in rig.region.network.log), "it called the bridge")
    return "the secret was wiped, and the board asked to be paired"


async def no_bridge(rig: Rig, party: Party) -> str:
    rig.region.network.down = True
    await rig.region.run(600)
    require("on hold" in _title(party.thing), f"the board says {_title(party.thing)!r}")
    rig.region.network.down = False
    return await _recovery(rig, party)


async def proxy_errors(rig: Rig, party: Party) -> str:
    rig.region.network.proxy_errors = 0.2
    await party.play_on(40)
    rig.region.network.proxy_errors = 0
    require(
        all("<" not in said.text for said in rig.region.chat if not said.channel), "HTML in chat"
    )
    return f"{sum(e.status > 499 for e in rig.region.network.log)} errors were ridden out"


async def cut_and_reordered(rig: Rig, party: Party) -> str:
    network = rig.region.network
    network.cut, network.repeat, network.reorder = 0.2, 0.2, 4.0
    await party.play_on(40)
    lines = [
        said for said in rig.region.chat if said.key == party.thing.key and " rolls " in said.text
    ]
    rolls = (await party.verbs())["roll"]
    require(len(lines) <= rolls, "a line was said twice")
    network.cut, network.repeat, network.reorder = 0, 0, 0
    return "each operation was done once"


def _crowd(rig: Rig, count: int) -> list[Avatar]:
    return [rig.region.add_avatar(f"Guest {number}") for number in range(count)]


async def twenty_at_once(rig: Rig, party: Party) -> str:
    crowd, began = _crowd(rig, 20), rig.region.now
    for avatar in crowd:
        avatar.touch(party.thing)
    await rig.wait(lambda: all(avatar.dialog for avatar in crowd), "twenty dialogs", 30)
    took = rig.region.now - began
    for avatar in crowd:
        avatar.click("Watch")
    await rig.wait(
        lambda: all(any("Follow" in s.text for s in a.heard) for a in crowd), "answers", 15
    )
    return f"twenty dialogs in {took:.1f} s, and twenty clicks all answered"


async def flood(rig: Rig, party: Party) -> str:
    """Five bystanders send 30 commands and touches a second, and players pause from each corner."""
    region, table, pests = rig.region, party.board.table, _crowd(rig, 5)
    pauser, worst = party.players[0].avatar, 0.0
    for tick in range(3000):
        pest = pests[tick % 5]
        acts = [partial(pest.say, f"/pick {tick}"), partial(pest.say, "/me RESUME")]
        region.at(tick / 30, [*acts, partial(pest.touch, party.thing)][tick % 3])
    for x, y in product((-10, 10), repeat=2):
        await region.run(15.4)
        pauser.position, began = (128 + x, 128 + y, 23), region.now
        pauser.say("/me PAUSE")
        await rig.wait(lambda: table.paused, "the pause", 2)
        worst = max(worst, region.now - began)
        await region.run(5)
        require(table.paused, "a bystander ended the pause")
        pauser.say("/me RESUME")
        await rig.wait(lambda: not table.paused, "the resume", 10)
    await region.run(30)
    return f"the slowest PAUSE took {worst:.2f} s"


async def long_emote(rig: Rig, party: Party) -> str:
    avatar, table = party.players[0].avatar, party.board.table
    for filler in ("secret ", "秘密😀"):
        avatar.say(f"/me {filler * 400}")
        avatar.say(f"/me PAUSE {filler * 400}")
        await rig.wait(lambda: table.paused, "the pause", 2)
        avatar.say(f"/me RESUME {filler * 400}")
        await rig.wait(lambda: not table.paused, "the resume", 5)
    sent = "".join(exchange.body for exchange in rig.region.network.log)
    require("secret" not in sent and "%E7%A7%98" not in sent, "the emote left the region")
    return "it paused and resumed, and the rest stayed in the region"


async def ten_boards(rig: Rig, party: Party) -> str:
    parties = [party]
    for number in range(9):
        thing = await rig.add_board(position=(30 + 25 * number, 40, 22))
        parties.append(await Party.gather(rig, thing, [f"{n} {number}" for n in NAMES[:6]], number))
    log = rig.region.network.log
    log.clear()
    await rig.region.run(60)
    slowest = max(e.time - e.sent for e in log if "\n" in e.body.partition("\n")[2])
    require(slowest < 1, f"an event took {slowest:.1f} s")
    for other in parties[1:]:
        await other.finish()
    return f"the slowest event's round trip took {slowest:.2f} s"


FAULTS: dict[str, Callable[[Rig, Party], Awaitable[str]]] = {
    fault.__name__: fault
    for fault in (
        script_reset,
        region_restart,
        taken_and_rezzed,
        copy_beside,
        new_owner,
        no_bridge,
        proxy_errors,
        cut_and_reordered,
        twenty_at_once,
        flood,
        long_emote,
        ten_boards,
    )
}
