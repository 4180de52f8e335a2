"""A dialog stays on screen until a sleeping script gets round to the one that replaces it."""

import pytest

SLOW = 7655005


@pytest.mark.parametrize("same_script", [True, False])
@pytest.mark.parametrize(("tag", "counts"), [(7, True), (8, False)])
async def test_a_click_counts_while_the_same_question_waits_to_be_shown_again(
    venue, same_script, tag, counts
):
    from bridge.sim.language import Key

    here = await venue()
    ann, bob = here.region.add_avatar("Ann"), here.region.add_avatar("Bob")
    first, other, _ = (name for name in here.thing.scripts if "dialog" in name)

    def send(script, avatar, number):
        menu = f"menu|{avatar.key}|60|{number}|Well?|Yes|yes"
        here.thing.post("link_message", 1, SLOW, menu, Key(script))

    await here.after(send, first, ann, 7)
    sleeper = first if same_script else other
    send(sleeper, bob, 7)
    await here.after(send, sleeper, ann, tag, seconds=0.5)
    assert len(ann.dialogs) == 1
    await here.click(ann, "Yes")
    sent = "".join(exchange.body for exchange in here.region.network.log)
    assert (f"|click|{ann.key}|" in sent) == counts
