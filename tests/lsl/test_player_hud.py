"""One HUD for everyone: getting it, reading it, and playing by it."""

import pytest

from board_art.palette import contrast
from bridge.inworld import sight
from bridge.kit import scripts
from bridge.sim.viewer import windows
from bridge.tables.people import Person
from tests.lsl.hud import Hud
from tests.lsl.venue import one_flavour, told

SLOW = {"options": {"answer_seconds": 120, "turn_seconds": 120}}
PULL = {"board": {"pull": [9]}, "dice": [9, 1, 1, 1], **SLOW}
ASKED = {"script": ["Ann: /roll", "Ann: /pick Bob, Disco"], **PULL}
FAR = (20, 20, 22)
STAND = (628, 665, 740, 681)
"""The button that a viewer shows to one who sits."""

ACTS = {
    "PAUSE": "pause",
    "Roll": "roll",
    "Stop posing": "stop",
    "Menu": "menu",
    "Map": "hud page 0",
    "Gamerunner": "hud page 1",
}


def spoken_by(hud):
    return [said.text for said in hud.region.chat if said.key == hud.thing.key]


async def stock(v):
    """Put a HUD into the board's contents."""
    item = v.region.rez(v.owner, scripts.hud(), scripts.HUD_PRIMS, name="SNL HUD")
    await v.region.run(1)
    await v.after(v.thing.put, item, seconds=5)


def huds_in(v):
    return [thing for thing in v.region.things.values() if thing.name == "SNL HUD"]


@pytest.mark.parametrize("height", [700, 1000, 1400])
@one_flavour
async def test_a_click_in_the_middle_of_each_label_gives_that_labels_act(venue, height):
    from bridge.commands import runner

    v = await venue(runners=["ann"])
    ann, *_ = await v.stage(**SLOW)
    hud, reader = await Hud.worn(ann), v.rig.board(v.thing).context(0)
    panel = dict([*runner.buttons(reader), *runner.rare_buttons(reader)])
    acts, clicked = ACTS | panel, set()
    for page in (1, 2, 3, 0):
        v.thing.add_script("snl-ears", scripts.board()["snl-ears"])
        await v.region.run(4)
        await v.after(v.region.speak, hud.thing, -7655002, f"do|hud page {page}")
        v.thing.scripts.pop("snl-ears").stop()  # The presses are watched, and not carried out.
        view = hud.view(height)
        for label in hud.labels(height):
            if label.text in acts and label.text not in clicked:
                clicked.add(label.text)
                plate = view.click(label.x, label.y)
                await v.region.run(0.1)
                assert f"do|{acts[label.text]}" == [s for s in spoken_by(hud) if "do|" in s][-1]
                left, top, right, bottom = label.box
                assert view.click(left, top) is view.click(right, bottom) is plate, label.text
                await v.region.run(0.1)
    assert clicked == acts.keys()


@one_flavour
async def test_no_window_of_a_viewer_covers_it_wherever_it_is_worn(venue):
    v = await venue()
    await v.stage(**SLOW)
    for point in range(31, 39):
        hud = Hud.put_on(v.owner, point)
        await v.region.run(6)
        for button, line in (("▼", "Undo"), ("▲", "PAUSE")):
            assert line in hud.lines
            boxes = [hud.view().box(prim) for prim in hud.thing.prims if prim.alpha]
            shown = [box for box in boxes if box[3] > 0] + [label.box for label in hud.labels()]
            assert not any(map(windows.covering, shown)), point
            await hud.press(button)
        hud.thing.take()


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pt", "ja"])
@one_flavour
async def test_no_button_is_cut_and_all_text_is_light_enough_to_read(venue, language):
    v = await venue(runners=["ann"])
    ann, *_ = await v.stage(["Ann", *(f"Vera Viewer{n}" for n in range(9))], **SLOW)
    await v.say(ann, f"/lang {language}")
    hud = await Hud.worn(ann)
    for line in ("hud page 2", "hud page 0", "pause", "hud page 1"):
        await v.after(v.region.speak, hud.thing, -7655002, f"do|{line}", seconds=4)
        for label in hud.labels():
            # A viewer shows the colour of text as if it were in linear light.
            seen = tuple(round(255 * share**2.2) for share in label.prim.text_colour)
            assert contrast(seen, (40, 42, 66)) >= 4.5 and "…" not in label.text, label.text


@one_flavour
async def test_view_holds_the_camera_over_the_board_until_the_next_click(venue):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    hud = await Hud.worn(ann)
    await hud.press("View")
    eye = v.thing.in_region([share * v.table.venue.settings.side for share in sight.EYE])
    assert (ann.camera[0], "Menu" in hud.lines) == (pytest.approx(eye, abs=0.1), False)
    await hud.press("View")
    assert (ann.camera, "Menu" in hud.lines) == (None, True)


@one_flavour
async def test_the_dialog_of_a_closed_question_gives_way_to_a_notice(venue):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    await Hud.worn(bob)
    await v.say(bob, "PAUSE")
    await v.say(bob, "/resume")
    assert "Yes" in bob.dialog.buttons
    await v.say(v.owner, "/gr skip")
    assert bob.dialog.text == "That question has closed."
    lines = len(told(bob))
    await v.click(bob, "OK")
    assert (bob.dialog, len(told(bob))) == (None, lines)


@one_flavour
async def test_no_question_stays_on_any_screen_after_the_game(venue):
    v = await venue()
    ann, bob, _ = await v.stage(dice=[3, 2], **SLOW)
    await v.click(ann, "Roll")
    await v.say(bob, "/roll")
    assert "Roll" in bob.dialog.buttons
    await v.say(v.owner, "/gr end")
    assert (ann.dialog, bob.dialog.text) == (None, "That question has closed.")


async def test_twenty_long_names_fit_and_no_line_covers_another(venue):
    v = await venue(runners=["ann"])
    names = [f"{'Wamu' if n % 2 else 'さくら'} with a very long name {n}" for n in range(19)]
    ann, *_ = await v.stage(["Ann", *names], **SLOW)
    hud = await Hud.worn(ann)
    for page in ("Map", "Gamerunner"):
        await hud.press(page)
        boxes = [label.box for label in hud.labels()]
        assert all(any(line.startswith(f"[{n}] ") for line in hud.lines) for n in range(2, 21))
        assert not any(windows.covering(box) or windows.overlap(box, STAND) for box in boxes)
        for index, (left, top, right, bottom) in enumerate(boxes):
            assert not [
                other
                for other in boxes[:index]
                if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]
            ]


async def test_a_wearer_gets_a_chime_and_a_countdown_and_no_dialog_to_roll(venue):
    v = await venue(inventory={"snl-turn": "sound"})
    ann, bob, _ = await v.stage(dice=[3, 4], **SLOW)
    hud = await Hud.worn(bob)
    bob.position, dialogs = FAR, len(bob.dialogs)
    await v.region.run(4)
    assert (bob.sounds, v.player("Bob")["away"]) == ([], False)
    marks = [prim.position for prim in hud.thing.prims]
    await v.click(ann, "Roll")
    assert len(bob.sounds) == 1
    assert {"Bob to roll", "You: at the start, 4 hearts", "▶ [2] Bob · 0, 4 hearts"} <= set(
        hud.lines
    )
    assert [prim.position for prim in hud.thing.prims] != marks
    (left,) = (int(line) for line in hud.lines if line.isdigit())
    await v.region.run(5)
    assert 115 < left <= 120
    assert str(left - 5) in hud.lines
    await hud.press("Roll")
    assert (v.player("Bob")["space"], len(bob.dialogs), len(bob.sounds)) == (4, dialogs, 1)
    assert v.public[-1] in told(bob)


@one_flavour
async def test_a_silent_wearer_gets_the_dialog_after_all_and_a_muted_venue_no_chime(venue):
    v = await venue(inventory={"snl-turn": "sound"}, sounds=False)
    ann, bob, _ = await v.stage(dice=[3], **SLOW)
    await Hud.worn(bob)
    await v.click(ann, "Roll")
    await v.region.run(115)
    assert ("Roll" in bob.dialog.buttons, bob.sounds) == (True, [])


@one_flavour
async def test_taking_it_off_brings_the_dialog_back(venue):
    v = await venue()
    ann, bob, _ = await v.stage(dice=[3], **SLOW)
    hud = await Hud.worn(bob)
    await v.click(ann, "Roll")
    assert bob.dialog is None
    await v.after(hud.thing.take, seconds=5)
    assert "Roll" in bob.dialog.buttons


async def test_from_afar_it_asks_for_the_dialog_stops_a_pose_and_passes_on_a_pause(venue):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    hud = await Hud.worn(bob)
    bob.position = FAR
    await v.say(bob, "/yes")
    assert any("did not count" in line for line in told(bob))
    await hud.press("Answer", "Yes")
    assert v.player("Bob")["posed"]
    await v.say(bob, "my secret")
    await v.say(bob, "(( ＰＡＵＳＥ ))")
    assert v.table.paused
    await hud.press("Stop posing")
    assert not v.player("Bob")["posed"]
    assert not any("secret" in line for line in spoken_by(hud))


@one_flavour
async def test_it_is_told_no_secret_and_casts_no_vote(venue):
    v = await venue()
    ann, *_ = await v.stage(game="levelup")
    hud = await Hud.worn(ann)
    await v.say(ann, "/5 where")
    drawn = " ".join(said.text for said in v.region.chat if said.channel == -7655003)
    characters = v.table.match.setup.characters
    assert any(name in told(ann)[-1] for name in characters)
    assert not any(name in drawn for name in characters)
    await v.after(v.region.speak, hud.thing, -7655002, "do|no")
    assert any("did not count" in line for line in told(ann))


@one_flavour
async def test_folded_it_keeps_only_what_is_needed_now(venue):
    v = await venue()
    ann, *_ = await v.stage(dice=[3], **SLOW)
    hud = await Hud.worn(ann)
    await hud.press("▼")
    assert [line for line in hud.lines if not line.isdigit()] == ["▲", "PAUSE", "Roll", "View"]
    await hud.press("Roll")
    assert [line for line in hud.lines if not line.isdigit()] == ["▲", "PAUSE", "View"]
    await hud.press("▲")
    assert "Bob to roll" in hud.lines


@one_flavour
async def test_out_of_touch_it_says_so_and_shows_nothing_stale(venue):
    v = await venue()
    await v.stage(**SLOW)
    hud = await Hud.worn(v.owner)
    v.region.network.down = True
    await v.region.run(60)
    assert hud.lines[2:] == ["Out of touch with the bridge.", "The game is on hold."]
    v.region.network.down = False
    await v.region.run(70)
    assert "Ann to roll" in hud.lines
    await v.after(v.thing.take, seconds=8)
    assert hud.lines[2:] == ["Looking for a board.", "None has answered yet."]


@one_flavour
async def test_it_follows_a_bridge_that_has_restarted(venue):
    v = await venue()
    hud = await Hud.worn(v.owner)
    v.rig.server.bridge.switchboard.tables.drop(v.rig.board(v.thing))
    await v.say(v.region.add_avatar("Dee"), "/join")
    await v.region.run(4)
    assert "Dee" in hud.lines


@one_flavour
async def test_twenty_two_put_on_at_once_all_show_the_game(venue):
    v = await venue(runners=[f"r{n}" for n in range(20)])
    ann, *_ = await v.stage(dice=[3], **SLOW)
    wearers = [v.region.add_avatar(f"R{n}") for n in range(22)]
    for wearer in wearers:
        wearer.name = "さくら" * 7  # Long reports fill the board's queue.
    huds = [Hud.put_on(wearer) for wearer in wearers]
    await v.region.run(30)
    await v.click(ann, "Roll")
    assert {*v.rig.board(v.thing)._differ.huds_drawn()} == {wearer.key for wearer in wearers}
    for number, hud in enumerate(huds):
        assert "Bob to roll" in hud.lines
        assert ("Undo" in hud.lines) is (number < 20)


async def test_it_is_rezzed_only_at_a_click_and_says_where_its_request_goes(venue):
    v = await venue()
    await stock(v)
    (ann,) = await v.rig.seat(v.thing, "Ann")
    await v.region.run(3)
    assert huds_in(v) == []
    await v.after(ann.click, "Get the HUD", seconds=8)
    (thing,) = huds_in(v)
    assert (thing.owner, thing.attached, "envelope" in told(ann)[-1]) == (ann, True, True)
    assert "You are in for the next game." in Hud(v.region, thing).lines
    await v.say(ann, "/hud")
    assert told(ann)[-1] == "You are wearing the HUD already."


@pytest.mark.parametrize("answer", [False, None])
@one_flavour
async def test_one_that_is_refused_or_ignored_goes_away_and_only_the_ignored_is_offered_again(
    venue, answer
):
    v = await venue()
    await stock(v)
    ann = v.region.add_avatar("Ann")
    ann.grants = answer
    for _ in range(3):
        await v.say(ann, "/hud")
    assert len(huds_in(v)) == (answer is None)
    await v.region.run(35)
    assert (huds_in(v), ann.gifts, bool(ann.dialog)) == ([], [], answer is None)
    ann.grants = True
    await (v.click(ann, "Get the HUD") if ann.dialog else v.say(ann, "/hud"))
    assert [hud.owner for hud in huds_in(v)] == [ann]


async def test_six_who_ask_at_once_get_theirs_in_turn_and_take_64_prims_at_most(venue):
    v = await venue()
    await stock(v)
    people = await v.rig.seat(v.thing, "Ann", "Bob", "Cyd", "Dee", "Eve", "Fay")
    await v.region.run(4)
    people[0].grants, people[1].grants = None, False
    for avatar in people:
        avatar.click("Get the HUD")
    most = 0
    for _ in range(250):
        await v.region.run(0.2)
        most = max(most, sum(len(hud.prims) for hud in huds_in(v) if not hud.attached))
    assert (most, {hud.owner for hud in huds_in(v)}) == (64, {*people[2:]})
    assert "after someone else's" in told(people[-1])[-1]


@one_flavour
async def test_it_is_given_where_the_land_refuses_rezzing(venue):
    v = await venue()
    await v.say(v.owner, "/hud")
    assert told(v.owner)[-1].startswith("This board has no HUD")
    await stock(v)
    v.region.allows_rezzing = False
    (ann,) = await v.rig.seat(v.thing, "Ann")
    await v.region.run(3)
    await v.after(ann.click, "Get the HUD", seconds=15)
    assert ann.gifts == ["SNL HUD"]


@one_flavour
async def test_the_scripts_have_room_for_the_fullest_table(venue):
    """The simulated region refuses a script that passes its memory budget."""
    v = await venue()
    await stock(v)
    v.region.allows_rezzing = False
    pests = [v.region.add_avatar(f"Pest {n}") for n in range(40)]
    for pest in pests:
        v.table.members.set_banned(Person(pest.key, pest.name), True, 0)
    players = await v.stage([f"さくら{n}" * 5 for n in range(20)], **SLOW)
    for number in range(20):
        guest = v.region.add_avatar("𝓢𝓽𝓮𝓵𝓵𝓪" * 5 + str(number))
        players.append(guest)
        guest.say("/join")
        await v.after(guest.say, "/me " + "あ" * 330, seconds=0.4)
    for player in players:
        Hud.put_on(player)
    await v.region.run(45)
    for player in players:
        player.position = FAR
    await v.region.run(6)
    await v.say(pests[0], "/pause")
    assert (len(v.table.party), v.table.paused) == (30, False)
    assert len(v.rig.board(v.thing)._differ.huds_drawn()) == 40
