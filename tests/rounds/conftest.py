import pytest


@pytest.fixture(params=["snl", "levelup"])
def game(request):
    return request.param
