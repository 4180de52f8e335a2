"""Changing one player's secrets changes nothing that anyone else is sent."""

import re

import aiohttp

from tests.lsl.test_hud import Hud
from tests.lsl.venue import one_flavour, told

FIVE = ["Mario", "Luigi", "Peach", "Daisy", "Toad"]
# What differs from run to run: ids, the dice's seal, the port, and times.
CHANCE = re.compile(r"[0-9a-f-]{16,}|:\d{4,5}\b|\d+\.\d+")


async def sent_to_others(venue, lineup, hand, vote, blocks):
    from bridge.web.public.painter import Painter
    from bridge.web.public.posting import compose

    v = await venue(
        whole=True,
    )
    players = [
        {"name": "Ann", "lineup": [*FIVE, "Yoshi"]},
        {"name": "Bob", "lineup": lineup, "hand": hand},
        {"name": "Cyd", "lineup": [*FIVE, "Wario"]},
    ]
    script = ["Ann: /up Toad", "Ann: /pass", "Bob: /5 where", "Bob: /up Mario", f"Bob: /5 {vote}"]
    script += ["Ann: /where", "Ann: /effects", "Zed: /order", "Runner: /gr undo", f"Bob: /5 {vote}"]
    levels = {"5": ["Mario"], "1": ["Toad", "Bowser"]}
    hud = await Hud.worn(v.owner)
    _, bob, _ = await v.stage(
        players, "levelup", levels=levels, blocks={"2": blocks}, script=script
    )
    await v.region.run(3)
    assert v.staging.outcome()["waiting"] == {"for": ["Ann", "Cyd"], "to": "vote"}
    sent = {
        avatar.name: ([s.text for s in avatar.heard], [(d.text, d.buttons) for d in avatar.dialogs])
        for avatar in v.region.avatars.values()
        if avatar is not bob
    }
    sent["prims"] = [(p.text, p.position, p.faces, p.size) for p in v.thing.prims[1:]]
    sent["hud"] = hud.lines
    game, table = v.table.match.id, v.table.id
    async with aiohttp.ClientSession(v.rig.server.url) as session:
        for path in (f"/t/{table}", f"/t/{table}/state.json", f"/g/{game}"):
            async with session.get(path, raise_for_status=True) as response:
                sent[CHANCE.sub("", path)] = CHANCE.sub("", await response.text())
        async with session.get(f"/t/{table}/board.png", raise_for_status=True) as response:
            sent["picture"] = await response.read()
        for secret in ("proof.json", "scenario.toml"):
            async with session.get(f"/g/{game}/{secret}") as response:
                assert response.status >= 400
    painter = Painter()
    try:
        post = await compose(v.rig.server.bridge, painter, game, v.table.match.log[-1].number)
    finally:
        await painter.close()
    sent["post"] = post.title, post.text, post.pictures
    assert v.table.match.record.seed not in str(sent)
    return sent, told(bob)


@one_flavour
async def test_in_chat_dialogs_prims_hud_pages_pictures_and_posts(venue):
    mine = ["Bowser", "Bowser Jr.", "Magikoopa", "Wario", "Waluigi", "Donkey Kong"]
    one, bob_one = await sent_to_others(venue, mine, ["coin"], "yes", ["coin", "mushroom"])
    other, bob_other = await sent_to_others(
        venue, [*FIVE, "Bowser"], ["goomba"], "no", ["red_shell", "super_star"]
    )
    assert bob_one != bob_other
    assert one == other


@one_flavour
async def test_a_vote_in_open_chat_is_not_called_secret_and_its_sender_is_warned(venue):
    v = await venue()
    players = [{"name": name, "lineup": [*FIVE, "Yoshi"]} for name in ("Ann", "Bob", "Cyd")]
    script = ["Ann: /up Mario", "Ann: /no", "Bob: /5 no"]
    levels = {"5": ["Mario"], "1": ["Toad", "Bowser"]}
    ann, bob, _ = await v.stage(players, "levelup", levels=levels, script=script)
    await v.region.run(3)
    assert told(ann)[-2] == told(bob)[-1] == "Your vote is NO."
    assert told(ann)[-1].startswith("You typed that in open chat")
    assert told(ann)[-1].endswith("/5 no")
