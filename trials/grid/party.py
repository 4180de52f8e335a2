"""A game in the simulated region, with the checks that every trial there ends on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from board_art import geometry
from bridge.inworld.session import BoardSession
from bridge.rehearsal.rig import Rig
from bridge.sim.players import Player
from bridge.sim.region import Thing
from bridge.tables.history import History
from trials import require


@dataclass
class Party:
    rig: Rig
    thing: Thing
    players: Sequence[Player]

    @classmethod
    async def gather(cls, rig: Rig, thing: Thing, names: Sequence[str], seed: int) -> "Party":
        avatars = await rig.seat(thing, *names)
        party = cls(rig, thing, [Player(a, Random(f"{seed} {n}")) for n, a in enumerate(avatars)])
        party.board.table.next.choose_seed(f"trial {seed} {names[0]}")
        await rig.start(thing)
        return party

    @property
    def board(self) -> BoardSession:
        return self.rig.board(self.thing)

    @property
    def moves(self) -> int:
        return self.board.table.require_match().stored.moves

    async def play_on(self, moves: int) -> None:
        goal = self.moves + moves
        table = self.board.table
        await self.rig.wait(lambda: self.moves >= goal or not table.running, "play to go on", 1800)

    async def history(self) -> History:
        history = await History.read(self.rig.server.bridge.db, self.board.table.require_match().id)
        assert history is not None
        return history

    async def verbs(self) -> Counter[str]:
        """Of the stored log."""
        history = await self.history()
        return Counter(history.move(n).command.verb for n in range(len(history.rows)))

    async def finish(self) -> None:
        """Play to a win. Nobody may have lost a turn, and each token must be on its space."""
        await self.rig.wait(lambda: not self.board.table.running, "a winner", 12 * 3600)
        await self.rig.region.run(90)
        require(not (await self.verbs())["timeout"], "someone who answered in time lost a turn")
        self.check_tokens()

    def check_tokens(self) -> None:
        play, side = self.board.table.require_match(), self.thing.prims[0].size[0]
        shown = {prim.text.split(" ♥")[0]: prim for prim in self.thing.prims[1:] if prim.alpha}
        require(len(shown) == len(play.state.order), f"{len(shown)} tokens are showing")
        for seat in play.state.order:
            name, player = play.names.name(seat), play.state.players[seat]
            x, y = geometry.centre(player.space)
            at = shown[name].position
            off_x, off_y = abs(at[0] / side + 0.5 - x), abs(0.5 - at[1] / side - y)
            within = off_y < geometry.TILE / 2 and (off_x < geometry.TILE / 2 or not player.space)
            require(within, f"{name}'s token is not on {player.space}")
            require(
                f"♥{player.clothes}" in shown[name].text, f"{name}'s token shows the wrong count"
            )
