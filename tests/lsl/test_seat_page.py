"""A seat's page and the real scripts."""

import pytest

from tests.web.play.tabs import Tab


@pytest.fixture
async def page():
    tab = Tab()
    async with tab.web:
        yield tab


async def test_a_link_comes_only_in_a_dialog(venue):
    club = await venue()
    ann, _, _ = await club.stage()
    await club.say(ann, "/menu")
    await club.click(ann, "My seat page")
    await club.say(club.owner, "/gr console")
    links = [*ann.urls, *club.owner.urls]
    assert [link.split("/")[5] for link in links] == ["seat", "console"]
    said = " ".join(line.text for line in club.region.chat)
    assert not [link for link in links if link.rpartition("/")[2] in said]


async def test_a_pause_and_a_stop_reach_the_furniture_in_3_s_with_no_clock_running(venue, page):
    club = await venue()
    _, bob, _ = await club.stage(
        [{"name": "Ann", "space": 20}, {"name": "Bob", "space": 70}, "Cyd"],
        dice=[9],
        board={"pull": [29]},
        script=["Ann: /roll2", "Ann: /pick Bob", "Bob: /accept"],
    )
    await club.say(bob, "/seat")
    await page.open(bob.urls[-1])
    await club.say(club.owner, "/me PAUSE")
    await club.region.run(45)
    assert club.table.deadline is None and page.state["posing"]

    await page.do("stop")
    await club.region.run(3)
    assert club.signals[-1].startswith("end|") and bob.key in club.signals[-1]

    await club.say(club.owner, "/me RESUME")
    assert club.signals[-1] == "resume"
    await page.do("pause")
    await club.region.run(3)
    assert (club.signals[-1], "PAUSED by Bob" in club.public[-1]) == ("pause", True)
