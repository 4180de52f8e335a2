"""An estimate of the memory that a script would take under Second Life's Mono."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

EMPTY_SCRIPT = 3400
BLOCK = 512
ROUTINE = 200  # metadata, and the frame that lets Mono suspend a function
VARIABLE = 24
LIBRARY_NAME = 40
OPERATION = 5
OPERATIONS = {"PUSH": 4, "STORE": 4, "POP_N": 1, "RET": 1, "BOOL": 2, "CALL": 30, "CALL_LIB": 16}
LIST_ITEM_CODE = 10
# The sum of these came to 1.3 times too little for a script whose real size is published
# (AVsitter/AVsitter#134).
CODE_CORRECTION = 1.3
LIST, SLOT, STRING, BOX = 16, 4, 18, 12


def code_size(program: Mapping[str, Any]) -> int:
    """Bytes of code, from lummao's stack-machine form of a script."""
    routines = [*program["functions"]]
    routines += [handler for state in program["states"] for handler in state["handlers"]]
    size = EMPTY_SCRIPT + ROUTINE * len(routines) + VARIABLE * len(program["globals"])
    size += VARIABLE * sum(len(each["locals"]) + len(each["args"]) for each in routines)
    steps = [*program["init_code"], *(step for each in routines for step in each["code"])]
    steps = [step for step in steps if step["instr_type"] == "op"]
    size += sum(OPERATIONS.get(step["op"], OPERATION) for step in steps)
    size += LIST_ITEM_CODE * sum(step.get("num_elems", 0) for step in steps)
    size += LIBRARY_NAME * len({step["name"] for step in steps if step["op"] == "CALL_LIB"})
    literals = {step["value"] for step in steps if isinstance(step.get("value"), str)}
    size += sum(2 * len(text) + 2 for text in literals)
    return math.ceil(size * CODE_CORRECTION / BLOCK) * BLOCK


def value_size(value: Any) -> int:
    """Bytes on the heap; numbers outside a list are counted with the code."""
    if isinstance(value, str):
        units = len(value) if value.isascii() else len(value.encode("utf-16-le", "replace")) // 2
        return STRING + 2 * units + (0 if type(value) is str else BOX)
    if isinstance(value, list):
        return LIST + sum([SLOT + (value_size(item) or BOX) for item in value])
    return 8 + 4 * len(value) if isinstance(value, tuple) else 0


class Memory:
    """`code`, the `data` in globals after the last event, and the `peak` of everything."""

    def __init__(self, code: int) -> None:
        self.code = code
        self.data = 0
        self.peak = code
        self._sizes: dict[int, tuple[Any, int]] = {}

    def measure(self, lasting: Iterable[Any], passing: Iterable[Any]) -> int:
        """Count an event: the globals, its arguments and locals, and one working copy."""
        known = self._sizes
        sizes: dict[int, tuple[Any, int]] = {}
        data = copy = 0
        for values in (lasting, passing):
            self.data = data
            for value in values:
                if type(value) is int or id(value) in sizes:
                    continue
                # Values never change in place, so a size holds for as long as its value lives.
                entry = sizes[id(value)] = known.get(id(value)) or (value, value_size(value))
                data += entry[1]
                copy = max(copy, SLOT * len(value) if type(value) is list else entry[1])
        self._sizes = sizes
        total = self.code + data + copy
        self.peak = max(self.peak, total)
        return total
