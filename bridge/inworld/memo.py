"""Keeps one table's results from each drawing to the next."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVarTuple

Arguments = TypeVarTuple("Arguments")


class Memo(Generic[*Arguments]):
    """For text with names in it, which a shared cache would lose among thousands of tables."""

    def __init__(self, work_out: Callable[[*Arguments], str]) -> None:
        self._work_out = work_out
        self._earlier: dict[Hashable, str] = {}
        self._present: dict[Hashable, str] = {}

    def __call__(self, *arguments: *Arguments) -> str:
        text = self._present[arguments] = self._earlier.get(arguments) or self._work_out(*arguments)
        return text

    def end_drawing(self) -> None:
        """Forget all that this drawing did not use."""
        self._earlier, self._present = self._present, {}
