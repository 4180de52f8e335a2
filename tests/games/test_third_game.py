"""A game in one file gets the board, the HUD, undo, pages and posting with no other code."""

import pytest

from bridge.web.public.painter import Painter
from bridge.web.public.posting import compose
from tests.games.race import GOAL, RACE
from tests.web.public.club import NAMES, opened


async def test_it_has_undo_pages_and_posts(register):
    register(RACE)
    async with opened(game="race") as club:
        await club.join(*NAMES)
        await club.start()
        await club.play(1)
        assert any(club.table.match.state.spaces.values())
        await club.say(club.owner, "gr undo")
        assert not any(club.table.match.state.spaces.values())
        await club.play()
        leader = (await club.state())["players"][0]
        assert leader["won"] and int(leader["figure"]) >= GOAL
        for page in (club.t, club.g, club.v):
            assert leader["name"] in await club.text(page)
        painter, match = Painter(), club.table.match
        try:
            post = await compose(club.bridge, painter, match.id, match.shown_move.number)
        finally:
            await painter.close()
        assert leader["name"] in post.text
        assert [picture.data[:4] for picture in post.pictures] == [b"\x89PNG"] * 2


async def test_it_may_give_places_as_lists_and_know_its_die_only_while_it_asks(
    register, monkeypatch
):
    rules, pieces = RACE.rules, RACE.show.pieces
    listed = lambda stage: [p._replace(at=list(p.at)) for p in pieces(stage)]  # noqa: E731
    monkeypatch.setattr(RACE.show, "pieces", listed)
    monkeypatch.setattr(rules, "die", lambda *match: {"roll": 6}[rules.question(*match).kind])
    register(RACE)
    async with opened(game="race") as club:
        await club.join(*NAMES)
        await club.start()
        assert club.table.match.die == 6
        await club.play()
        assert club.table.match.winners and club.table.match.die == 0


@pytest.mark.lsl
async def test_it_is_played_on_the_board_and_run_from_the_hud(register):
    from bridge.rehearsal.rig import rehearse
    from bridge.tables.settings import Settings
    from tests.lsl.hud import Hud

    register(RACE)
    async with rehearse(Settings(game="race")) as rig:
        board = await rig.add_board()
        players = await rig.seat(board, "Ann", "Bob")
        (await Hud.worn(rig.owner)).click("Start")
        await rig.wait(lambda: players[0].dialog, "the first question")
        pieces = [prim for prim in board.prims[1:] if prim.alpha]
        was = [prim.position for prim in pieces]
        players[0].click("Roll")
        await rig.wait(lambda: players[1].dialog, "the second question")
        await rig.region.run(3)
        assert [prim.position != at for prim, at in zip(pieces, was, strict=True)] == [False, True]
