from bridge.store import migrate, venues
from bridge.store.database import Statement


async def test_venues_that_were_named_after_their_owners_are_numbered(database):
    stored = {
        "a": "Ann's venue",
        "b": "The Loft",
        "c": "さくら's venue",
        "d": "X",
        "e": "Eve's venue",
    }
    await database.commit(
        [
            *(venues.create(venue, name, "{}", 0) for venue, name in stored.items()),
            *(
                Statement("INSERT INTO gifts (venue, giver, made) VALUES (?, 'e', 1)", (venue,))
                for venue in "abcd"
            ),
        ]
    )
    (step,) = (sql for sql in migrate.blank_schema() if "'Venue '" in sql)
    await database.commit([Statement(step, ())])
    names = {venue.id: venue.name for venue in await venues.every(database)}
    assert names == stored | {"a": "Venue 1", "c": "Venue 3"}
