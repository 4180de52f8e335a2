"""A whole game on a line that loses one message in ten, and repeats and reorders others."""

from collections import Counter

from bridge.rehearsal.demo import NAMES
from bridge.rehearsal.rig import rehearse
from trials.grid.party import Counted, Party, require


async def play(players: int, flavour: str, seed: int) -> str:
    async with rehearse(flavour=flavour, seed=seed) as rig:
        party = await Party.gather(rig, await rig.add_board(), NAMES[:players], seed, Counted)
        network = rig.region.network
        network.loss, network.repeat, network.reorder = 0.1, 0.05, 0.3
        await party.finish()
        history = await party.history()
        commands = (history.move(index).command for index in range(len(history.rows)))
        stored = Counter(history.seats[seat].avatar for seat, verb, _ in commands if verb == "roll")
        made = Counter({player.avatar.key: player.rolls for player in party.players})
        require(stored == made, f"{made.total()} rolls were made and {stored.total()} stored")
        lost = sum(exchange.status == 499 for exchange in network.log)
        return (
            f"{players} players, {flavour}: {made.total()} rolls, each stored once; "
            f"{lost} of {len(network.log)} requests went unanswered; no turn lost"
        )
