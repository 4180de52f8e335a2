"""Logins to the host's page, for the avatar whose giveaway board made the venue."""

import secrets

from bridge.games.rules import Refused
from bridge.store import tickets
from bridge.tables.people import AvatarKey
from bridge.tables.table import Table

LOGIN_LINK_SECONDS = 3600


def is_founder(table: Table, avatar: AvatarKey) -> bool:
    """Whether this avatar's giveaway board made the venue, and this is that board.

    Another board is no proof, as whoever pairs one can give any key as its owner's.
    """
    return table.snapshot.founder and avatar == table.owner


def issue_login(table: Table, avatar: AvatarKey, now: float) -> str:
    """The secret of a login link that works once."""
    if not is_founder(table, avatar):
        raise Refused("not_founder")
    secret = secrets.token_urlsafe(24)
    table.writes += tickets.issue("invite", secret, table.venue.id, now, LOGIN_LINK_SECONDS)
    return secret
