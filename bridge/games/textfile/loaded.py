"""A file is read once, for as long as anyone holds what was read.

A venue holds its own files, read in a thread, so that setting up a game never waits for one.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from bridge.games.game import Faults

Content = TypeVar("Content")
Reader = Callable[[str, None], Content]


@dataclass(frozen=True)
class Loaded(Generic[Content]):
    outcome: Content | Faults

    def content(self) -> Content:
        """Shared, so only to be read. Raises Faults."""
        if isinstance(self.outcome, Faults):
            raise Faults(self.outcome.faults)
        return self.outcome


_HELD: WeakValueDictionary[tuple[Reader[Any], str], Loaded[Any]] = WeakValueDictionary()
_LATEST: deque[Loaded[Any]] = deque(maxlen=16)
"""Held here too, for a venue that has visitors to its pages but no table in memory."""


def already_loaded(read: Reader[Content], text: str) -> Loaded[Content] | None:
    return _HELD.get((read, text))


def load(read: Reader[Content], text: str) -> Loaded[Content]:
    """Slow, unless someone still holds the result for this text."""
    if loaded := already_loaded(read, text):
        return loaded
    outcome: Content | Faults
    try:
        outcome = read(text, None)
    except Faults as error:
        outcome = Faults(error.faults)  # without the traceback, which holds the parser's work
    loaded = _HELD.setdefault((read, text), Loaded(outcome))
    _LATEST.append(loaded)
    return loaded
