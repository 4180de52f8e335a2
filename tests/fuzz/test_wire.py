"""Any bytes, signed or not, get a 200 or a 4xx, and a refusal changes nothing."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from bridge.inworld import giveaway, wire
from bridge.store import giveaways
from bridge.tables.venue import create_venue
from bridge.web.host.logins import read_name
from tests.fuzz.fuzzing import fuzz, texts
from trials.party import PEOPLE

ADA, BRAM = (who.fields for who in PEOPLE[:2])
EVENTS = [
    f"999|say|{ADA}|0|roll",
    f"999|say|{ADA}|0|gr options",
    f"999|click|{BRAM}|0|menu",
    f"999|hud|{ADA}|hud",
    f"999|touch|{BRAM}|3|0|<0.5,0.5,0>",
    f"999|presence|{PEOPLE[1].key},{PEOPLE[2].key}|||",
    f"999|near|{ADA}|{BRAM}",
    "999|hello|OpenSim|Region|ADULT|Board|ears:1,show:2,dialog:3|26|2,3,4|a|token|http://x.test|2",
    "999|online",
    "999|changed",
    f"999|say|{ADA},ja|0|lang",
    f"999|bare|{BRAM}|1|yes",
    f"999|relayed|{BRAM}|stop",
    f"999|presence|{PEOPLE[1].key}|{PEOPLE[2].key}|{PEOPLE[3].key}|{PEOPLE[0].key[:8]}",
    f"999|ride|{PEOPLE[1].key}|held",
    *(f"999|ride|{PEOPLE[1].key}|{what}" for what in ("click", "placed", "still", "stop")),
    f"999|unworn|{PEOPLE[1].key}|lapsed",
    "999|oldstand|Sofa|120|130|25",
    f"999|unrezzed|{PEOPLE[1].key}",
    f"999|dice|{PEOPLE[5].key}|Die|Ada rolls 4",
    f"999|found|{PEOPLE[5].key}|Die",
    f"999|hud|{ADA}|hud 2",
    f"999|hud|{ADA}|hud page 1",
    "999|hello|Second Life|R|PG|B|ears:1,people:1,show:2,pieces:1,dialog:3|32|2,3,4|snl_sheet|hud"
    "|http://x.test|2|snl-roll|token",
    "999|hello|Second Life|R|PG|B|ears:1,people:1,show:2,pieces:1,poses:1,dialog:3|32|2,3,4||"
    "|http://x.test|3|||Tango lead,Tango follow,Bow|31|2026.1",
]
edits = st.lists(st.tuples(st.integers(0, 12), st.none() | texts), max_size=3)


def edited(line, changes):
    """Fields replaced, or dropped where the change is None."""
    fields = line.split("|")
    for place, text in changes:
        place %= len(fields) or 1
        fields[place : place + 1] = [] if text is None else [text]
    return "|".join(fields)


events = st.builds(edited, st.sampled_from(EVENTS), edits) | texts


async def everything(here, party):
    row = await here.bridge.db.fetch("SELECT * FROM boards WHERE id = ?", party.table)
    counts = "SELECT (SELECT count(*) FROM moves), (SELECT count(*) FROM boards)"
    (board,) = (b for b in here.bridge.switchboard.tables.loaded() if b.table.id == party.table)
    return row, await here.bridge.db.fetch(counts), repr((board.channel, board.table.dump()))


async def send(here, party, path, body):
    before = await everything(here, party)
    status, text = await here.ask(path, body)
    if status == 200:
        assert wire.is_signed(party.secret, "down", text)
    else:
        assert status in (400, 401, 403, 413, 426), text
        assert await everything(here, party) == before
    return status


@fuzz(60)
@given(
    st.sampled_from(["snl", "levelup"]),
    st.lists(st.tuples(st.just([]) | edits, st.lists(events, max_size=6)), min_size=1, max_size=6),
)
def test_signed_requests(here, game, requests):
    async def example():
        party = await here.table(game)
        for changes, lines in requests:
            head = edited(party.request().decode().split("\n")[1], changes)
            body = wire.seal(party.secret, "up", [head, *lines])
            await send(here, party, f"/t/{party.table}/sync", body)
            party.boot += "x"
            party.epoch = 0
            await party.settle()

    here.run(example())


@fuzz(10)
@given(st.lists(edits, min_size=5, max_size=10))
def test_giveaway_pairing(here, attempts):
    """A venue is made only for the right code, and each reply is one that a script can read."""

    async def example():
        db, code = here.bridge.db, giveaway.new_code()
        giver = await create_venue(db, "Giver", 0)
        await db.commit([giveaways.allow(giver, 3), giveaways.offer(giver, code, 3)])
        paired = set()
        for changes, path in product(attempts, ("/giveaway", "/giveaway/pair")):
            here.bridge.clock.time += 10
            claim = edited(f"snl|1|{PEOPLE[0].key}|{PEOPLE[1].key}|{code}|{'n' * 16}|Ada", changes)
            status, reply = await here.ask(path, claim.encode())
            kind, *fields = reply.decode().split("|")
            assert (kind, len(fields)) in [("refused", 1), ("giveaway", 1), ("paired", 2)]
            assert status in (400, 403, 413, 426) if kind == "refused" else code in claim
            paired |= {fields[0]} if kind == "paired" else set()
        gifts = await giveaways.gifts(db, giver)
        assert len(gifts) == len(paired) <= 3
        assert all(read_name(gift.name) == gift.name for gift in gifts)

    here.run(example())


@fuzz(25)
@given(st.lists(st.tuples(st.integers(0, 400), st.binary(min_size=1), edits), max_size=20))
def test_unsigned_requests(here, damage):
    async def example():
        party = await here.table("snl")
        path, sound = f"/t/{party.table}/sync", party.request()
        for place, junk, changes in damage:
            here.bridge.clock.time += 10
            for body in (junk, junk * 999, sound[:place] + junk + sound[place:]):
                assert await send(here, party, path, body) != 200
            signed = wire.sign(party.secret, "up", junk) + b"\n" + junk
            assert await send(here, party, path, signed) != 200
            pairing = edited(f"snl|1|{party.key}|{party.owner.key}|AAAA-AAAA", changes)
            for body in (junk, pairing.encode()):
                here.bridge.clock.time += 10
                assert await send(here, party, "/pair", body) != 200

    here.run(example())
