"""AVsitter counts a name's characters, so the bridge must not cut it by bytes."""

from urllib.parse import unquote

from tests.lsl.venue import one_flavour


@one_flavour
async def test_furniture_is_told_the_whole_of_the_longest_name(venue):
    v, name = await venue(), "窓辺でゆっくり踊る二人" * 5 + "のワルツ一"
    ann, bob = await v.stage(
        [{"name": "Ann", "space": 20}, "Bob"],
        dice=[9],
        board={"pull": [29]},
        poses=[{"name": name, "kind": "dance"}],
    )
    for avatar, line in ((ann, "/roll"), (ann, f"/pick Bob, {name}"), (bob, "/accept")):
        await v.after(avatar.say, line, seconds=4)
    played = [unquote(text.split("|")[3]) for text in v.signals if text.startswith("play|")]
    assert played == [name, name]
