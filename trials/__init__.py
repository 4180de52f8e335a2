"""Trials of the bridge under faults and load. Run them from a checkout: `python -m trials`."""


class Failed(Exception):
    """A trial found a fault, or could not be run. The message says which."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)
