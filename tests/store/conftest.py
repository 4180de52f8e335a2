import pytest

from bridge.store.connect import open_database
from tests import postgres


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def database_url(request, tmp_path):
    return str(tmp_path / "bridge.db") if request.param == "sqlite" else postgres.fresh_url()


@pytest.fixture
async def database(database_url):
    opened = await open_database(database_url)
    yield opened
    await opened.close()
