"""Pairing, laying out, and what the owner is told."""

import pytest

from bridge.kit import scripts
from tests.lsl.venue import last_heard, told


async def unpaired(v, **options):
    thing = v.region.rez(v.owner, scripts.board(), 26, (100, 100, 22), **options)
    await v.region.run(3)
    return thing


async def paste(v, thing, text):
    await v.after(v.owner.touch, thing)
    await v.after(v.owner.type, text, seconds=8)


async def test_an_unpaired_board_tells_a_guest_why_nothing_happens(venue):
    v = await venue()
    thing, guest = await unpaired(v), v.region.add_avatar("Guest")
    await v.after(guest.touch, thing)
    assert "not paired" in last_heard(guest)
    assert guest.dialog is None


async def test_a_code_alone_pairs_a_board_whose_description_holds_the_address(venue):
    v = await venue()
    thing = await unpaired(v, description=v.rig.server.url + "/")
    code = await v.rig.server.bridge.switchboard.new_code(v.rig.venue)
    await paste(v, thing, f" {code.lower().replace('-', ' ')} ")
    assert "touch to join" in thing.prims[0].text


@pytest.mark.parametrize("order", [1, -1])
async def test_scripts_can_be_pasted_one_by_one_in_any_order_under_any_names(venue, order):
    v = await venue()
    thing = v.region.rez(v.owner, {}, 26, (100, 100, 22))
    for number, source in enumerate([*scripts.board().values()][::order]):
        await v.after(thing.add_script, f"New Script {number}", source, seconds=20)
    code = await v.rig.server.bridge.switchboard.new_code(v.rig.venue)
    await paste(v, thing, f"{v.rig.server.url}/pair/{code}")
    assert v.rig.board(thing).channel.facts.missing_scripts() == []
    [ann] = await v.rig.seat(thing, "Ann")
    await v.region.run(3)
    assert any("Ann is in" in said.text for said in ann.heard)


async def test_a_code_works_once(venue):
    v = await venue()
    code = await v.rig.server.bridge.switchboard.new_code(v.rig.venue)
    await paste(v, await unpaired(v), f"{v.rig.server.url}/pair/{code}")
    await paste(v, await unpaired(v), f"{v.rig.server.url}/pair/{code}")
    assert "wrong, used or too old" in last_heard(v.owner)


async def test_what_is_no_link_is_explained(venue):
    v = await venue()
    await paste(v, await unpaired(v), "hello")
    assert "not a pairing link" in last_heard(v.owner)


async def test_a_bridge_that_does_not_answer_is_named(venue):
    v = await venue()
    v.region.network.down = True
    await paste(v, await unpaired(v), f"{v.rig.server.url}/pair/AAAA-AAAA")
    assert any(f"No bridge answered at {v.rig.server.url}" in line for line in told(v.owner))


async def test_the_owner_points_a_board_at_a_bridge_that_has_moved(venue):
    v = await venue()
    pairing = v.thing.data["snl.pairing"]
    v.thing.data["snl.pairing"] = pairing.replace(v.rig.server.url, v.rig.server.url + "/old")
    await v.after(v.thing.reset, seconds=10)
    assert "No bridge at this address" in v.title
    await paste(v, v.thing, v.rig.server.url)
    assert v.thing.data["snl.pairing"] == pairing
    assert "touch to join" in v.title


async def test_a_wrong_secret_is_said_plainly(venue):
    v = await venue()
    secret = v.rig.board(v.thing).secret
    v.thing.data["snl.pairing"] = v.thing.data["snl.pairing"].replace(secret, "wrong")
    await v.after(v.thing.reset, seconds=10)
    assert "does not accept this board's secret" in v.title


async def test_the_board_is_laid_out_from_plain_prims(venue):
    v = await venue()
    assert v.thing.prims[0].size[:2] == (16, 16)
    assert v.thing.prims[0].texture == "snl-classic"
    assert not any(prim.alpha for prim in v.thing.prims[1:])


async def test_linked_furniture_and_a_seated_avatar_are_left_alone(venue):
    v = await venue()
    v.thing.link(1)
    sofa = v.thing.prims[-1]
    sofa.name, sofa.position = "Sofa", (9, 9, 0)
    v.region.add_avatar("Sitter").sit(v.thing)
    await v.region.run(8)
    await v.stage(["Ann", "Bob"])
    assert (sofa.position, sofa.alpha, sofa.size) == ((9, 9, 0), 1, (0.5, 0.5, 0.5))


async def test_it_says_how_many_prims_it_lacks_and_takes_more(venue):
    v = await venue(prims=3)
    assert any("lacks 29 prims" in line for line in told(v.owner))
    await v.stage(["Ann", "Bob", "Cyd", "Dee", "Eve"])
    assert any("lacks 3 prims" in line for line in told(v.owner))
    await v.after(v.thing.link, 3, seconds=8)
    assert sum(prim.alpha for prim in v.thing.prims[1:]) == 5


async def test_a_missing_texture_or_script_is_named(venue):
    v = await venue(inventory={})
    assert any("snl-classic" in line for line in told(v.owner))
    some = {name: source for name, source in scripts.board().items() if name != "snl-dialog-3"}
    await v.rig.add_board(position=(60, 60, 22), sources=some)
    assert any("lacks scripts: 1 × dialog" in line for line in told(v.owner))


async def test_one_prim_is_a_referee_who_says_where_to_stand(venue):
    v = await venue(prims=1)
    ann, *_ = await v.stage(dice=[7])
    await v.touch(ann)
    assert "Go to space 7." in told(ann)
    assert v.thing.prims[0].size == (0.5, 0.5, 0.5)


async def test_the_live_page_can_be_the_boards_face(venue):
    v = await venue(media=True)
    assert v.thing.prims[0].media == f"{v.rig.server.url}/t/{v.table.id}?prim"


async def test_an_idle_board_calls_twice_a_minute_and_is_never_held(venue):
    v = await venue()
    v.region.network.log.clear()
    await v.region.run(600)
    assert 19 <= len(v.region.network.log) <= 21
    assert max(e.time - e.sent for e in v.region.network.log) < 1


async def test_an_unknown_operation_is_ignored(venue):
    v = await venue()
    v.rig.board(v.thing).channel.send("fireworks|9", "*teleport|x", "say|0|Still here.")
    await v.region.run(35)
    assert v.public[-1] == "Still here."


async def test_the_spare_operations_work(venue):
    v = await venue()
    v.rig.board(v.thing).channel.send("shout|0|Far and wide", "report")
    v.region.network.log.clear()
    await v.region.run(40)
    assert v.public[-1] == "Far and wide"
    assert any("|hello|" in exchange.body for exchange in v.region.network.log)
