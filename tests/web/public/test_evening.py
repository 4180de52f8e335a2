"""The evening's card on the web, in a post and on the host's page."""

import math

from bridge.store import posts
from bridge.tables.history import History
from bridge.web.public.painter import Painter
from bridge.web.public.posting import compose
from tests.web.host.hosting import Host
from tests.web.public.club import NAMES, opened


async def test_the_card_opens_is_posted_and_goes_with_its_win(drawn):
    async with opened() as club:
        await club.join(*NAMES[:2])
        await club.join(NAMES[2], unnamed=True)
        await club.start()
        path, painter = f"{club.g}/evening.png", Painter()
        await club.get(path, 404)
        await club.play()
        await club.say(club.people[0], "standings")
        assert club.board.chat[-1][1].endswith(path)
        await club.get(path)
        card = drawn[-1].subject
        assert {placing.name.display for placing in card.placings} == {*NAMES[:2], "Guest 1"}

        events = [e for move in await moves_of(club) for e in move.events if e.kind == "moved"]
        slides = [e.facts["start"] - e.facts["end"] for e in events if e.facts["by"] == "slide"]
        reasons = {award.title: award.reason for award in card.awards}
        assert reasons["Longest slide"] == f"{max(slides)} spaces in one go"
        climbers = [e.seat for e in events if e.facts["by"] == "ladder"]
        assert reasons["Top climber"].split()[0] == str(max(map(climbers.count, climbers)))

        post = await compose(club.bridge, painter, club.table.match.id, posts.EVENING)
        assert [picture.filename for picture in post.pictures] == ["evening.png"]
        assert NAMES[0] in post.text and NAMES[2] not in repr(post)
        await club.say(club.owner, "gr undo")
        await club.get(path, 404)
        assert await compose(club.bridge, painter, club.table.match.id, posts.EVENING) is None
        await painter.close()


async def moves_of(club):
    history = await History.read(club.bridge.db, club.table.match.id)
    return [history.move(number) for number in range(len(history.rows))]


async def test_the_host_and_the_gamerunner_post_it_and_the_host_opens_it_with_pages_off(drawn):
    async with opened(pages=False) as club:
        await club.join(*NAMES)
        await club.start()
        await club.play()
        db, host = club.bridge.db, Host(club.server, club.venue)
        await club.get(f"{club.g}/evening.png", 404)
        async with host.session:
            await host.log_in()
            opening = f"/host/posting/evening.png?board={club.board.table}"
            assert opening in (await host.get("/host/posting")).text
            assert (await host.get(opening)).response.content_type == "image/png"
            for by_host in True, False:
                site = await posts.add_site(db, club.venue, "discord", "A", "{}", automatic=False)
                assert await posts.claim(db, site, 0, math.inf)  # So that nothing is sent.
                await club.change()
                if by_host:
                    await host.post("/host/posting", "evening", board=club.board.table)
                else:
                    await club.say(club.owner, "gr evening post")
                [post] = await posts.recent_posts(db, club.venue)
                assert (post.game, post.move) == (club.table.match.id, posts.EVENING)
                assert "<bdi>The evening's standings" in (await host.get("/host/posting")).text
                await posts.remove_site(db, club.venue, site)
