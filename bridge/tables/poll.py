"""A gamerunner's question to the players. It decides nothing by itself."""

from dataclasses import dataclass

from bridge.tables.people import AvatarKey

POLL_SECONDS = 45


@dataclass(slots=True, eq=False)
class Poll:
    word: str
    """The game's `/gr` command that is asked about."""
    caller: AvatarKey
    ends: float
    votes: dict[AvatarKey, bool | None]

    @property
    def silent(self) -> list[AvatarKey]:
        return [avatar for avatar, vote in self.votes.items() if vote is None]

    def is_open(self, now: float) -> bool:
        return now < self.ends and bool(self.silent)
