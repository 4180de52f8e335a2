"""A table's snapshot was one flat record, and is now one record for each of its parts."""

import json
from collections.abc import Iterator
from typing import Any

from bridge.store.database import Rewrite, Statement

_KEEP_UNNAMED = """INSERT INTO members (venue, avatar, name, tokens, banned, unnamed)
    VALUES (?, ?, ?, 0, 0, 1)
    ON CONFLICT (venue, avatar) DO UPDATE SET unnamed = 1 WHERE members.unnamed IS NULL"""


def _in_parts(
    board: str, venue: str, heard: float, snapshot: str, link: str
) -> Iterator[Statement]:
    old = json.loads(snapshot)

    def part(**keys: str) -> dict[str, Any]:
        """By its new name, each field that the old record has. Release 1 lacks many."""
        return {new: old[was] for new, was in keys.items() if was in old}

    for who in old["party"].values():
        who["terms"] = {"theme": who.pop("agreed") or "party"}
        if who["unnamed"]:  # Release 1 kept that only at the table.
            yield Statement(_KEEP_UNNAMED, (venue, who["avatar"], who["name"]))
    absent = old.get("absent", {}) | json.loads(link).get("absent", {})
    last_win = old.get("evening", {}).get("last_win")
    new = {
        **part(owner="owner", founder="founder", pause="pause", sitting="sitting"),
        "party": part(people="party", kept="kept", idle="idle")
        | {"absent": {avatar: away for avatar, away in absent.items() if avatar in old["party"]}},
        "roles": part(handed="runners", asked="runner_asked"),
        "choices": part(clocks="clocks", seed="next_seed") | {"departures": _departures(old)},
        "clock": part(asked="asked"),
        "polls": part(current="poll", count="polls", next_vote="next_vote"),
        "evening": part(standings="evening", before="evening_before")
        | {"quiet_since": last_win or heard},
        "die": part(named="die"),
        "pages": part(links="pages"),
    }
    yield Statement("UPDATE boards SET snapshot = ? WHERE id = ?", (json.dumps(new), board))


def _departures(old: dict[str, Any]) -> dict[str, Any]:
    """The game, its options and the bots were kept apart from a gamerunner's other choices."""
    edition, departures = old["edition"], dict(old.get("departures", {}))
    if old["game"]:
        departures["game"] = edition, old["game"]
    for game, options in old["options"].items():
        departures |= {f"option.{game}.{name}": (edition, value) for name, value in options.items()}
    if old["bots"]:
        games = [old["bots_for"]] if old.get("bots_for") else ["snl", "levelup"]
        departures |= {f"bots.{game}": ("", old["bots"]) for game in games}
    return departures


def _answer_each_kind(venue: str, avatar: str, accepts: str) -> Iterator[Statement]:
    """Release 1 kept only the accepted kinds, so any other may have been refused."""
    kinds = {"*": False} | dict.fromkeys(json.loads(accepts), True)
    sql = "UPDATE members SET accepts = ? WHERE venue = ? AND avatar = ?"
    yield Statement(sql, (json.dumps(kinds), venue, avatar))


IN_PARTS = Rewrite("SELECT id, venue, heard, snapshot, link FROM boards", _in_parts)
KINDS = Rewrite(
    "SELECT venue, avatar, accepts FROM members WHERE accepts LIKE '[%'", _answer_each_kind
)
