"""What the editor in the browser needs of a file. It holds one as a plan, which may have faults."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bridge.text.wording import Wording


class Remark(NamedTuple):
    """A fault or a warning, and the part of the plan that it is about."""

    part: str
    message: str


class Review(NamedTuple):
    text: str
    """The plan as a file."""
    faults: Sequence[Remark]
    warnings: Sequence[Remark]


class Designer(NamedTuple):
    """The mappings are for the editor's scripts, as JSON."""

    plan: Callable[[str], Mapping[str, Any]]
    """Of a file's text, or a blank one for "". Raises Faults."""
    review: Callable[[str], Review]
    """Of a plan's JSON. Raises Faults only if that is no plan."""
    choices: Callable[[Wording], Mapping[str, Any]]
    """What the editor's forms offer."""
    balance: Callable[[Any, int], Mapping[str, Any]]
    """How a setup plays with so many players. It takes seconds."""
