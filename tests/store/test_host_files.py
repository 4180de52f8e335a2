"""Each text here is one that release 2 accepted, beside what it meant there."""

import json

import pytest

from bridge.games.registry import GAMES
from bridge.store import file_versions, schema, venues
from bridge.store.connect import open_database
from bridge.store.rewrites import host_files
from bridge.tables.settings import Settings

LADDER = 'name = "Ours"\n[ladders]\n4 = 25'
WALTZ = "name,kind\nWaltz,dance"
MEANINGS = [
    ("snl.board", "\ufeff```toml\r\nname = “Ours”\r[ladders]\n4\u00a0=\u300025\n```\n\x1a", LADDER),
    ("snl.board", 'name = "“A”"\negg\u00a0= [5]', 'name = "“A”"\negg = [5]'),
    ("snl.board", "~~~\n4,25\n~~~", "from,to\n4,25"),
    ("snl.board", "Space;Kind;End;Dest\n5;egg;9;x", "egg = [5]"),
    ("snl.board", "space,kind,end\n5,egg,\n80,,100", "egg = [5]"),
    ("snl.board", "space,kind,end\n5,egg,\n5,,30", "egg = [5]"),
    ("snl.board", "Start,End\nnoon,late\nspace,kind\n5,egg", "egg = [5]"),
    ("snl.board", "From, to\nsee below\nspace,kind,end\n5,egg,\n7,,25", "egg = [5]"),
    ("snl.poses", "Title, Style\nSpring\nPose,Type,Square\nWaltz,dance,29", WALTZ),
    ("snl.poses", "Title, Style\nPose;Type;Square\nWaltz;dance;29", WALTZ),
    (
        "snl.poses",
        "Title; Style\nPose,Type,Square\nWaltz,dance,29",
        "name,kind,spaces\nWaltz,dance,29",
    ),
    ("snl.poses", "```\nPose,Type,Square\nWaltz,dance,the big one\n```", WALTZ),
    ("snl.poses", "Pose\tType\tWhere\nWaltz\tdance\t9-3", WALTZ),
    ("snl.poses", "[[poses]]\nname = ‘Waltz’\nkind = „dance“", WALTZ),
    ("levelup.cards", "```\n[names]\ncoin = “Penny”\n```", '[names]\ncoin = "Penny"'),
]
SOUND = [
    ("snl.board", "Square, Type, Goes to\n4, ladder, 25\n8, pull, , “Sofa”"),
    ("snl.board", "space,kind,end\n5,egg,-\n4,,25"),
    ("snl.board", "space,kind,end,label\n5,plain,-,Sofa\n5,,25,"),
    ("snl.board", "from,to\n4,25\nspace,kind\n5,egg"),
    ("snl.board", "deluxe"),
    ("snl.poses", "Our poses\nPose,Type,Square\nLift,acrobatic,3-9 and 29\nHug,cuddle,any"),
    ("snl.poses", "SITTER 0\nSYNC Waltz\u00a0“2”|waltz"),
    ("race.track", "```\nanother game's file"),
]


@pytest.fixture
def upgraded(tmp_path, monkeypatch):
    """Stores each text as in use, set aside and replaced, and gives all three after the step."""

    async def upgrade(cases):
        path = str(tmp_path / "old.sqlite3")
        step = schema.MIGRATIONS.index(host_files.STEPS)
        with monkeypatch.context() as patch:
            patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:step])
            db = await open_database(path)
            for venue, (file, text, *_) in enumerate(cases):
                game, kind = file.split(".")
                settings = json.dumps(
                    {"side": 9, "files": {game: {kind: text, f"{kind}.own": text}}}
                )
                kept = file_versions.keep(str(venue), file, text, 0)
                await db.commit([venues.create(str(venue), "Bar", settings, 0), *kept])
            await db.close()
        db, found = await open_database(path), []
        for venue, (file, *_) in enumerate(cases):
            settings = Settings.model_validate_json((await venues.get(db, str(venue))).settings)
            assert settings.side == 9
            [version] = await file_versions.of_file(db, str(venue), file)
            replaced = await file_versions.text_of(db, str(venue), file, version.id)
            found.append([*settings.files[file.split(".")[0]].values(), replaced])
        await db.close()
        return found

    return upgrade


def meaning(file, text):
    game, kind = file.split(".")
    return Settings(files={game: {kind: text}}).setup(GAMES[game], {})


async def test_a_file_that_needed_repair_means_the_same(upgraded):
    for (file, _, plain), texts in zip(MEANINGS, await upgraded(MEANINGS), strict=True):
        assert [meaning(file, text) for text in texts] == [meaning(file, plain)] * 3


async def test_any_other_is_left_as_it_was_written(upgraded):
    assert await upgraded(SOUND) == [[text] * 3 for _, text in SOUND]
