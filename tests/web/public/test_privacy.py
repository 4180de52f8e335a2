import re
from dataclasses import replace

import pytest

from board_art import Name
from bridge.games.levelup.rules.cards import HIDDEN
from bridge.sim.plain import Visitor
from bridge.tables.records import dump
from bridge.web.public import live
from tests.web.public.club import HOSTILE, NAMES, next_event, opened


def routes(club):
    live = ["", "?prim", "/state.json", "/board.png", "/board.webp"]
    stored = ["", "/move.json?move=0", "/board.png", "/board.webp?move=0"]
    if not club.table.running:
        live += ["/winner.png"]
        stored += ["/winner.png", "/recap.gif", "/proof.json"]
        stored += ["/scenario.toml"] if club.table.game.key == "levelup" else []
    return [*(club.t + end for end in live), *(club.g + end for end in stored), club.v]


async def everything(club, drawn):
    """All the public text, and the description of every picture that is drawn for it."""
    drawn.clear()
    bodies = [(await club.get(path)).body.decode(errors="ignore") for path in routes(club)]
    return "\n".join(bodies) + repr(drawn)


async def test_no_key_seed_pauser_or_unnamed_player_is_shown(game, drawn):
    async with opened(game=game) as club:
        await club.join("Annabel", "Bobbie")
        await club.join("Cydney", unnamed=True)
        await club.start()
        await club.play(20)
        bystander = Visitor.named("Passerby")
        await club.say(bystander, "pause")
        state, public = await club.state(), await everything(club, drawn)
        assert (state["status"], state["headline"]) == ("paused", "Paused")
        assert state["question"]["seconds_left"] is None
        assert "Annabel" in public and "Player 3" in public
        secrets = ["Cydney", "Passerby", "Gamerunner", club.board.secret]
        secrets += [who.key for who in (*club.people, bystander, club.owner)]
        secrets += [club.table.next.seed]
        seed = club.table.match.record.seed
        assert [s for s in (*secrets, seed) if s.lower() in public.lower()] == []
        for name in ("proof.json", "scenario.toml", "recap.gif"):
            await club.get(f"{club.g}/{name}", 403)

        await club.say(bystander, "resume")
        await club.play()
        public = await everything(club, drawn)
        assert [s for s in secrets if s.lower() in public.lower()] == []
        assert seed in await club.text(club.g)


async def test_what_one_player_is_told_changes_nothing_in_public(drawn):
    async with opened(game="levelup") as club:
        await club.join(*NAMES)
        await club.start()
        await club.play(25)
        public = await everything(club, drawn)
        told = {text for to, text in club.board.chat if to and "Line Up" in text}
        assert told and not [text for text in told if text in public]

        # Deal other secrets, and the public can tell no difference.
        play, before = club.table.match, await club.state()
        players = play.state.players
        players[0].lineup, players[1].lineup = players[1].lineup, players[0].lineup
        players[0].hand = ["bob_omb"]
        play.state.blocks = {at: [HIDDEN] * len(pile) for at, pile in play.state.blocks.items()}
        play.log[-1] = play.log[-1]._replace(state=dump(play.state))
        club.table.take_venue(replace(club.table.venue, revision=club.table.venue.revision + 1))
        assert await club.state() == before


async def test_a_forgotten_name_vanishes_from_pages_pictures_and_streams(drawn):
    async with opened() as club:
        await club.join(*NAMES)
        await club.start()
        await club.play()
        winner = club.table.match.person(club.table.match.winners[0])
        assert winner.name in await everything(club, drawn)
        pictures = [path for path in routes(club) if re.search(r"\.(png|webp|gif)", path)]
        old = {path: await club.get(path) for path in pictures}
        stream = await club.open(f"{club.t}/events")
        assert winner.name in str(await next_event(stream))

        await club.bridge.switchboard.forget(club.venue, winner.avatar)
        assert winner.name not in await everything(club, drawn)
        assert winner.name not in str(await next_event(stream))
        for path, reply in old.items():
            new = await club.get(path, **{"If-None-Match": reply.headers["ETag"]})
            assert new.body != reply.body


async def test_going_unnamed_in_mid_game_takes_effect_at_once(game, drawn):
    async with opened(game=game) as club:
        await club.join(*NAMES)
        await club.start()
        assert "Annabel" in await everything(club, drawn)
        await club.say(club.people[0], "unnamed")
        assert "Annabel" not in await everything(club, drawn)


@pytest.mark.parametrize("chosen", [False, True])
async def test_an_adult_theme_is_public_only_if_the_host_chooses(chosen, drawn):
    async with opened(rating="ADULT", theme="classic", theme_in_public=chosen) as club:
        await club.join(*NAMES)
        await club.start()
        assert club.table.match.record.theme == "classic"
        await club.play(30)
        assert (
            bool(re.search("strip:|cloth|garment(?!s=False)", await everything(club, drawn), re.I))
            is chosen
        )


async def test_pages_off_closes_every_route_and_stream(monkeypatch, drawn):
    monkeypatch.setattr(live, "TICK_SECONDS", 0.05)
    async with opened(game="levelup") as club:
        await club.join(*NAMES)
        await club.start()
        await club.play()
        ((serial,), *_) = await club.bridge.db.fetch("SELECT MAX(serial) FROM seats")
        paths = [
            *routes(club),
            f"{club.g}/sheet.png",
            f"/card/{serial}",
            f"/card/{serial}/card.png",
        ]
        for path in paths:
            await club.get(path)
        stream = await club.open(f"{club.t}/events")
        await next_event(stream)
        await club.change(pages=False)
        for path in (*paths, f"{club.t}/events"):
            await club.get(path, 404)
        assert await next_event(stream) == ("gone", {})
        assert await next_event(stream) is None


async def test_hostile_names_stay_text(game):
    async with opened(game=game) as club:
        await club.join(*HOSTILE)
        club.name = "</title><script>venue</script>"
        await club.change()
        pages = [await club.text(club.t)]
        await club.start()
        await club.play()
        ((serial,),) = await club.bridge.db.fetch("SELECT MAX(serial) FROM seats")
        pages += [await club.text(path) for path in (club.t, club.g, club.v, f"/card/{serial}")]
        pages += [await club.text('/card?serial="><script>', 404)]
        pages += [(await next_event(await club.open(f"{club.t}/events")))[1]["html"]]
        for page in pages:
            assert "&lt;script&gt;" in page
            assert "<script>" not in page and "<img src=x" not in page
        bbcode, markdown, _ = re.findall("<textarea.*?>(.*?)</textarea>", pages[2], re.S)
        assert "[url=x]" not in bbcode and "@everyone" not in bbcode + markdown


async def test_names_reach_the_picture_as_written_and_no_username_is_published(drawn):
    async with opened() as club:
        await club.join("علی\u200cرضا", "✿ 사쿠라 ✿", "Kit", "KIT")
        await club.start()
        await club.get(f"{club.t}/board.png")
        assert {token.name for token in drawn[0].subject.tokens} == {
            Name(name) for name in ("علی\u200cرضا", "✿ 사쿠라 ✿", "Kit (3)", "KIT (4)")
        }
        assert "(kit)" not in await everything(club, drawn)
