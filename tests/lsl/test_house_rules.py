"""The example board with house rules, played through the scripts."""

import tomllib
from random import Random

from bridge.games.snl.files import BOARD
from bridge.scenario import file
from bridge.scenario.direct import play
from bridge.scenario.export import export
from bridge.sim.players import Player
from bridge.tables.history import History
from tests.lsl.venue import one_flavour, told

MASQUERADE = {"snl": {"board": "masquerade"}}
BOARD_TABLE = tomllib.loads(BOARD.shipped["masquerade"])


@one_flavour
async def test_a_night_is_played_to_a_win_and_replays_as_a_scenario(venue):
    v = await venue(files=MASQUERADE, options={"snl": {"pose_seconds": 0, "step_seconds": 0}})
    avatars = await v.rig.seat(v.thing, "Ann", "Bob", "Cyd")
    await v.say(v.owner, "/gr outfit Bob 2")
    for avatar in avatars:
        Player(avatar, Random(avatar.name))
    v.table.next.choose_seed("masquerade")
    await v.say(v.owner, "/gr start")
    await v.rig.wait(lambda: v.table.match.winners, "a winner")
    chat = "\n".join(v.public)
    assert "There are cards. Pass any, or type /cards off." in chat
    assert "Hearts for Bob: 2 of 2." in chat
    assert "The house says: “" in chat
    cards = [line for avatar in avatars for line in told(avatar) if "Your card" in line]
    assert cards and not any(card.partition("“")[2] in chat for card in cards)

    history = await History.read(v.rig.server.bridge.db, v.table.match.id)
    assert play(file.parse(export(history))).unmet() == []


@one_flavour
async def test_cards_stay_off_through_an_undo_until_their_player_turns_them_on(venue):
    v, players = await venue(), [{"name": "Ann", "space": 20}, "Bob", "Cyd"]
    ann, bob, cyd = await v.stage(players, board=BOARD_TABLE, dice=[7, 1, 1, 1])
    await v.say(ann, "/roll")
    assert "Raise a glass to an absent friend." in bob.dialog.text
    await v.click(bob, "Cards off")
    await v.click(ann, "Done")
    assert v.staging.outcome()["waiting"] == {"for": ["Cyd"], "to": "card"}
    await v.say(cyd, "/pass")
    assert v.public[-1].endswith("Well done, Ann! Next: Bob.")

    for _ in range(3):
        await v.say(v.owner, "/gr undo")
    await v.say(ann, "/roll")
    assert v.staging.outcome()["waiting"] == {"for": ["Ann", "Cyd"], "to": "card"}
    await v.say(bob, "/cards on")
    await v.say(v.owner, "/gr undo")
    await v.say(ann, "/roll")
    assert v.staging.outcome()["waiting"]["for"] == ["Ann", "Bob", "Cyd"]
