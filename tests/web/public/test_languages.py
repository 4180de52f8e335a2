"""With a made-up language in which every Latin letter is "ж", any English that is left shows."""

import json
import re
from html.parser import HTMLParser

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from board_art.words import ENGLISH
from bridge.games.registry import GAMES
from bridge.kit import contents
from bridge.tables.settings import Settings
from bridge.text import po
from bridge.text.pictures import picture_words
from bridge.text.wording import best_language, languages, wording
from bridge.web.public.painter import Painter
from bridge.web.public.posting import compose
from tests.web.public.club import next_event, opened

MADE_UP = "kk"
"""A real code, so that dates and lists have a form, in Cyrillic too."""
READER = {"Accept-Language": MADE_UP, "Accept": "text/html"}
CAST = Settings().setup(GAMES["levelup"], {})
VENUES_OWN = sorted([*CAST.characters, *CAST.card_names.values()], key=len, reverse=True)
NOT_TRANSLATED = re.compile(
    r"Mario SNL|Level Up!|Markdown|HTML|snl-bridge \w+|\w+\.(json|toml)|[0-9a-f]{32,}|https?://\S+"
    r"|\w{4}-\w{4}-\w{4}|games\.example\.com/card|" + "|".join(map(re.escape, VENUES_OWN))
)


def garbled(text):
    return re.sub(r"(\{\w*\})|[A-Za-z]", lambda found: found[1] or "ж", text)


@pytest.fixture(scope="module", autouse=True)
def made_up(tmp_path_factory):
    folder, catalog = tmp_path_factory.mktemp("languages"), Catalog(MADE_UP)
    for key, (forms, _) in po.english().items():
        texts = tuple(map(garbled, forms))
        catalog.add(*((forms, texts) if len(forms) > 1 else (forms[0], texts[0])), context=key)
    (folder / MADE_UP).mkdir()
    with (folder / MADE_UP / "all.po").open("wb") as file:
        write_po(file, catalog)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(po.OWN_FOLDER, str(folder))
        languages.cache_clear(), best_language.cache_clear()
        yield
    languages.cache_clear(), best_language.cache_clear()


class Words(HTMLParser):
    """All that a person may read or hear of a page, but for the snippets."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(re.sub("(?s)<textarea.*?</textarea>", "", page))

    def handle_data(self, data):
        self.found.append(data)

    def handle_starttag(self, tag, attrs):
        unread = ("data-path", "data-copy", "data-numbers")
        for name, value in attrs:
            if name in ("alt", "aria-label") or (name.startswith("data-") and name not in unread):
                self.found.append(value)
        if dict(attrs).get("property") in ("og:title", "og:description", "og:image:alt"):
            self.found.append(dict(attrs)["content"])


def english_in(*texts):
    return set(re.findall("[A-Za-z]+", NOT_TRANSLATED.sub("", " ".join(texts))))


async def seat(club):
    club.name = "Клуб"
    await club.change()
    await club.join("Аня", "Боря")
    await club.join("Вика", unnamed=True)


async def test_no_english_is_left_on_any_page(game):
    async def read(*paths, status=200):
        for path in paths:
            reply = await club.get(path, status, **READER)
            assert reply.headers["Content-Language"] == MADE_UP
            assert reply.headers["Vary"] == "Accept-Language"
            assert f'<html lang="{MADE_UP}">' in reply.body.decode()
            assert english_in(*Words(reply.body.decode()).found) == set(), path

    async with opened(game=game) as club:
        await seat(club)
        await read("/", "/pair/x", "/card", club.t, f"{club.t}?prim", club.v, f"{club.v}?find=я")
        await read("/card/2", "/x", f"/t/{'0' * 24}", status=404)
        await club.start()
        await club.play(3)
        await read(club.t, club.g)
        await read(f"{club.g}/proof.json", status=403)
        step = json.loads(await club.text(f"{club.g}/move.json?move=1", **READER))
        assert not english_in(step["headline"], *Words(step["html"] + step["legend_html"]).found)
        await club.say(club.owner, "pause")
        await read(club.t)
        await club.say(club.owner, "resume")
        await club.play()
        ((serial,),) = await club.bridge.db.fetch("SELECT MAX(serial) FROM seats")
        await read(club.t, club.g, club.v, f"/card/{serial}")


async def test_pictures_and_posts_are_in_the_venues_language_whoever_asks(game, drawn):
    english = {"Accept-Language": "en"}
    async with opened(game=game, address="https://games.example.com") as club:
        await seat(club)
        await club.start()
        await club.play()
        paths = [f"{club.t}/board.png", f"{club.g}/board.webp", f"{club.g}/winner.png"]
        tags = [(await club.get(path, **READER)).headers["ETag"] for path in paths]
        assert {order.subject.words for order in drawn} == {ENGLISH}
        for path, tag in zip(paths, tags, strict=True):
            await club.get(path, 304, **english, **{"If-None-Match": tag})

        drawn.clear()
        await club.change(language=MADE_UP)
        for path, tag in zip(paths, tags, strict=True):
            await club.get(path, 200, **english, **{"If-None-Match": tag})
        painter, match = Painter(), club.table.match
        post = await compose(club.bridge, painter, match.id, match.winning_move.number)
        await painter.close()
        assert {order.subject.words for order in drawn} == {picture_words(wording(MADE_UP))}
        alts = [picture.alt for picture in post.pictures]
        assert not english_in(post.title, post.text, post.link_words, *alts)


async def test_each_viewers_stream_is_in_their_own_language():
    async with opened() as club:
        streams = [await club.open(f"{club.t}/events", **headers) for headers in ({}, READER)]
        for _ in range(2):
            own, other = [(await next_event(stream))[1] for stream in streams]
            assert own["headline"] == "Touch the board to join"
            assert other["headline"] == garbled(own["headline"])
            assert "How to play" in own["html"] and not english_in(*Words(other["html"]).found)
            assert own["picture"]["url"] == other["picture"]["url"]
            await club.join("Аня" + "я" * len(club.people))


async def test_the_browsers_best_wish_is_met_and_else_the_venues_language_is_used():
    async with opened(language=MADE_UP) as club:
        for wishes, expected in {
            "en-US,en;q=0.9": "en",
            "xx, kk;q=0.3, EN; q=0.5": "en",
            "KK-kz,en": MADE_UP,
            "en;q=0": MADE_UP,
            "*": MADE_UP,
            "en;q=much,,;q=,../en": MADE_UP,
        }.items():
            reply = await club.get(club.v, **{"Accept-Language": wishes})
            assert reply.headers["Content-Language"] == expected, wishes
        assert (await club.state())["language"] == MADE_UP


def test_the_catalogues_english_is_board_arts_own_and_the_kit_is_in_the_venues_language():
    assert picture_words(wording()) == ENGLISH
    starts = {s.words.start for s in contents.backdrops(Settings(language=MADE_UP)).values()}
    assert starts == {garbled("START")}
