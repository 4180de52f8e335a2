"""Whatever a browser sends to a private or a public page gets an answer, and is never markup."""

import json
from random import Random
from urllib.parse import quote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge.games.registry import GAMES
from tests.fuzz.fuzzing import fuzz, texts
from tests.fuzz.test_chat import lines
from trials.club.browser import Browser, SeatPage
from trials.line import Line

MARKUP = "<fuzz>"
odd = st.one_of(texts, st.integers(), st.floats(), st.none(), st.booleans(), st.just([]))
FIELDS = ["line", "question", "shown", "pause", "cursor", "behind"]
bodies = (
    st.one_of(
        lines.map(lambda line: {"line": f"{line} {MARKUP}"}),
        lines.map(lambda line: {"line": line}),
        st.builds(
            lambda a, b: {"line": a} | b, lines, st.dictionaries(st.sampled_from(FIELDS), odd)
        ),
        texts.map(lambda text: {"cursor": text}),
    ).map(lambda body: json.dumps(body | {"visible": False}).encode())
    | st.binary()
)


async def private_page(here, party, command):
    party.say(party.owner, command)
    await party.settle()
    browser, path = Browser(here, Random(0)), urlsplit(party.url).path
    await SeatPage(browser, path).open()
    return browser, path


@pytest.mark.parametrize("game", GAMES)
@fuzz(4)
@given(st.lists(st.tuples(st.booleans(), bodies), min_size=12, max_size=25))
def test_a_seat_and_a_console(here, game, requests):
    async def example():
        party = await here.table(game)
        pages = [await private_page(here, party, command) for command in ("seat", "gr console")]
        for is_console, body in requests:
            here.bridge.clock.time += 1
            browser, path = pages[is_console]
            for route in ("do", "poll"):
                status, text = await browser.once(f"{path}/{route}", body)
                assert status in (200, 400, 410), text
                assert status != 200 or MARKUP not in json.loads(text)["html"]
            await party.settle()

    here.run(example())


wishes = st.lists(
    st.builds(
        "{}{}{}".format,
        st.sampled_from(["de", "pt-BR", "ja", "*", "en_", "-", "../en", ""]) | texts,
        st.sampled_from(["", ";q=", "; Q = ", ";"]),
        st.just("") | texts,
    ),
    max_size=4,
).map(lambda parts: "".join(c for c in ",".join(parts) if c.isprintable())[:1500])
PUBLIC = [
    *("/card?serial={text}", "/card/{text}x", "/card/{text}x/card.png", "/pair/{text}x"),
    *("/v/{venue}?find={text}", "/v/{venue}?find=A&{text}={text}", "/t/{table}?{text}"),
    *("/v/{venue}?games={text}", "/v/{venue}?month={text}&all={text}"),
]


@fuzz(5)
@given(st.lists(st.tuples(st.sampled_from(PUBLIC), texts, st.booleans(), wishes), min_size=12))
def test_the_card_check_the_hall_of_fame_and_languages(here, requests):
    async def example():
        party = await here.table("snl", 2, options={"snl": {"own_rolls": False, "step_seconds": 0}})
        party.say(party.owner, "gr sudden")
        await party.settle()
        [(venue,)] = await here.bridge.db.fetch(
            "SELECT venue FROM games WHERE board = ? AND ended IS NOT NULL", party.table
        )
        for path, text, has_markup, wish in requests:
            here.bridge.clock.time += 2
            typed = quote(text[:300] + MARKUP * has_markup, safe="%")
            address = path.format(text=typed, venue=venue, table=party.table)
            status, page = await Line().ask(
                here.port, address, None, f"Accept-Language: {wish}\r\n"
            )
            assert status in (200, 400, 404), page
            assert MARKUP.encode() not in page

    here.run(example())
