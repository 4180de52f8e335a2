"""Names under which furniture could play another pose than the one that was agreed to."""

from collections import defaultdict
from collections.abc import Iterable

REST = "Rest"
"""What the pose stand has AVsitter play in order to stop a pose."""
KEPT = 23
"""How many characters of a name AVsitter keeps."""


def _kept(name: str) -> bytes:
    # OpenSimulator counts an emoji as two characters, so it keeps the least.
    return name.encode("utf-16-le", "replace")[: 2 * KEPT]


def confusable(names: Iterable[str]) -> dict[str, str]:
    """Those of the names that furniture could mistake, each with why, as the end of a sentence."""
    alike: dict[bytes, list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[_kept(name)].append(name)
    found = {}
    for group in alike.values():
        for name in group:
            if name == REST:
                found[name] = "is what furniture plays to stop a pose"
            elif name.startswith("P:"):
                found[name] = "starts with P:, so AVsitter would play the pose named by the rest"
            elif len(group) > 1:
                other = group[name == group[0]]
                found[name] = f'and "{other[:60]}" are one to AVsitter, which keeps {KEPT} letters'
    return found
