import math
from itertools import combinations

import pytest

from board_art.geometry import TILE, centre, spots


@pytest.mark.parametrize(("under", "over"), [(1, 20), (87, 94), (81, 100), (90, 91)])
def test_rows_snake(under, over):
    x, y = centre(under)
    assert centre(over) == pytest.approx((x, y - TILE))


@pytest.mark.parametrize("space", [0, 1, 100])
def test_tokens_neither_touch_nor_leave_their_space(space):
    x, y = centre(space)
    for count in range(1, 21):
        places = spots(space, count)
        assert len(places) == count
        assert all(math.dist(a[:2], b[:2]) > a.size for a, b in combinations(places, 2))
        assert all(abs(spot.y - y) + spot.size / 2 <= TILE / 2 for spot in places)
        reach = TILE / 2 if space else TILE * 9.5
        assert all(abs(spot.x - x) + spot.size / 2 <= reach for spot in places)
