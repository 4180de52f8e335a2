"""How the line to a board has lately been, for its host's bug report."""

from dataclasses import dataclass, field

from bridge.inworld import wire

KEPT = 10

_FAULTS = {
    1: "the region held a request back",
    2: "a request got no answer in time",
    200: "a reply was cut, or not signed",
}


@dataclass(slots=True)
class Health:
    trips: list[int] = field(default_factory=list)
    """In milliseconds, as the board timed them."""
    errors: list[tuple[float, str]] = field(default_factory=list)
    """When the bridge learnt of each, and our own words for it, which quote nothing."""
    measured: float = 0.0
    """When the board last said what it is made of."""

    def hear(self, head: wire.Head, now: float) -> None:
        if head.trip:
            self.trips = [*self.trips, head.trip][-KEPT:]
        if head.fault:
            self.note(_FAULTS.get(head.fault, f"a request got status {head.fault}"), now)

    def note(self, error: str, now: float) -> None:
        self.errors = [*self.errors, (now, error)][-KEPT:]
