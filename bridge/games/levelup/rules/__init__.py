"""The rules of Level Up!, as docs/rules-levelup.md gives them."""

from bridge.games.levelup.rules.state import Setup, State

__all__ = ["Setup", "State"]
