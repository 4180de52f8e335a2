"""The schema, as the steps that build it. A released step never changes: add another."""

from bridge.store.database import Rewrite
from bridge.store.rewrites import host_files, last_call, setups, snapshots

MIGRATIONS: tuple[tuple[str | Rewrite, ...], ...] = (
    (
        """CREATE TABLE venues (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            settings TEXT NOT NULL,
            revision BIGINT NOT NULL,
            changed DOUBLE PRECISION NOT NULL)""",
        "CREATE INDEX venues_changed ON venues (changed)",
        # Only those of whom there is something to remember. `accepts` is null until they say.
        """CREATE TABLE members (
            venue TEXT NOT NULL,
            avatar TEXT NOT NULL,
            name TEXT NOT NULL,
            tokens BIGINT NOT NULL,
            banned BIGINT NOT NULL,
            accepts TEXT,
            PRIMARY KEY (venue, avatar))""",
        # Login links, logins and pairing codes, as hashes.
        """CREATE TABLE tickets (
            hash TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            venue TEXT NOT NULL,
            expires DOUBLE PRECISION NOT NULL,
            used_by TEXT NOT NULL)""",
        # `version` fences writers: a save names the version that it replaces.
        """CREATE TABLE boards (
            id TEXT PRIMARY KEY,
            venue TEXT NOT NULL,
            secret TEXT NOT NULL,
            version BIGINT NOT NULL,
            heard DOUBLE PRECISION NOT NULL,
            snapshot TEXT NOT NULL,
            link TEXT NOT NULL)""",
        "CREATE INDEX boards_venue ON boards (venue)",
        # The latest request that a board was turned away with, for `doctor`.
        """CREATE TABLE troubles (
            board TEXT PRIMARY KEY,
            venue TEXT NOT NULL,
            status BIGINT NOT NULL,
            at DOUBLE PRECISION NOT NULL)""",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            venue TEXT NOT NULL,
            board TEXT NOT NULL,
            kind TEXT NOT NULL,
            started DOUBLE PRECISION NOT NULL,
            ended DOUBLE PRECISION,
            record TEXT NOT NULL)""",
        "CREATE INDEX games_venue ON games (venue, started)",
        # The only place where a stored game names people. `serial` is set for a winner.
        """CREATE TABLE seats (
            game TEXT NOT NULL,
            seat TEXT NOT NULL,
            venue TEXT NOT NULL,
            avatar TEXT NOT NULL,
            name TEXT NOT NULL,
            username TEXT NOT NULL,
            unnamed BIGINT NOT NULL,
            serial TEXT,
            PRIMARY KEY (game, seat))""",
        "CREATE INDEX seats_avatar ON seats (venue, avatar)",
        "CREATE INDEX seats_serial ON seats (serial)",
        """CREATE TABLE moves (
            game TEXT NOT NULL,
            number BIGINT NOT NULL,
            undone BIGINT NOT NULL,
            move TEXT NOT NULL,
            state TEXT NOT NULL,
            PRIMARY KEY (game, number))""",
        # A site is not called before `resume`. The sender named in `holder` has it until then.
        """CREATE TABLE sites (
            id TEXT PRIMARY KEY,
            venue TEXT NOT NULL,
            kind TEXT NOT NULL,
            label TEXT NOT NULL,
            settings TEXT NOT NULL,
            automatic BIGINT NOT NULL,
            trouble TEXT NOT NULL,
            dead BIGINT NOT NULL,
            resume DOUBLE PRECISION NOT NULL,
            holder TEXT NOT NULL)""",
        "CREATE INDEX sites_venue ON sites (venue)",
        # A post names what to draw, not a picture, so a name removed meanwhile is never sent.
        """CREATE TABLE posts (
            id TEXT PRIMARY KEY,
            site TEXT NOT NULL,
            venue TEXT NOT NULL,
            game TEXT NOT NULL,
            move BIGINT NOT NULL,
            status TEXT NOT NULL,
            attempts BIGINT NOT NULL,
            made DOUBLE PRECISION NOT NULL,
            note TEXT NOT NULL)""",
        "CREATE INDEX posts_waiting ON posts (status, site, made)",
        "CREATE INDEX posts_venue ON posts (venue, made)",
    ),
    (
        # When a site last took a post, or 0. A test names no game, and has a link of its own.
        "ALTER TABLE sites ADD COLUMN worked DOUBLE PRECISION NOT NULL DEFAULT 0",
        """UPDATE sites SET worked = coalesce(
            (SELECT max(made) FROM posts WHERE site = sites.id AND status = 'sent'), 0)""",
        "ALTER TABLE posts ADD COLUMN link TEXT NOT NULL DEFAULT ''",
        # Each text that a venue has saved as its own board, pose list or cards.
        """CREATE TABLE file_versions (
            id TEXT PRIMARY KEY,
            venue TEXT NOT NULL,
            file TEXT NOT NULL,
            saved DOUBLE PRECISION NOT NULL,
            text TEXT NOT NULL)""",
        "CREATE INDEX file_versions_venue ON file_versions (venue, file, saved)",
        # An address that was last tried for a venue, and what was wrong with it, if anything.
        # The row whose venue is '' has the address at which `serve` last listened.
        """CREATE TABLE addresses (
            venue TEXT PRIMARY KEY,
            address TEXT NOT NULL,
            trouble TEXT NOT NULL,
            at DOUBLE PRECISION NOT NULL)""",
    ),
    (
        # A row for each venue that the operator has let give boards away, `allowed` at most.
        # `code` is empty while there is no giveaway. Every copy carries it, so it is not hashed.
        """CREATE TABLE giveaways (
            venue TEXT PRIMARY KEY,
            allowed BIGINT NOT NULL,
            code TEXT NOT NULL,
            most BIGINT NOT NULL,
            made BIGINT NOT NULL)""",
        # The venues that giveaway boards have made.
        """CREATE TABLE gifts (
            venue TEXT PRIMARY KEY,
            giver TEXT NOT NULL,
            made DOUBLE PRECISION NOT NULL)""",
        "CREATE INDEX gifts_giver ON gifts (giver)",
    ),
    (
        # `unnamed` is null until they say. `todo` names a change that the venue's tables have
        # still to take up, and `username` is kept only until a forgetting is done.
        "ALTER TABLE members ADD COLUMN unnamed BIGINT",
        "ALTER TABLE members ADD COLUMN language TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE members ADD COLUMN todo TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT ''",
        # Whoever played their latest game unnamed stays so.
        """INSERT INTO members (venue, avatar, name, tokens, banned, unnamed)
            SELECT venue, avatar, name, 0, 0, 1 FROM (
                SELECT seats.venue, avatar, name, unnamed, ROW_NUMBER() OVER
                    (PARTITION BY seats.venue, avatar ORDER BY started DESC) AS age
                FROM seats JOIN games ON games.id = game WHERE avatar <> '') AS played
            WHERE age = 1 AND unnamed = 1
            ON CONFLICT (venue, avatar) DO UPDATE SET unnamed = 1""",
    ),
    (
        # The evening's standings after each game that has been won.
        "CREATE TABLE evenings (game TEXT PRIMARY KEY, standings TEXT NOT NULL)",
    ),
    (
        # Moves from `number` on, compressed; see `move_log`. `edition` fences those who pack.
        """CREATE TABLE move_blocks (
            game TEXT NOT NULL,
            number BIGINT NOT NULL,
            edition BIGINT NOT NULL,
            marks TEXT NOT NULL,
            packed BYTEA NOT NULL,
            PRIMARY KEY (game, number))""",
    ),
    (
        # A giveaway's venues were named after their owners. Number those that still are.
        """UPDATE venues SET name = 'Venue ' || (
                SELECT count(*) FROM gifts AS own JOIN gifts AS other ON other.giver = own.giver
                WHERE own.venue = venues.id AND (other.made, other.venue) <= (own.made, own.venue))
            WHERE id IN (SELECT venue FROM gifts)
            AND substr(name, length(name) - 7) = '''s venue'""",
    ),
    last_call.STEPS,
    (snapshots.IN_PARTS, snapshots.KINDS),
    host_files.STEPS,
    (
        # `listed` is null until they are asked. `agreed` has the terms that they last joined on.
        "ALTER TABLE members ADD COLUMN listed BIGINT",
        "ALTER TABLE members ADD COLUMN agreed TEXT NOT NULL DEFAULT ''",
        # See `scores`. The two have the same columns.
        *(
            f"""CREATE TABLE {table} (
                venue TEXT NOT NULL,
                began DOUBLE PRECISION NOT NULL,
                game TEXT NOT NULL,
                seat TEXT NOT NULL,
                points BIGINT NOT NULL,
                played BIGINT NOT NULL,
                won BIGINT NOT NULL,
                second BIGINT NOT NULL,
                serial TEXT NOT NULL,
                PRIMARY KEY (game, seat))"""
            for table in ("scores", "tallies")
        ),
        "CREATE INDEX scores_evening ON scores (venue, began)",
        "CREATE INDEX tallies_evening ON tallies (venue, began)",
        "CREATE INDEX tallies_serial ON tallies (serial)",
        # Scoring these takes their rules, so it is done before the bridge next serves.
        "CREATE TABLE unscored (game TEXT PRIMARY KEY)",
        "INSERT INTO unscored SELECT id FROM games WHERE ended IS NOT NULL",
    ),
    (
        # When a post's time has passed, or 0; and when a backup with this site was last restored.
        "ALTER TABLE posts ADD COLUMN until DOUBLE PRECISION NOT NULL DEFAULT 0",
        "ALTER TABLE sites ADD COLUMN restored DOUBLE PRECISION NOT NULL DEFAULT 0",
    ),
    (
        # Names apart from seats, so that wiping one costs the same however many games there are.
        """CREATE TABLE seat_names (
            id TEXT PRIMARY KEY,
            venue TEXT NOT NULL,
            avatar TEXT NOT NULL,
            name TEXT NOT NULL,
            username TEXT NOT NULL,
            UNIQUE (venue, avatar, name, username))""",
        """CREATE TABLE taken_seats (
            game TEXT NOT NULL,
            seat TEXT NOT NULL,
            person TEXT NOT NULL,
            unnamed BIGINT NOT NULL,
            serial TEXT,
            PRIMARY KEY (game, seat))""",
        """INSERT INTO seat_names SELECT min(game || ' ' || seat), venue, avatar, name, username
            FROM seats GROUP BY venue, avatar, name, username""",
        """INSERT INTO taken_seats SELECT game, seat, id, unnamed, serial
            FROM seats JOIN seat_names USING (venue, avatar, name, username)""",
        "DROP TABLE seats",
        "CREATE INDEX taken_seats_person ON taken_seats (person)",
        "CREATE INDEX taken_seats_serial ON taken_seats (serial) WHERE serial IS NOT NULL",
        """CREATE VIEW seats AS SELECT game, seat, venue, avatar, name, username, unnamed, serial
            FROM taken_seats JOIN seat_names ON id = person""",
        # See `erasures`. An aside belongs to no venue.
        "CREATE TABLE erasures (id TEXT PRIMARY KEY, venue TEXT NOT NULL, mark TEXT NOT NULL)",
        """CREATE TABLE asides (
            path TEXT PRIMARY KEY,
            readable BIGINT NOT NULL,
            followed TEXT NOT NULL,
            venue TEXT NOT NULL)""",
        "CREATE TABLE closing (venue TEXT PRIMARY KEY)",
        # Bytes that a gift may store and has stored, and when it is deleted if still unplayed.
        "ALTER TABLE gifts ADD COLUMN room BIGINT NOT NULL DEFAULT 100000000",
        "ALTER TABLE gifts ADD COLUMN used BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE gifts ADD COLUMN expires DOUBLE PRECISION NOT NULL DEFAULT 0",
    ),
    setups.STEPS,
)
