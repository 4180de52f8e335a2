"""What leaves the region, and what the bridge holds, of people who only stand near."""

from tests.lsl.test_venue_die import DIE
from tests.lsl.venue import one_flavour, told


def bystanders(v, *names):
    return [v.region.add_avatar(name, position=v.thing.position) for name in names]


def sent(v, *words):
    bodies = "".join(exchange.body for exchange in v.region.network.log)
    return [word for word in words if word in bodies]


async def test_a_players_start_asks_only_about_gamerunners(venue):
    v = await venue(players_run=True, runners=["Gail Marsh"])
    ann, _ = await v.rig.seat(v.thing, "Ann", "Bob")
    gail, zed, other = bystanders(v, "Gail Marsh", "Zed", "Gail Marshall")
    await v.after(ann.say, "/start", seconds=5)
    assert told(gail)[-1].startswith("Ann asks for a game.")
    assert told(v.owner)[-1].startswith("Ann asks for a game.")
    assert not {zed.key, other.key} & v.table.party.seen.keys()
    assert not sent(v, zed.key, "Zed", other.key)


@one_flavour
async def test_a_typed_name_asks_only_about_those_who_may_have_it(venue):
    v = await venue()
    zed, yan = bystanders(v, "Zed Pest", "Yan")
    for _ in range(2):
        await v.after(v.owner.say, "/gr ban pest", seconds=5)
    assert v.table.venue.member(zed.key).banned
    assert not sent(v, yan.key, "Yan")


@one_flavour
async def test_the_list_to_ban_from_has_everyone_near_but_not_their_languages(venue):
    v = await venue()
    await v.rig.seat(v.thing, "Ann")
    (zed,) = bystanders(v, "Zed")
    zed.language = "ja"
    await v.after(v.owner.say, "/gr ban", seconds=6)
    assert v.table.party.seen[zed.key].language == ""
    (late,) = bystanders(v, "Yan")
    await v.click(v.owner, "Zed")
    await v.region.run(3)
    assert v.table.venue.member(zed.key).banned
    assert not sent(v, late.key)


@one_flavour
async def test_a_game_with_the_venues_die_asks_only_about_its_players_namesakes(venue):
    v = await venue(prims=1)
    v.region.rez(v.owner, {"die": DIE}, name="Old die")
    await v.rig.seat(v.thing, "Ann", "Bob")
    namesake, zed = bystanders(v, "Ann Other", "Zed")
    for line in ("/gr dice venue", "/roll2"):
        await v.say(v.owner, line)
    await v.click(v.owner, "Yes, that die")
    await v.after(v.owner.say, "/gr start", seconds=6)
    assert namesake.key in v.table.party.seen
    assert not sent(v, zed.key)
