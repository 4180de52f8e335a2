"""Whatever a host types into a form is saved or refused whole, and what is saved can be shown."""

import io
import json
from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from board_art.logo import read_logo
from bridge.games.game import Faults
from bridge.games.snl.files import BOARD
from bridge.games.snl.files.plan import plan_of, review
from bridge.tables.venue import create_venue
from tests.fuzz.fuzzing import fuzz, no_hang, texts
from tests.fuzz.test_files import damages, marred, numbers, places, try_file
from tests.web.host.hosting import Host

MARKUP = "<fuzz>"
typed = st.one_of(
    texts,
    texts.map(f"{MARKUP}{{}}".format),
    st.sampled_from(["on", "off", "usual", "classic", "Asia/Tokyo", "../UTC", "Asia", "24:00"]),
    st.dates().map(str),
    st.times().map(str),
    texts.map("https://{}".format),
)
SEASON = {"name": "Spring", "first": "2027-01-01", "last": "2027-03-31", "best": "3"}
WEEK = {"at0": "19:30", "at6": "00:00", "map_link": "https://maps.example/a", "results": "on"}
FORMS = {
    "look": ("/host/game", "save", {"snl.title": "A", "levelup.title": "B", "palette": "neon"}),
    "night": ("/host/game", "save", {"new_night": "Gala", "night": "", "snl.title": "A"}),
    "week": ("/host/season", "save", WEEK | {"time_zone": "UTC", "night0": ""}),
    "season": ("/host/season", "add", SEASON),
}


@pytest.mark.parametrize("name", FORMS)
@fuzz(5)
@given(st.lists(st.lists(st.tuples(numbers, typed), max_size=2), min_size=2, max_size=4))
def test_the_look_nights_and_seasons(here, name, posts):
    path, do, sound = FORMS[name]

    async def example():
        venue = await create_venue(here.bridge.db, "V", 0)
        host = Host(SimpleNamespace(url=f"http://127.0.0.1:{here.port}", bridge=here.bridge), venue)
        async with host.session:
            here.bridge.clock.time += 1000
            await host.log_in()
            for number, changes in enumerate([[], *posts]):
                here.bridge.clock.time += 60
                form = sound | {list(sound)[at % len(sound)]: text for at, text in changes}
                before, reply = await host.settings(), await host.post(path, do, form)
                assert reply.status == 200 or (reply.status == 422 and number), reply.text
                assert reply.status == 200 or await host.settings() == before
                assert MARKUP not in reply.raw
            today = (await host.settings()).date_at(here.bridge.clock.now())
            for page in ("", f"/season/{today}", "/nights.ics"):
                reply = await host.get(f"/v/{venue}{page}")
                assert reply.status in (200, 404) if page else reply.status == 200
                assert MARKUP not in reply.raw or page.endswith(".ics")

    here.run(example())


entries = st.one_of(
    texts,
    st.integers(-101, 101).map(str),
    st.sampled_from(["effect1", "deck1", "ladder", "slide", "pull", "star", "name", "pick"]),
    st.none() | st.booleans() | st.just({}),
)


@fuzz(80)
@given(
    st.sampled_from(["masquerade", "deluxe"]),
    st.lists(st.tuples(st.booleans(), numbers, entries), min_size=1, max_size=3),
)
def test_the_editors_plan(board, changes):
    """A plan without faults is a board that can be played, and opened in the editor again."""
    plan = plan_of(BOARD.shipped[board])
    for is_house, number, entry in changes:
        found = list(places([plan["effects"], plan["decks"], plan["box"]] if is_house else plan))
        part, key = found[number % len(found)]
        part[key] = entry
    with no_hang():
        try:
            reviewed = review(json.dumps(plan))
        except Faults:
            return
        assert all(remark.message for remark in (*reviewed.faults, *reviewed.warnings))
        if not reviewed.faults:
            assert not review(json.dumps(plan_of(reviewed.text))).faults
    if not reviewed.faults:
        assert try_file("board", reviewed.text.encode())


@pytest.mark.parametrize(("form", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "CMYK")])
@pytest.mark.filterwarnings("ignore::UserWarning")
@fuzz(25)
@given(damages)
def test_a_damaged_logo(form, mode, changes):
    Image.radial_gradient("L").resize((24, 16)).convert(mode).save(file := io.BytesIO(), form)
    with no_hang(), suppress(ValueError):
        Image.open(io.BytesIO(read_logo(marred(file.getvalue(), changes)))).verify()
