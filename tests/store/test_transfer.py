import pytest

from bridge.store.database import Statement, StoreError
from bridge.store.transfer import layout, move_venue
from tests.store.rows import everything, put, rows_of, whole_venue

MOVING, STAYING = whole_venue("a", "The Den"), whole_venue("b", "Twin") + whole_venue("c", "twin")


@pytest.fixture
async def home(tmp_path):
    await put(tmp_path / "home.db", MOVING + STAYING)
    return str(tmp_path / "home.db")


async def test_a_venue_joins_a_serving_database_with_all_its_rows(home, database, database_url):
    await database.commit(whole_venue("z"))
    counts = await move_venue(home, database_url, "the den ", remove=False)
    assert counts == {**dict.fromkeys(layout(), 1), "moves": 3}
    assert await everything(database_url) == rows_of(MOVING + whole_venue("z"))
    assert await everything(home) == rows_of(MOVING + STAYING)
    with pytest.raises(StoreError, match="already has this venue"):
        await move_venue(home, database_url, "a", remove=True)


async def test_the_original_is_removed_when_asked(database_url, tmp_path):
    await put(database_url, MOVING + STAYING)
    await move_venue(database_url, str(tmp_path / "new.db"), "a", remove=True)
    assert await everything(tmp_path / "new.db") == rows_of(MOVING)
    assert await everything(database_url) == rows_of(STAYING)


async def test_a_failure_late_in_the_copy_changes_neither_side(home, database_url):
    [post] = [row for row in MOVING if row.sql.startswith("INSERT INTO posts ")]
    await put(database_url, [post, Statement("UPDATE posts SET venue = 'z'")])
    before = await everything(database_url)
    with pytest.raises(StoreError, match="refused"):
        await move_venue(home, database_url, "a", remove=True)
    assert await everything(database_url) == before
    assert await everything(home) == rows_of(MOVING + STAYING)


async def test_counts_that_differ_undo_the_copy(home, tmp_path):
    moves = [row for row in whole_venue("a", moves=4) if "INTO moves" in row.sql]
    await put(tmp_path / "new.db", moves[-1:])
    with pytest.raises(StoreError, match="4 rows of moves, not 3"):
        await move_venue(home, str(tmp_path / "new.db"), "a", remove=True)
    assert len(await everything(tmp_path / "new.db")) == 1


async def test_a_venue_is_not_taken_from_a_serving_bridge(database, database_url, tmp_path):
    await database.commit(MOVING)
    with pytest.raises(StoreError, match="in use"):
        await move_venue(database_url, str(tmp_path / "new.db"), "a", remove=False)


@pytest.mark.parametrize(("name", "why"), [("Twin", "Give an id: b, c"), ("Dne", "'The Den'")])
async def test_an_unclear_name_lists_the_choices(home, tmp_path, name, why):
    with pytest.raises(StoreError, match=why):
        await move_venue(home, str(tmp_path / "new.db"), name, remove=False)
    assert not (tmp_path / "new.db").exists()
