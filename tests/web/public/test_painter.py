import asyncio
import signal

import pytest
from aiohttp import web

from board_art import Card, Name, Size, png
from bridge.web.public import painter
from bridge.web.public.painter import DrawingFailed, Order, Painter


def card(name, size=Size.PREVIEW):
    return Order(Card(Name(name), "Game", "Venue", "Today", (), ""), size)


@pytest.fixture
async def artist():
    made = Painter()
    yield made
    await made.close()


async def test_a_crowd_costs_one_drawing_even_if_the_first_asker_leaves(artist, drawn):
    first, *rest = (asyncio.create_task(artist.paint(card("Ann"))) for _ in range(50))
    await asyncio.sleep(0)
    first.cancel()
    assert len(set(await asyncio.gather(*rest))) == 1
    await artist.paint(card("Ann"))
    assert len(drawn) == 1


async def test_the_cache_drops_what_was_used_longest_ago(artist, drawn, monkeypatch):
    monkeypatch.setattr(painter, "CACHE_BYTES", 64)
    for name in "ABAC":
        await artist.paint(card(name))
    assert [artist.has(card(name)) for name in "ABC"] == [True, False, True]


async def test_a_full_queue_refuses_viewers_but_not_posts(artist, drawn):
    asks = [artist.paint(card(str(n))) for n in range(painter.MAX_WAITING + 1)]
    asks.append(artist.paint(card("post"), patient=True))
    *taken, refused, posted = await asyncio.gather(*asks, return_exceptions=True)
    assert all(isinstance(each, bytes) for each in (*taken, posted))
    assert isinstance(refused, web.HTTPServiceUnavailable)


async def test_the_studio_outlives_a_fault_is_replaced_if_killed_and_ends_at_close():
    artist = Painter()
    with pytest.raises(DrawingFailed, match="only a TrackScene"):
        await artist.paint(card("Ann", Size.TEXTURE_1024))
    first = artist._stills._process
    first.kill()
    order = card("Bob")
    assert await artist.paint(order) == png(order.subject, Size.PREVIEW)
    second = artist._stills._process
    await artist.close()
    assert second is not first and second.poll() is not None


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs POSIX signals")
async def test_a_studio_that_hangs_is_ended_and_replaced(artist):
    await artist.paint(card("Ann"))
    worker = artist._stills
    hung, worker._seconds = worker._process, 0.05
    hung.send_signal(signal.SIGSTOP)
    with pytest.raises(DrawingFailed, match="took over"):
        await artist.paint(card("Bob"))
    assert hung.returncode == -signal.SIGKILL
    worker._seconds = painter.STILL_SECONDS
    assert (await artist.paint(card("Bob"))).startswith(b"\x89PNG")


async def test_a_picture_that_a_stop_cuts_short_is_no_fault():
    artist = Painter()
    drawing = asyncio.create_task(artist.paint(card("Ann")))
    await asyncio.sleep(0)
    await artist.close()
    with pytest.raises(web.HTTPServiceUnavailable):
        await drawing
