"""The venue's own die: which object it is, how it words a roll, and which lines are in doubt.

A line is played only if it has a learned form and names the roller alone. A form is learned when
a gamerunner has counted it for two people with two faces, which shows that both parts vary.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bridge.games.rules import Refused
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Person
from bridge.tables.records import Unstored
from bridge.text.names import Known
from bridge.text.rolls import Line

SEARCH_SECONDS = 60
ENTRY_SECONDS = 20
"""Added to a roll that the gamerunner must read off the die and enter."""
DOUBT_SECONDS = 60
"""How long the clock waits for a gamerunner to settle a doubt."""

MAX_FOUND = 4
MAX_DOUBTS = 4
"""In one question, so that a bystander can't hold the clock or flood the gamerunner."""
MAX_FORMS = 16
MAX_LESSONS = 64
SILENT_ROLLS = 2
"""After this many time-outs without a line, the die may have been replaced."""


class NamedDie(NamedTuple):
    """The object that a gamerunner has confirmed as the venue's die."""

    key: str
    name: str


@dataclass(slots=True, eq=False)
class Search:
    """A gamerunner is to roll the die once, so that the board can tell which object it is."""

    seeker: AvatarKey
    ends: float
    found: dict[str, str] = field(default_factory=dict)
    """The names of the objects that have rolled since, by key."""


class Reading(NamedTuple):
    """What a line is to the one who is asked to roll."""

    kind: Literal["roll", "wrong_size", "not_theirs", "doubt"]
    text: str
    faces: Sequence[int] = ()
    """The face of a roll, or each that a line in doubt may mean."""
    forms: Mapping[str, int] = {}
    """What counting each face would teach. Empty unless the line names the roller."""


class _Lesson(NamedTuple):
    form: str
    avatar: str
    face: int


@dataclass(slots=True)
class VenueDie:
    _named: NamedDie | None = None
    _forms: list[str] = field(default_factory=list)
    """How it words a roll, as hashes."""
    _search: Unstored[Search | None] = None
    _lessons: Unstored[list[_Lesson]] = field(default_factory=list)
    _doubts: Unstored[list[Reading]] = field(default_factory=list)
    _is_attended: Unstored[bool] = True
    _silent_rolls: Unstored[int] = 0
    _told: Unstored[set[AvatarKey]] = field(default_factory=set)
    _was_typed: Unstored[bool] = False
    """Whether a roll has been typed for the open question."""

    # Which object it is

    @property
    def named(self) -> NamedDie | None:
        return self._named

    def search(self, now: float) -> Search | None:
        """The search, while the board listens for it."""
        return self._search if self._search and now < self._search.ends else None

    def look_for(self, seeker: AvatarKey, now: float) -> None:
        self._search = Search(seeker, now + SEARCH_SECONDS)

    def note_found(self, die: NamedDie) -> Search | None:
        """The search that this object is news to, if any."""
        search = self._search
        if search is None or die.key in search.found or len(search.found) >= MAX_FOUND:
            return None
        search.found[die.key] = die.name
        return search

    def due_in(self, now: float) -> float:
        """Seconds until a search has failed."""
        return self._search.ends - now if self._search and not self._search.found else math.inf

    def end_failed_search(self, now: float) -> AvatarKey | None:
        """Who looked for the die, if their time is up and nothing was found."""
        if not self._search or self.due_in(now) > 0:
            return None
        seeker, self._search = self._search.seeker, None
        return seeker

    def confirm(self, key: str) -> NamedDie:
        """Name an object that the search found. One that was only rezzed anew keeps its forms."""
        if self._search is None or key not in self._search.found:
            raise Refused("die_not_found")
        die = NamedDie(key, self._search.found[key])
        if not (self.named and self.named.name == die.name):
            self.drop()
        self._named, self._search, self._silent_rolls = die, None, 0
        return die

    def drop(self) -> None:
        self._named = self._search = None
        self._forms, self._lessons, self._doubts = [], [], []

    # What it says

    def read(self, text: str, who: Person, sides: int, people: Sequence[Person]) -> Reading:
        """`who` is asked to roll a die of `sides`, and `people` are all whom the table knows."""
        lines = {p.avatar: Line(text, p.avatar, Known(p.name, p.username)) for p in (who, *people)}
        own = lines.pop(who.avatar)
        others = [line for line in lines.values() if line.names_them]
        faces = self._learned_faces(own, sides)
        is_anothers = any(self._fits_any_size(line) for line in others)
        # Until the die is known to name people, a name in its line may be a mere word.
        if others and self._forms and not own.names_them:
            return Reading("not_theirs", text)
        if is_anothers and not self._fits_any_size(own):
            return Reading("not_theirs", text)
        if not is_anothers and len(faces) == 1 and 1 <= faces[0] <= sides:
            return Reading("roll", text, faces)
        if not is_anothers and self._fits_any_size(own) and all(face > sides for face in faces):
            return Reading("wrong_size", text)
        forms = {form: face for form, face in own.forms(sides).items() if 1 <= face <= sides}
        offered = [face for face in dict.fromkeys(faces or forms.values()) if 1 <= face <= sides]
        return Reading("doubt", text, offered, forms if own.names_them else {})

    def _learned_faces(self, line: Line, sides: int) -> list[int]:
        learned = self._forms
        return sorted({face for form, face in line.forms(sides).items() if form in learned})

    def _fits_any_size(self, line: Line) -> bool:
        return any(self._learned_faces(line, sides) for sides in (0, *line.numbers))

    def note_heard(self, avatar: AvatarKey) -> None:
        """The die has spoken while this person was asked to roll."""
        self._silent_rolls = 0
        self._told.add(avatar)

    # What is in doubt

    @property
    def doubts(self) -> Sequence[Reading]:
        """The lines of the open question that wait for a gamerunner."""
        return self._doubts

    def doubt(self, reading: Reading) -> bool:
        """Leave a line to the gamerunner. False if they have enough already."""
        if len(self.doubts) >= MAX_DOUBTS:
            return False
        self._doubts.append(reading)
        return True

    def settle(self, avatar: AvatarKey, face: int) -> bool:
        """A gamerunner gives the roller's face, or 0 for no roll. True if a form was learned."""
        forms = [form for d in self.doubts for form, shown in d.forms.items() if shown == face]
        known = self._forms
        learned = {
            form
            for form, other, other_face in self._lessons
            if form in forms and form not in known and other != avatar and other_face != face
        }
        self._forms = [*known, *sorted(learned)][-MAX_FORMS:]
        self._lessons += (_Lesson(form, avatar, face) for form in forms)
        del self._lessons[:-MAX_LESSONS]
        self._doubts, self._is_attended = [], True
        return bool(learned)

    def distrust(self) -> None:
        """A roll was undone, and may have been misread. Each form must be counted once more."""
        self._lessons = [_Lesson(form, "", 0) for form in self._forms]
        self._forms = []

    # The clock

    def extra_seconds(self, match: Match) -> int:
        """What the open question gets beyond its usual time."""
        if not (match.record.venue_dice and match.die):
            return 0
        if self.named is None:
            return ENTRY_SECONDS
        return DOUBT_SECONDS if self.doubts and self._is_attended else 0

    def note_unanswered(self) -> None:
        """Nobody settled a doubt in time. No clock waits again until a gamerunner settles one."""
        self._is_attended = False

    def note_silence(self) -> bool:
        """A roll has timed out. True once, when the die has long said nothing."""
        self._silent_rolls += 1
        return self._silent_rolls == SILENT_ROLLS

    def needs_reminder(self, avatar: AvatarKey) -> bool:
        """Call for each typed roll. True once: when one who never set the die off tries again."""
        is_again, self._was_typed = self._was_typed, True
        if not is_again or avatar in self._told:
            return False
        self._told.add(avatar)
        return True

    def next_question(self) -> None:
        self._doubts, self._was_typed = [], False

    def end_match(self) -> None:
        self._told.clear()
        self._is_attended = True
