"""A themed night is loaded between games, agreed to, worn by the board, and ends by itself."""

from contextlib import asynccontextmanager

import pytest

from bridge.games.registry import GAMES
from bridge.inworld.layout import texture_name
from bridge.tables.settings import Night
from bridge.text.wording import languages, wording
from bridge.web.public.stored import Stored
from tests.desk import ANN, BOB, CYD, RUNNER
from tests.rounds.party import open_party

MINE = 'name = "Mine"\nstar = [{}]'
SPOOKY = Night(files={"snl": {"board": MINE.format(5)}}, options={"snl": {"turn_seconds": 40}})
NIGHTS = {
    "Spooky": SPOOKY,
    "Cards Night": Night(game="levelup"),
    "Late": SPOOKY.model_copy(update={"theme": "classic"}),
}
DARK, LIT = "i18|i0|v<0,0,0>", "i18|i0|v<1,1,1>"


@asynccontextmanager
async def adult_party(**settings):
    async with open_party([], nights=NIGHTS, **settings) as party:
        party.board.channel.facts.rating = "ADULT"
        for who in (ANN, BOB):
            await party.do(who, "join classic")
        yield party


async def holding(party, *textures):
    """As if the board had just said so."""
    facts = party.board.channel.facts
    facts.textures, facts.links, facts.prims = list(textures), list(range(2, 33)), 32
    party.board._redraw()
    await party.settle()


def top(party):
    return party.board._differ.frame.backdrop.standing["floor"]


def picture(party, night):
    return texture_name(party.table.venue.settings.night_floors()[night])


async def test_a_night_is_loaded_by_button_and_played_and_ends_with_the_evening():
    async with open_party([ANN, BOB], nights=NIGHTS) as party:
        await party.do(RUNNER, "gr set turn_seconds 99")
        await party.do(RUNNER, "gr")
        await party.press(RUNNER, "Night", "Spooky")
        assert [line for line in party.public if "Spooky" in line] == [
            "★ Tonight is “Spooky”. The next game is Mario SNL."
        ]
        await party.restart()
        await party.do(RUNNER, "gr start")
        setup = party.match.setup
        assert (setup.board.name, setup.options.turn_seconds) == ("Mine", 40)
        await party.do(RUNNER, "gr night usual")
        assert party.table.next.night == "Spooky"
        await party.finish()
        assert (await party.history()).record.night.name == "Spooky"
        await party.wait(4 * 3600 + 300)
        assert party.table.next.setup().board.name == "Classic"
        assert any("No themed night is on" in line for line in party.public)


async def test_a_name_is_typed_in_any_case_and_a_wrong_one_lists_the_right_ones():
    async with open_party([ANN], nights=NIGHTS) as party:
        await party.do(RUNNER, "gr night  cards   NIGHT")
        assert party.table.next.game.key == "levelup"
        await party.do(RUNNER, "gr night Easter")
        assert "Spooky, Cards Night, Late, usual" in party.told(RUNNER)[-1]
        await party.do(ANN, "gr night Spooky")
        assert party.table.next.night == "Cards Night"
        assert (await party.another()).board.table.next.night == ""


@pytest.mark.parametrize("change", [{"nights": {}}, {"edition": 1}])
async def test_a_host_ends_a_night_by_deleting_it_or_by_choosing_again(change):
    async with open_party([ANN], nights=NIGHTS) as party:
        await party.do(RUNNER, "gr night Spooky")
        await party.do(RUNNER, "gr set turn_seconds 99")
        await party.host_saves(**change)
        assert party.table.next.setup() == party.table.venue.settings.setup(party.table.game, {})
        assert "No themed night is on" in party.public[-1]


@pytest.mark.parametrize("then", ["is loaded", "is rewritten", "ends"])
async def test_a_yes_counts_only_for_the_night_that_its_dialog_showed(then):
    async with adult_party(theme="classic") as party:
        if then != "is loaded":
            await party.do(RUNNER, "gr night Late")
            for who in (ANN, BOB):
                assert party.menus[who.key].text.startswith("Late · Mario SNL\n")
                await party.press(who, "Join")
        await party.do(CYD, "join")
        if then == "is rewritten":
            other = Night(theme="classic", files={"snl": {"board": MINE.format(6)}})
            await party.host_saves(nights={"Late": other})
        else:
            await party.do(RUNNER, "gr night usual" if then == "ends" else "gr night Late")
        await party.press(CYD, "Join")
        assert CYD.key not in party.table.party
        await party.do(RUNNER, "gr start")
        assert party.match is None
        for who in (ANN, CYD):
            await party.press(who, "Join")
        await party.do(RUNNER, "gr start")
        assert party.seated == {"Ann", "Cyd"}


async def test_a_latecomer_agrees_to_the_night_that_is_on_though_its_evening_is_over():
    async with adult_party() as party:
        await party.do(RUNNER, "gr night Late")
        for who in (ANN, BOB):
            await party.press(who, "Join")
        await party.do(RUNNER, "gr start")
        await party.do(RUNNER, "gr evening new")
        await party.do(CYD, "join classic")
        assert "Late" in party.menus[CYD.key].text and "Cyd" not in party.seated
        await party.press(CYD, "Join")
        assert "Cyd" in party.seated


async def test_the_board_wears_the_nights_picture_once_the_last_game_is_off_it():
    async with open_party([ANN, BOB], started=True, nights=NIGHTS) as party:
        mine = picture(party, "Spooky")
        await holding(party, "snl-classic", mine)
        await party.finish()
        await party.do(RUNNER, "gr night Spooky")
        assert "snl-classic" in top(party)
        await party.do(RUNNER, "gr start")
        assert mine in top(party) and LIT in top(party)


@pytest.mark.parametrize("held", [[], ["snl-classic"], ["snl-classic", "snl-mine_0000"]])
async def test_without_the_nights_picture_the_top_is_dark_and_people_knew_beforehand(held):
    async with open_party([ANN, BOB]) as party:
        await holding(party, *held)
        operations, perform = [], party._perform
        party.desk._perform = lambda op: (operations.append(op), perform(op))
        await party.host_saves(nights=NIGHTS)
        await party.do(CYD, "join")
        mine = picture(party, "Spooky")
        warned = [op for op in operations if "For your themed nights" in op]
        assert len(warned) == 1 and mine in warned[0] and LIT in top(party)
        await party.do(RUNNER, "gr night Spooky")
        assert f"lacks the picture {mine}, so its top is dark" in party.told(RUNNER)[-1]
        party.board._differ.forget()
        await party.do(RUNNER, "gr start")
        assert DARK in top(party) and "snl-mine" not in top(party)
        assert sum("lacks the picture" in line for line in party.told(RUNNER)) == 1
        await party.do(RUNNER, "gr end")
        await party.do(RUNNER, "gr night usual")
        assert LIT in top(party)


@pytest.mark.parametrize("language", languages())
async def test_the_longest_names_leave_the_terms_whole(language):
    nights = {"夜" * 24: Night(theme="classic", titles={"snl": "題" * 24})}
    async with open_party([], nights=nights, language=language) as party:
        party.board.channel.facts.rating = "ADULT"
        await party.do(RUNNER, f"gr night {'夜' * 24}")
        await party.do(ANN, f"lang {language}")
        await party.do(ANN, "join")
        text = party.menus[ANN.key].text
        assert text.startswith("夜夜") and text.endswith(wording(language)("table.terms_public"))


async def test_another_look_of_the_same_board_is_worn_until_the_right_one_comes():
    async with open_party([ANN], palette="neon") as party:
        await holding(party, "snl-deluxe--neon", "snl-classic")
        assert "|ssnl-classic|" in top(party) and LIT in top(party)
        await holding(party, "snl-classic", "snl-classic--neon-adult", "snl-classic--neon")
        assert "|ssnl-classic--neon|" in top(party)


async def test_a_game_keeps_the_look_and_names_that_it_began_with():
    look = {"palette": "velvet", "titles": {"snl": "Club Climb"}, "neutral": True}
    async with open_party(
        [ANN, BOB], started=True, files={"snl": {"board": "deluxe"}}, **look
    ) as party:
        await party.host_saves(palette="neon", titles={}, neutral=False)
        await party.restart()
        await party.finish()
        stored = await Stored.read(party.switchboard.db, party.match.id)
        scene = stored.moment.scene
        assert (scene.title, stored.card().title) == ("Club Climb", "Club Climb")
        assert (scene.track.palette, dict(scene.track.legend)["koopa"]) == (
            "velvet",
            "Bull: hits the row",
        )
        assert (party.table.title, party.table.next.title) == ("Club Climb", "Mario SNL")


@pytest.mark.parametrize(("theme", "icon"), [("party", "strip"), ("classic", "strip_garment")])
def test_clothing_is_drawn_as_a_garment(theme, icon):
    track = Night(theme=theme).floor(GAMES["snl"]).scene.track
    assert {kind for _, kind in track.marks} & {"strip", "strip_garment"} == {icon}
    assert icon in dict(track.legend)
