"""A venue plays with a die of its own, beside a referee prim."""

from urllib.parse import unquote

from tests.lsl.hud import Hud
from tests.lsl.venue import told

# It rolls for whoever types /roll1 or /roll2, or says whatever its owner gives it on channel 9.
DIE = """
default
{
    state_entry() { llListen(0, "", NULL_KEY, ""); llListen(9, "", llGetOwner(), ""); }
    listen(integer channel, string name, key id, string text)
    {
        if (channel == 9) llSay(0, text);
        else if (text == "/roll1") llSay(0, llGetDisplayName(id) + " rolls 1d6: 4");
        else if (text == "/roll2") llSay(0, llGetDisplayName(id) + " rolls 1d12: 6");
    }
}
"""
SLOW = {
    "options": {"snl": {"turn_seconds": 120}},
    "files": {"snl": {"board": "ladders = { 6 = 30 }"}},
}


def sent(v):
    return unquote("".join(exchange.body for exchange in v.region.network.log))


def spaces(v):
    match = v.table.match
    return [match.state.players[seat].space for seat in match.order]


async def evening(venue, *names):
    """Returns the venue, whose die has been learned, and the two players in turn order."""
    v = await venue(prims=1, **SLOW)
    v.region.rez(v.owner, {"die": DIE}, name="Old die")
    avatars = {a.key: a for a in await v.rig.seat(v.thing, *names)}
    await v.say(v.owner, "/gr dice venue")
    await v.say(v.owner, "/roll2")
    assert told(v.owner)[-1].startswith("Roll the venue's die once")
    assert "“Old die” has just rolled" in v.owner.dialog.text
    await v.click(v.owner, "Yes, that die")
    await v.say(v.owner, "/roll2")
    assert "rolls 1d12" not in sent(v)
    await v.say(v.owner, "/gr start")
    players = [avatars[v.table.match.seats[seat].avatar] for seat in v.table.match.order]
    for face, player in enumerate(players, 1):
        await v.after(v.owner.say, f"{player.name} rolls 1d12: {face}", 9)
        await v.click(v.owner, "Count it")
    for player in players:
        await v.say(v.owner, f"/gr move {player.name} 0")
    return v, players


async def test_only_the_awaited_players_roll_of_the_right_die_counts(venue):
    v, (first, second) = await evening(venue, "Ann", "R2 D2")
    assert "Roll" not in first.dialog.buttons
    v.region.rez(first, {"die": DIE.replace("/roll2", "/cheat")}, name="Old die")
    for avatar, line in (
        (second, "/roll2"),
        (first, "/roll"),
        (first, "/roll3"),
        (first, "/cheat"),
        (first, "/roll1"),
    ):
        await v.say(avatar, line)
    await v.touch(first)
    await v.after(v.owner.say, "Welcome to the club", 9)
    assert spaces(v) == [0, 0]
    assert "That was the wrong die, so it did not count. Roll one d12." in told(first)
    # Once for the touch, and once for all that was typed.
    assert sum("The board" in line for line in told(first)) == 2
    assert "Welcome" not in sent(v) and "rolls 1d12" in sent(v)
    await v.say(first, "/roll2")
    await v.say(second, "/roll2")
    assert spaces(v) == [30, 30]
    assert not any("rolls nothing" in line for line in told(second))
    assert "Go to space 30." in told(first)
    assert not any("Not yet" in line for line in told(second))


async def test_what_the_board_cannot_be_sure_of_goes_to_the_gamerunner(venue):
    v, (first, second) = await evening(venue, "Ann", "Bob")
    await v.after(v.owner.say, f"{first.name} rolls 1d12+1: 3", 9)
    assert f"» {first.name} rolls 1d12+1: 3" in v.owner.dialog.text
    await v.say(v.owner, f"/gr roll {first.name} 2")
    assert v.public[-2] == f"✎ Runner enters a roll of 2 for {first.name}."
    twin = v.region.add_avatar(second.name, username="other.one")
    await v.touch(twin)
    await v.say(twin, "/roll2")
    assert spaces(v) == [2, 0]
    await v.click(v.owner, "Count it")
    assert spaces(v) == [2, 30]


async def test_the_die_does_not_count_in_a_pause_and_is_not_heard_once_the_game_is_over(venue):
    v, (first, _) = await evening(venue, "Ann", "Bob")
    await v.say(first, "/pause")
    await v.say(first, "/roll2")
    assert spaces(v) == [0, 0]
    await v.say(v.owner, "/gr end")
    v.region.network.log.clear()
    await v.say(first, "/roll2")
    await v.region.run(35)
    assert "rolls 1d12" not in sent(v)


async def test_a_die_needs_no_known_word_and_one_that_is_worn_is_explained(venue):
    v, _ = await evening(venue, "Ann", "Bob")
    await v.after(v.owner.say, "The die shows 5.", 9)
    await v.click(v.owner, "Count it")
    assert spaces(v) == [5, 0]
    await v.say(v.owner, "/gr end")
    await v.say(v.owner, "/gr die")
    v.owner.wear({"die": DIE.replace("/roll2", "/worn")})
    await v.say(v.owner, "/worn")
    assert any("rolls 1d12: 6" in line.text for line in v.owner.heard)
    await v.region.run(65)
    assert "never listens to a worn die" in told(v.owner)[-1]


async def test_a_wearer_gets_no_empty_dialog_and_a_new_display_name_is_still_read(venue):
    v, (first, second) = await evening(venue, "Ann", "Bob")
    await Hud.worn(second)
    dialogs, second.name = len(second.dialogs), "Zed"
    await v.say(first, "/roll2")
    assert (len(second.dialogs), told(second)[-1][-24:]) == (dialogs, "Use the venue's own die.")
    await v.say(second, "/roll2")
    assert spaces(v) == [30, 30]
