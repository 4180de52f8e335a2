import hashlib

import pytest

from bridge.web.public import painter


@pytest.fixture
def drawn(monkeypatch):
    """Every order that reaches the studio. Here a picture is only a digest, which is quick."""
    orders = []

    def draw(worker, order):
        orders.append(order)
        return hashlib.sha256(repr(order).encode()).digest()

    monkeypatch.setattr(painter._Worker, "draw", draw)
    return orders
