"""A practice table, through HTTP."""

import re

import pytest

from bridge.store.transfer import layout
from bridge.tables.settings import Settings
from bridge.tables.venue import create_venue
from bridge.web.play import practice_link
from bridge.web.play.practice import IDLE_SECONDS
from bridge.web.play.sessions import MAX_PRACTICES_EACH
from bridge.web.server import serving
from tests.web.host.hosting import Host
from tests.web.play.tabs import SetClock

OWN = Settings(
    theme="classic",
    pages=False,
    dice="venue",
    options={"snl": {"turn_seconds": 33, "own_rolls": False, "step_seconds": 0}},
)


@pytest.fixture
async def server():
    async with serving(clock=SetClock()) as running:
        yield running


@pytest.fixture
async def venue(server):
    return await create_venue(server.bridge.db, "The Lounge", 0, OWN)


@pytest.fixture
def practise(server, venue, tab):
    async def open_table(game="snl"):
        host = tab()
        assert (await host.visit(server.url + await practice_link(server.bridge, venue, game)))[
            0
        ] == 200
        await host.look()
        return host

    return open_table


async def until_asked(page):
    while not page.state["asked"]:
        await page.wait()


def invitation(host):
    return re.search(r'id="invite" value="([^"]+)"', host.text)[1]


async def invite(host, friend, name):
    url = invitation(host)
    await friend.visit(url)
    return await friend.visit(url, {"name": name})


async def test_one_click_of_a_host_starts_a_game_and_nobody_else_can(server, venue, tab, game):
    host = Host(server, venue)
    async with host.session:
        assert (await host.post("/host", "practise", game=game)).status == 403
        await host.log_in()
        assert f'name="game" value="{game}"' in (await host.get("/host")).raw
        reply = await host.post("/host", "practise", game=game)
        assert "Tockbot" in reply.text
        way_in = str(reply.response.history[1].url)
        assert (await tab().visit(way_in))[0] == 410
        assert (await tab().visit(way_in.replace(way_in.split("/")[4], "0" * 24)))[0] == 410
        assert "Tockbot" in (await host.get(way_in)).text


async def test_it_has_the_venues_options_and_the_party_theme_and_leaves_nothing(
    server, practise, tab
):
    async def rows():
        tables = layout().keys() - {"tickets"}
        return {name: await server.bridge.db.fetch(f"SELECT * FROM {name}") for name in tables}

    before, host = await rows(), await practise()
    friend = tab()
    await invite(host, friend, "Zoë")
    await host.look()
    assert (host.state["clock"]["seconds"], "hearts" in host.text) == (33, True)
    await friend.do("leave now")
    for line in ("gr token Host", "gr move Host 99", "gr sudden", "gr post", "unnamed"):
        await host.look()
        assert not (await host.do(line))["refusal"], line
    assert "★ Winner" in await host.look()
    await host.do("gr ready")
    assert "★ Winner" not in await host.look()
    assert await rows() == before
    assert (await host.visit(host.url.partition("/seat")[0]))[0] == 404


async def test_the_clock_waits_for_a_first_move_and_for_someone_to_look(server, practise, tab):
    host = await practise()
    await invite(host, tab(), "Zoë")
    await until_asked(host)
    first = host.state["shown"]
    for _ in range(6):
        await host.wait()
    assert (host.state["shown"], host.state["clock"]["runs"]) == (first, False)
    await host.do("gr skip")
    await host.look()
    second = host.state["shown"]
    for _ in range(3):
        server.bridge.clock.time += 100
        await host.look(visible=False)
    assert host.state["shown"] == second != first
    await until_asked(host)
    third = host.state["shown"]
    for _ in range(6):
        await host.wait()
    assert host.state["shown"] > third


async def test_friends_take_seats_by_the_invitation(practise, tab):
    host, friend = await practise("levelup"), tab()
    assert (await invite(host, friend, " \u200b "))[0] == 422
    assert (await invite(host, friend, "<b>Zoë"))[0] == 200
    assert "Your Line Up" in await friend.look()
    assert "/join/" not in friend.text and "gr skip" not in friend.buttons
    assert (await friend.do("gr end"))["refusal"]
    assert "already have a seat here, as <b>Zoë" in (await friend.visit(invitation(host)))[1]
    await invite(host, friend, "Zoey")
    assert re.findall(r"gr correct #(\d)", await host.look()).count("2") == 1
    assert "gr correct #3" not in host.buttons
    await host.do("gr ban <b>Zoë")
    assert await friend.is_dead()
    assert (await invite(host, friend, "Another"))[0] == 422


async def test_the_invitation_and_the_seat_say_what_will_be_played(practise, tab):
    host, friend = await practise(), tab()
    url = invitation(host)
    for line in ("gr end", "gr set quick_start on"):
        assert "begins with no hearts" not in (await friend.visit(url))[1]
        await host.do(line)
    assert "begins with no hearts" in (await friend.visit(url))[1]
    assert "Quick start: everyone begins with no hearts" in await host.look()


async def test_idle_tables_are_cleared_and_a_venue_has_only_a_few(server, practise):
    tables = []
    for _ in range(MAX_PRACTICES_EACH + 1):
        server.bridge.clock.time += 1
        tables.append(await practise())
    oldest, idle, busy = tables[:3]
    assert await oldest.is_dead()
    for _ in range(2):
        server.bridge.clock.time += IDLE_SECONDS * 0.6
        await busy.do("where")
    assert await idle.is_dead()
    assert "half an hour" in (await idle.visit(idle.url))[1]


async def test_it_never_tells_anyone_to_type_or_to_touch(practise, tab, game):
    host = await practise(game)
    await until_asked(host)
    said = (await host.do("help"))["html"] + (await tab().visit(invitation(host)))[1]
    for line in ("pause", "roll", "resume", "afk", "back", "gr poll", "gr end", "gr ready"):
        said += (await host.do(line))["refusal"] + await host.look()
    text = re.sub(r"<label for=\"typed\">.*?</label>|<[^>]*>", " ", said)
    assert "PAUSED by" in text and not re.findall(r"(?i).{20}(?:touch|\s/[a-z]).{20}", text)


@pytest.mark.parametrize("button", ["delete", "logout_all"])
async def test_it_closes_with_its_venue_or_its_hosts_login(server, venue, practise, tab, button):
    page, unopened = await practise(), await practice_link(server.bridge, venue, "snl")
    invited = invitation(page)
    host = Host(server, venue)
    async with host.session:
        await host.log_in()
        assert (await tab().visit(invited))[0] == 200
        await host.post("/host/more", button, sure="The Lounge")
    for url in (page.url, invited, server.url + unopened):
        assert (await page.visit(url))[0] == 410


async def test_each_thing_is_explained_once_to_each_person_and_a_pull_says_why(practise, tab):
    host, friend = await practise(), tab()
    assert "Your token is number 1." in host.text
    tips = []
    while "★ Winner" not in await host.look():
        tips = re.findall("Tip: [^<]*", host.text.partition('id="log"')[2].partition("</ol>")[0])
        assert len(tips) == len(set(tips))
        if "There is nobody to pick. Bots don't dance." in host.text:
            break
        answers = [line for line in host.buttons if line in ("roll", "pass", "no")]
        await (host.answer(answers[0]) if answers else host.wait())
    assert "Bots don't dance." in host.text and any("On a pull" in tip for tip in tips)
    await invite(host, friend, "Zoë")
    assert "Tip: " not in await friend.look()


async def test_its_menus_offer_nothing_that_needs_a_board_or_the_web(practise):
    host = await practise()
    for line in ("gr move Host 99", "gr sudden"):
        await host.do(line)
    menus = [(await host.do(line))["html"] for line in ("menu", "choices", "gr evening")]
    offered = set(re.findall('data-do="([^"]*)"', "".join(menus)))
    assert {"lang", "gr evening say"} <= offered
    assert not offered & {"seat", "watch", "unnamed", "forget", "gr evening post"}
    assert "keeps nothing" in (await host.do("gr evening card"))["refusal"]


async def test_leaving_is_asked_about_first(practise):
    host = await practise()
    assert 'data-do="leave now"' in (await host.do("leave"))["html"]
    await host.look()
    await host.do("leave now")
    assert await host.is_dead()


async def test_the_host_is_named_in_their_own_language(server, venue, tab):
    host = tab()
    host.web.headers["Accept-Language"] = "ja"
    _, page = await host.visit(server.url + await practice_link(server.bridge, venue, "snl"))
    assert "主催者" in page and "Host" not in page


async def test_a_ready_check_is_only_for_company(practise, tab):
    host = await practise()
    await host.do("gr end")
    assert "Ready check" not in await host.look()
    await invite(host, tab(), "Zoë")
    await host.do("gr ready")
    assert "Click Ready when you are" in await host.look()


async def test_alone_there_is_no_clock_and_no_pose_to_stop(practise, tab):
    host, friend = await practise(), tab()
    await invite(host, friend, "Zoë")
    await host.do("gr move Host 2")
    await host.look()
    await host.look()
    assert host.state["clock"]["runs"] and host.state["poses"] and "more" in host.buttons
    await friend.do("leave now")
    await host.look()
    asked = host.state["shown"]
    for _ in range(12):
        await host.wait()
    assert (host.state["shown"], host.state["asked"], host.state["clock"]) == (asked, True, None)
    assert not host.state["poses"] and "more" not in host.buttons


async def test_the_goal_is_shown_until_ones_own_first_move(practise, tab):
    host, friend = await practise(), tab()
    assert 'id="intro"' in host.text and "with no clock" in host.text
    await host.answer("roll")
    await invite(host, friend, "Zoë")
    assert 'id="intro"' not in await host.look()
    assert 'id="intro"' in await friend.look() and "with no clock" not in friend.text


async def test_the_console_keeps_grave_acts_apart_from_everyday_ones(practise):
    acts = (await practise()).text.partition('data-key="acts"')[2].partition("</section>")[0]
    everyday, _, grave = (re.findall('data-do="gr ([^"]*)"', it) for it in acts.split("<details"))
    assert everyday == ["skip", "undo"]
    assert {"ban", "remove", "confirm end", "confirm again"} <= {*grave}


async def test_there_is_a_winners_card_only_while_there_is_a_winner(practise):
    async def card():
        async with host.web.get(f"{host.url}/card.png") as got:
            return got.status, got.content_type

    host = await practise()
    assert (await card())[0] == 404
    for line in ("gr move Host 99", "gr sudden"):
        await host.do(line)
        await host.look()
    assert await card() == (200, "image/png")
    assert "Winner's card for Host" in host.text and "Play again" in host.text
    await host.answer("gr ready")
    assert (await card())[0] == 404


async def test_a_script_is_cached_only_under_its_version(server, tab):
    web = tab().web
    for name, kept in (("story.js", "no-store"), ("play.js?v=1", "max-age")):
        async with web.get(f"{server.url}/static/play/{name}") as got:
            assert kept in got.headers["Cache-Control"]
