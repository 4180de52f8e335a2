"""An animation in a board is offered only once the Game page has been given its kind."""

from bridge.tables.choices import Choices
from tests.web.host.hosting import add_board


async def offered(host):
    choices = Choices()
    choices.follow_host(await host.settings())
    return {pose.name: pose.kind for pose in choices.setup().offered() if pose.animations}


async def test_a_host_gives_dropped_animations_their_kinds_and_takes_them_back(server, host):
    names = ["<b>Hug", "Tango follow", "Tango lead", "twist"]
    await add_board(server.bridge.db, host.venue, 0, animations=names)
    page = await host.get("/host/game")
    assert "<b>Hug" not in page.raw and page.text.count("Rename it in the board") == 1
    form = page.form("save")
    tango, hug, twist = (name for name in form if name.startswith("snl.pose."))
    await host.post("/host/game", "save", form)
    assert (await host.post("/host/game", "save", form | {twist: "dance"})).status == 422
    assert await offered(host) == {}

    await host.post("/host/game", "save", form | {tango: "dance", hug: "adult"})
    await host.post("/host/game", "save", form)  # A tab that was opened earlier undoes nothing.
    pair = {"Tango (lead)": "dance", "Tango (follow)": "dance"}
    assert await offered(host) == pair | {"<b>Hug": "adult"}
    await host.post(
        "/host/game", "save", (await host.get("/host/game")).form("save") | {hug: "none"}
    )
    assert await offered(host) == pair
