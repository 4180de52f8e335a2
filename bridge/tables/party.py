"""Who has joined a table, who of them is here, who waits for a seat, and who runs it."""

import math
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from bridge.games.rules import Refused
from bridge.tables.people import UNKNOWN, AvatarKey, Person, Terms
from bridge.tables.records import Unstored
from bridge.tables.venue import Venue

MAX_PARTY = 30
MAX_SEEN = 40
KEPT_MINUTES = 10
"""How long the place is kept of one who crashes or walks off while they are in no game."""

ANSWER_MINUTES = 2
"""A gamerunner who is asked, and for this long does nothing at the board, counts as not there."""
UNANSWERED_SECONDS = 3600
"""After this long such a gamerunner is asked again."""


class Places(NamedTuple):
    """Whose place has just begun to be kept, who is back in time, and who is not."""

    kept: list[Person]
    returned: list[Person]
    overdue: list[Person]


@dataclass(eq=False)
class Party(Mapping[AvatarKey, Person]):
    """All who have joined and not left, from round to round."""

    _people: dict[AvatarKey, Person] = field(default_factory=dict)
    _absent: dict[AvatarKey, bool] = field(default_factory=dict)
    """Who is not here, and whether the match has marked them away for it."""
    _kept: dict[AvatarKey, float] = field(default_factory=dict)
    """Until when each place is kept."""
    _idle: list[AvatarKey] = field(default_factory=list)
    _waiting: list[AvatarKey] = field(default_factory=list)
    """Who found no seat in the latest match."""
    _missed: dict[AvatarKey, int] = field(default_factory=dict)
    """How many of the evening's matches each has had to wait out."""
    _told: Terms | None = None
    _seen: Unstored[dict[AvatarKey, Person]] = field(default_factory=dict)
    _wandering: Unstored[set[AvatarKey]] = field(default_factory=set)
    _taught: Unstored[set[tuple[AvatarKey, str]]] = field(default_factory=set)

    def __getitem__(self, avatar: AvatarKey) -> Person:
        return self._people[avatar]

    def __iter__(self) -> Iterator[AvatarKey]:
        return iter(self._people)

    def __len__(self) -> int:
        return len(self._people)

    def __contains__(self, avatar: object) -> bool:
        return avatar in self._people

    def values(self) -> ValuesView[Person]:
        return self._people.values()

    # Joining and leaving

    def require_room(self, avatar: AvatarKey) -> None:
        if avatar not in self and len(self) >= MAX_PARTY:
            raise Refused("table_full")

    def add(self, who: Person) -> None:
        self._people[who.avatar] = who

    def take_lesson(self, avatar: AvatarKey, key: str) -> bool:
        """True the first time."""
        is_new = (avatar, key) not in self._taught
        self._taught.add((avatar, key))
        return is_new

    def remove(self, avatar: AvatarKey) -> None:
        for record in (self._people, self._absent, self._kept, self._missed):
            record.pop(avatar, None)
        self._idle = [other for other in self._idle if other != avatar]
        self.stop_waiting(avatar)

    def forget(self, avatar: AvatarKey) -> None:
        self.remove(avatar)
        self._seen.pop(avatar, None)

    @property
    def told(self) -> Terms | None:
        """The next match's terms, as the party last heard them."""
        return self._told

    def tell(self, terms: Terms) -> None:
        self._told = terms

    # Names

    @property
    def seen(self) -> Mapping[AvatarKey, Person]:
        """Who has been heard or seen lately, of the party or not."""
        return self._seen

    def known(self, avatar: AvatarKey) -> Person | None:
        return self._people.get(avatar) or self._seen.get(avatar)

    def see(self, who: Person) -> None:
        was = self._seen.pop(who.avatar, None)
        language = "" if who.language or not was else was.language
        self._seen[who.avatar] = replace(who, language=language) if language else who
        if (player := self._people.get(who.avatar)) and who.language not in ("", player.language):
            self.add(replace(player, language=who.language))
        if len(self._seen) > MAX_SEEN:
            del self._seen[next(iter(self._seen))]

    def complete(self, who: Person) -> Person:
        """The person with whatever name the region could not look up, if it is known here."""
        known = self.known(who.avatar)
        if known is None or (who.name != UNKNOWN and who.username):
            return who
        name = known.name if who.name == UNKNOWN else who.name
        return replace(who, name=name, username=who.username or known.username)

    def learn_name(self, who: Person) -> bool:
        """True if this is the first that the party knows of what one of it is called."""
        known = self._people.get(who.avatar)
        if not (known and known.name == UNKNOWN != who.name):
            return False
        self.add(replace(known, name=who.name, username=who.username))
        return True

    def rename(self, who: Person) -> None:
        """A region with no display name at hand gives the username, which must not be published."""
        known = self._people.get(who.avatar)
        if known and who.name not in (known.name, UNKNOWN, who.username):
            self.add(replace(known, name=who.name))

    def follow_unnamed(self, venue: Venue) -> None:
        for who in self.values():
            self.add(replace(who, unnamed=bool(venue.member(who.avatar).unnamed)))

    # Being here

    @property
    def absent(self) -> Mapping[AvatarKey, bool]:
        """Who is not here, each with whether the match has marked them away for it."""
        return self._absent

    @property
    def idle(self) -> Sequence[AvatarKey]:
        """Who let a ready check go by or dropped out of a match, and has not been heard since."""
        return self._idle

    def present(self) -> list[Person]:
        return [who for who in self.values() if who.avatar not in self._absent]

    def is_wandering(self, avatar: AvatarKey) -> bool:
        """Whether one who is absent is known to be still in the region."""
        return avatar in self._wandering

    def set_absent(self, avatars: Sequence[AvatarKey], wandering: Iterable[AvatarKey]) -> None:
        """These, and no others, are not here. Each has crashed, unless they are `wandering`."""
        still = {avatar: marked for avatar, marked in self._absent.items() if avatar in avatars}
        self._absent = still | {a: False for a in avatars if a in self and a not in still}
        self._wandering = set(wandering)

    def mark(self, avatar: AvatarKey, *, away: bool) -> None:
        self._absent[avatar] = away

    def note_idle(self, avatars: Iterable[AvatarKey]) -> None:
        self._idle = [a for a in dict.fromkeys([*self._idle, *avatars]) if a in self]

    def note_heard(self, avatar: AvatarKey) -> None:
        if avatar in self._idle:
            self._idle.remove(avatar)

    @property
    def is_whole(self) -> bool:
        """Whether everyone is here, and no place is being kept."""
        return not (self._absent or self._kept)

    def keep_places(self, playing: Container[AvatarKey], now: float) -> Places:
        """Keep a place for each absent one who is not `playing`. The overdue are to leave."""
        was, missing = self._kept, [avatar for avatar in self._absent if avatar not in playing]
        self._kept = {avatar: was.get(avatar, now + KEPT_MINUTES * 60) for avatar in missing}
        # A ready check waits for one who is relogging, but not for one who left during the game.
        self.note_idle(avatar for avatar in self._absent if avatar in playing)
        returned = [self[avatar] for avatar in was if avatar not in self._absent]
        for who in returned:
            self.note_heard(who.avatar)
        return Places(
            [self[avatar] for avatar in self._kept if avatar not in was],
            returned,
            [self[avatar] for avatar, until in self._kept.items() if until <= now],
        )

    def due_in(self, now: float) -> float:
        """Seconds until a kept place is given up."""
        return min(self._kept.values()) - now if self._kept else math.inf

    # Seats

    def draw(self, ready: Sequence[Person], seats: int, lot: Random) -> list[Person]:
        """Those of `ready` who sit, in that order. The others are noted as waiting.

        First sit those who found no seat in the last match, then those who have missed the most
        this evening, and the rest by lot.
        """
        queue = [who.avatar for who in ready]
        lot.shuffle(queue)
        queue.sort(key=lambda a: (a in self._waiting, self._missed.get(a, 0)), reverse=True)
        self._waiting = queue[seats:]
        for avatar in self._waiting:
            self._missed[avatar] = self._missed.get(avatar, 0) + 1
        self._people = {who.avatar: who for who in ready} | self._people
        return [who for who in ready if who.avatar not in self._waiting]

    def wait(self, avatar: AvatarKey) -> None:
        """A latecomer has found no seat in the running match."""
        self._waiting = list(dict.fromkeys([*self._waiting, avatar]))

    def stop_waiting(self, avatar: AvatarKey) -> None:
        self._waiting = [other for other in self._waiting if other != avatar]

    def end_match(self) -> None:
        self._absent = dict.fromkeys(self._absent, False)

    def end_evening(self) -> None:
        self._waiting, self._missed = [], {}


@dataclass(slots=True)
class Roles:
    """Who has been handed the table, and whether the players are waiting for a gamerunner."""

    _handed: list[AvatarKey] = field(default_factory=list)
    _asked: float | None = None
    """When the players first asked a gamerunner for something, if none has acted since."""

    @property
    def handed(self) -> Sequence[AvatarKey]:
        return self._handed

    def hand_to(self, avatar: AvatarKey) -> None:
        """In place of whoever was handed the table before."""
        self._handed = [avatar]

    def dismiss(self, avatar: AvatarKey) -> None:
        self._handed = [other for other in self._handed if other != avatar]

    def call(self, here: list[Person], now: float) -> list[Person]:
        """Of the gamerunners who are `here`, those who are to decide. With none, players do."""
        if not here:
            self._asked = None
            return []
        if self._asked is None or now - self._asked > UNANSWERED_SECONDS:
            self._asked = now
        return here if now - self._asked < ANSWER_MINUTES * 60 else []

    def note_answer(self) -> None:
        self._asked = None
