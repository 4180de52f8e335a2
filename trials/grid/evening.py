"""Hours of long names, riders, passers-by, a HUD and outages: do the scripts stay small?"""

from collections import defaultdict
from random import Random

from bridge.kit import scripts
from bridge.rehearsal.rig import WHOLE_KIT, rehearse
from bridge.sim.limits import MEMORY_BUDGET
from bridge.sim.players import sit_on_own_token
from trials import require
from trials.grid.party import Party

# Display names hold 31 characters, and these cost the most on the wire.
NAMES = [f"{number}{'🎲桜' * 15}"[:31] for number in range(20)]

SAMPLE_SECONDS = 30
SLACK = 1.25
"""How much more data the second half may peak at than the first."""


async def spend(hours: float, seed: int) -> str:
    async with rehearse(seed=seed) as rig:
        region, chance = rig.region, Random(seed)
        party = await Party.gather(rig, await rig.add_board(inventory=WHOLE_KIT), NAMES, seed)
        hud = rig.owner.wear(scripts.hud(), scripts.HUD_PRIMS)
        stand = region.rez(rig.owner, scripts.pose_stand(), inventory={"Disco": "animation"})
        watched = party.thing.scripts | hud.scripts | stand.scripts
        region.network.loss = 0.03
        samples, games = int(hours * 3600 / SAMPLE_SECONDS), 0
        data: dict[str, list[int]] = defaultdict(list)
        for sample in range(samples):
            region.network.down = sample % 40 in (10, 11)
            # They touch, and never answer, so their dialogs stay open.
            for _ in range(20 if sample % 20 == 10 else 2):
                passer = region.add_avatar(chance.choice(NAMES))
                passer.touch(party.thing)
                passer.say("/me " + "hums " * 200)
                region.at(20, passer.leave)
            for player in party.players:
                if not player.avatar.seat:
                    sit_on_own_token(player.avatar, party.thing)
            await region.run(SAMPLE_SECONDS)
            if not party.board.table.running:
                games += 1
                rig.owner.say("/gr again")
            for name, script in watched.items():
                data[name].append(script.memory.data)
        lines = [
            f"{hours:g} hours, {games} games won. In KiB; the budget is {MEMORY_BUDGET // 1024}:",
            "",
            "| Script | Code | Most data, first half | Most data, second half | Peak |",
            "|---|---|---|---|---|",
        ]
        for name, script in watched.items():
            first, second = max(data[name][: samples // 2]), max(data[name][samples // 2 :])
            require(second <= first * SLACK + 2048, f"{name}'s data grew from {first} to {second}")
            sizes = script.memory.code, first, second, script.memory.peak
            lines.append(f"| {name} | {' | '.join(f'{size / 1024:.1f}' for size in sizes)} |")
        return "\n".join(lines)
