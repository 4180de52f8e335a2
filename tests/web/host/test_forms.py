"""A page that was opened earlier undoes nothing that was saved since."""

import pytest

from bridge.web.host.fields import GROUPS

EDITOR = "/host/game/snl/board"
OWN = 'name = "Moon Walk"\nstar = [5]\n'
SAVES = [("/host/more", "save"), ("/host/game", "save"), ("/host/people", "runners")]


@pytest.mark.parametrize(("path", "do"), SAVES)
async def test_every_setting_on_a_page_says_what_it_showed(host, path, do):
    form = (await host.get(path)).form(do)
    fields = {name for name in form if not name.startswith("was.")} - {"csrf", "night", "new_night"}
    assert fields == {name.removeprefix("was.") for name in form if name.startswith("was.")}
    assert path != "/host/more" or {f.name for group in GROUPS.values() for f in group} < fields


async def test_stale_pages_put_nothing_back(host):
    stale = {save: (await host.get(save[0])).form(save[1]) for save in SAVES}
    await host.post("/host/more", "save", name="Moon Bar", side="10", pages="off")
    await host.post("/host/game", "save", {"theme": "classic", "snl.turn_seconds": "15"})
    await host.post(EDITOR, "save", text=OWN)
    await host.post("/host/people", "runners", runners="ann\nbo")
    before = await host.settings()
    stale[SAVES[0]]["channel"] = "7"
    replies = [await host.post(*save, form) for save, form in stale.items()]
    after = await host.settings()
    assert after == before.model_copy(update={"channel": 7, "edition": after.edition})
    assert (await host.row()).name == "Moon Bar"
    assert "“Board” since you opened the page is kept" in replies[1].text


async def test_a_field_that_both_changed_is_saved_only_at_the_second_press(host):
    mine = (await host.get("/host/more")).form("save") | {"side": "12", "name": "Mine"}
    await host.post("/host/more", "save", name="Theirs", side="10", channel="9")
    # A mistake first: the form that comes back must still know what it began from.
    mistaken = await host.post("/host/more", "save", mine | {"away_beyond": "1"})
    warned = await host.post("/host/more", "save", mistaken.form("save") | {"away_beyond": "60"})
    assert (warned.status, "to “10”" in warned.text, "to “Theirs”" in warned.text) == (
        422,
        True,
        True,
    )
    assert (await host.settings()).side == 10
    await host.post("/host/more", "save", warned.form("save"))
    saved = await host.settings()
    assert ((await host.row()).name, saved.side, saved.channel) == ("Mine", 12, 9)


async def test_a_second_click_is_no_clash(host):
    form = (await host.get("/host/more")).form("save") | {"side": "12"}
    assert [(await host.post("/host/more", "save", form)).status for _ in "12"] == [200, 200]
