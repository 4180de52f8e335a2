import asyncio
import itertools
from types import SimpleNamespace

from aiohttp.test_utils import make_mocked_request

from bridge.clock import Clock
from bridge.web.public.limiter import ViewerLimiter


async def test_each_of_a_crowd_has_a_pass_of_the_loop_to_itself():
    bridge = SimpleNamespace(clock=Clock(), client=lambda request: "")
    passes, served = itertools.count(), []
    present = next(passes)

    async def page(request):
        served.append(present)

    route = ViewerLimiter(bridge, None).get("/", page)
    await route.handler(make_mocked_request("GET", "/"))
    crowd = asyncio.gather(*(route.handler(make_mocked_request("GET", "/")) for _ in range(5)))
    while not crowd.done():
        present = next(passes)
        await asyncio.sleep(0)
    assert len(set(served)) == 6


async def test_a_lone_viewer_is_served_in_the_pass_that_brought_them():
    bridge, order = SimpleNamespace(clock=Clock(), client=lambda request: ""), []

    async def page(request):
        order.append("page")

    asyncio.get_running_loop().call_soon(order.append, "next pass")
    await ViewerLimiter(bridge, None).get("/", page).handler(make_mocked_request("GET", "/"))
    assert order == ["page"]
