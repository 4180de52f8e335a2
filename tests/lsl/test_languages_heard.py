"""The scripts hear and speak any language that the catalogue has."""

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bridge.text import po
from bridge.text.wording import languages, wording
from tests.lsl.hud import Hud
from tests.lsl.test_hearing import ASKED, SLOW, posing, sent
from tests.lsl.venue import one_flavour, told

KOREAN = {
    "hear.pause": "일시정지, Pausé, two words",
    "hear.yes": "네, 예",
    "hear.bare_yes": "좋아요",
    "hear.stop": "그만",
    "hear.down": "연결이 끊겼습니다.",
    "hud.button.pause": "정지",
    "hud.down": "연결 없음",
}


@pytest.fixture(autouse=True)
def korean(tmp_path, monkeypatch):
    catalog = Catalog("ko")
    for key, text in KOREAN.items():
        catalog.add(wording()(key), text, context=key)
    (tmp_path / "ko").mkdir()
    with (tmp_path / "ko" / "own.po").open("wb") as file:
        write_po(file, catalog)
    monkeypatch.setenv(po.OWN_FOLDER, str(tmp_path))
    languages.cache_clear()
    yield
    languages.cache_clear()


async def test_anyone_pauses_in_any_language(venue):
    v = await venue()
    ann, *_ = await v.stage(**SLOW)
    for line, pauses in (("/me 일시정지!", True), ("PAUSÉ", True), ("two", False)):
        await v.say(ann, line)
        assert v.table.paused is pauses
        await v.say(ann, "/resume")


@one_flavour
async def test_yes_and_stop_are_understood_and_only_a_stop_needs_no_slash(venue):
    v = await venue()
    _, bob, _ = await v.stage(**ASKED)
    await v.say(bob, "좋아요")
    await v.say(bob, "/lang ko")
    await v.say(bob, "네")
    assert "|bare|" not in sent(v)
    await v.say(bob, "좋아요")
    assert "|bare|" in sent(v) and not posing(v)
    await v.say(bob, "/네")
    assert posing(v) == {"Ann", "Bob"}
    await v.say(bob, "그만")
    assert not posing(v)


@one_flavour
async def test_with_the_bridge_gone_each_is_told_in_their_own_language(venue):
    v = await venue()
    ann, bob, _ = await v.stage(**SLOW)
    bob.language = "ko"
    hud = await Hud.worn(bob)
    v.region.network.down = True
    await v.region.run(60)
    assert told(bob)[-1] == KOREAN["hear.down"]
    assert hud.lines[1:] == ["정지", "연결 없음"]
    await v.say(ann, "/roll")
    await v.say(bob, "/roll")
    assert told(bob)[-2:] == [KOREAN["hear.down"]] * 2
    assert "on hold" in told(ann)[-1]


@one_flavour
async def test_the_board_says_in_the_venues_language_that_the_bridge_is_gone(venue):
    v = await venue()
    await v.stage(**SLOW)
    await v.host_saves(language="ko")
    await v.region.run(5)
    v.region.network.down = True
    await v.region.run(60)
    assert v.title == v.public[-1] == KOREAN["hear.down"]
