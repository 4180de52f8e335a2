"""A gamerunner with a HUD."""

from bridge.kit import scripts
from tests.lsl.hud import Hud
from tests.lsl.venue import one_flavour, told

HUD_CHANNEL = -7655002
SLOW = {"options": {"turn_seconds": 120}}


async def test_it_says_how_many_prims_it_lacks(venue):
    v = await venue()
    await v.after(v.owner.wear, scripts.hud(), scripts.HUD_PRIMS - 4, seconds=5)
    assert any("lacks 4 prims" in line for line in told(v.owner))


async def test_it_shows_each_players_standing_and_what_is_awaited(venue):
    v = await venue()
    ann = {"name": "Ann", "space": 12, "clothes": 3, "skips": 0, "egg": True, "tokens": 2}
    await v.stage([ann, {"name": "Bob", "skips": 1}], **SLOW)
    hud = await Hud.worn(v.owner)
    assert "Ann to roll" in hud.lines
    assert [line for line in hud.lines if "[" in line] == [
        "▶ [1] Ann · 12, 3 hearts, egg, 2 tokens",
        "[2] Bob · 0, 4 hearts, 1 skip",
    ]


@one_flavour
async def test_a_round_is_run_in_two_clicks_at_a_time(venue):
    v = await venue(options={"snl": {"turn_seconds": 120}})
    await v.rig.seat(v.thing, "Ann", "Bob", "Cyd")
    hud, table = await Hud.worn(v.owner), v.table
    await hud.press("Start")
    first, mover = table.match.id, table.question.seats
    await hud.press("PAUSE")
    assert table.paused
    await hud.press("Resume")
    await hud.press("Skip turn")
    assert table.question.seats != mover
    await hud.press("Undo")
    assert table.question.seats == mover
    await hud.press("Order")
    assert v.public[-1].startswith("Order: ")
    await hud.press("Options", "double skip")
    assert table.match.state.double_skip
    await hud.press("Give token", "Bob")
    assert "Correction: Bob" in v.public[-1]
    await hud.press("Remove", "Cyd")
    assert len(table.match.state.order) == 2
    await hud.press("Post picture")
    assert told(v.owner)[-1].endswith("/board.png")
    await hud.press("New round", "Yes, now")
    assert table.match.id != first
    assert sorted(p.name for p in table.match.seats.values()) == ["Ann", "Bob"]
    assert table.match.state.players[table.match.names.find("Bob")].tokens == 1
    await hud.press("Sudden end", "Yes, now")
    await v.region.run(300)
    assert table.status == "over"


@one_flavour
async def test_corrections_are_typed_into_a_box_and_announced(venue):
    v = await venue()
    await v.stage(**SLOW)
    hud = await Hud.worn(v.owner)
    await hud.press("Correct", "Bob", "Space")
    await v.after(v.owner.type, "42")
    await hud.press("Correct", "Bob", "Hearts", "1")
    assert (v.player("Bob")["space"], v.player("Bob")["clothes"]) == (42, 1)
    assert all("Correction: Bob" in line for line in v.public[-2:])


@one_flavour
async def test_the_players_can_be_polled_before_sudden_death(venue):
    v = await venue()
    ann, bob, cyd = await v.stage(dice=[1], **SLOW)
    hud = await Hud.worn(v.owner)
    await hud.press("Sudden end", "Ask players")
    await v.click(cyd, "No")
    await v.click(bob, "Yes")
    await v.click(ann, "Yes")
    assert "Roll" in ann.dialog.buttons
    assert v.public[-1].endswith("2 yes, 1 no, 0 silent.")
    assert v.table.running


@one_flavour
async def test_a_ban_silences_and_can_be_lifted(venue):
    v = await venue()
    await v.stage(**SLOW)
    pest = v.region.add_avatar("Pest")
    hud = await Hud.worn(v.owner)
    await v.say(pest, "/pause")
    await hud.press("Ban", "Pest")
    await hud.press("Resume")
    await v.say(pest, "/pause")
    await v.touch(pest)
    assert (v.table.paused, pest.dialog, v.signals[-1]) == (False, None, "resume")
    await hud.press("Lift ban", "Pest")
    await v.say(pest, "/pause")
    assert v.table.paused


@one_flavour
async def test_a_stranger_gains_nothing_by_the_hud_until_handed_the_table(venue):
    v = await venue()
    _, bob, _ = await v.stage(**SLOW)
    hud = await Hud.worn(bob)
    assert not {"Gamerunner", "Undo"} & set(hud.lines)
    await v.after(v.region.speak, hud.thing, HUD_CHANNEL, "do|hud page 1")
    assert "Undo" not in hud.lines
    await v.after(v.region.speak, hud.thing, HUD_CHANNEL, "do|gr remove Ann")
    assert told(bob)[-1] == "Only a gamerunner can do that."
    await (await Hud.worn(v.owner)).press("Hand over", "Bob")
    await hud.press("Remove", "Ann")
    assert "Ann" not in v.staging.outcome()["order"]


async def test_copied_messages_do_nothing_from_chat_or_from_a_rezzed_object(venue):
    v = await venue()
    await v.stage(**SLOW)
    gift = v.region.rez(v.owner, {})
    await v.after(v.region.speak, gift, HUD_CHANNEL, "do|gr end")
    await v.after(v.owner.say, "do|gr end", HUD_CHANNEL)
    assert v.table.running


async def test_with_two_boards_each_hud_and_roll_reaches_the_right_one(venue):
    from tests.lsl.venue import Venue

    v = await venue()
    other = Venue(v.rig, await v.rig.add_board(position=(146, 128, 22)))
    ann, _ = await v.stage(["Ann", "Bob"], dice=[3], **SLOW)
    cyd, _ = await other.stage(["Cyd", "Dee"], dice=[4], **SLOW)
    ann.position, cyd.position = (140, 128, 22), (134, 128, 22)  # each nearer the other board
    newcomer = v.region.add_avatar("Eve", position=(139, 128, 22))
    for avatar, line in ((ann, "/roll"), (cyd, "/roll"), (newcomer, "/join")):
        await v.say(avatar, line)
    assert (v.player("Ann")["space"], other.player("Cyd")["space"]) == (3, 4)
    assert (v.staging.outcome()["refused"], other.staging.outcome()["refused"]) == (0, 0)
    assert newcomer.key in other.table.party.keys() - v.table.party.keys()
    hud = await Hud.worn(v.owner)
    assert "Bob to roll" in hud.lines
    await v.region.run(6)
    await hud.press("Other board")
    await hud.press("PAUSE")
    assert (v.table.paused, other.table.paused) == (False, True)
    await v.after(v.thing.take, seconds=40)
    assert {"Menu", "Other board"} & set(hud.lines) == {"Menu"}


@one_flavour
async def test_the_table_can_be_handed_to_one_who_has_never_touched_it(venue):
    v = await venue()
    await v.stage(**SLOW)
    dee, hud = v.region.add_avatar("Dee"), await Hud.worn(v.owner)
    await hud.press("Hand over")
    await v.region.run(2)
    await v.click(v.owner, "Dee")
    assert v.table.roles.handed == [dee.key]


@one_flavour
async def test_a_poll_goes_ahead_of_a_turn(venue):
    v = await venue()
    ann, bob, _ = await v.stage(script=["Runner: /gr poll"], dice=[1, 2], **SLOW)
    await v.click(ann, "Yes", "Roll")
    assert "Sudden Death" in bob.dialog.text
    await v.click(bob, "No")
    assert "Roll" in bob.dialog.buttons


@one_flavour
async def test_a_gamerunners_menu_leads_back_to_their_own_question(venue):
    v = await venue(runners=["ann"])
    ann, *_ = await v.stage(**SLOW)
    await v.say(ann, "/gr")
    await v.click(ann, "◂ Question")
    assert "Roll" in ann.dialog.buttons
