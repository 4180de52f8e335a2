"""Time, chance, memory, and facts about the region and the script itself."""

from typing import Any

from bridge.sim import limits
from bridge.sim.events import Reset
from bridge.sim.language import Key, single
from bridge.sim.limits import Breach
from bridge.sim.place import Script
from bridge.sim.world.inventory import answer, require

DATA_SIM_RATING = 7


def ll_set_timer_event(script: Script, seconds: float) -> None:
    script.set_timer(seconds)


def ll_sleep(_script: Script, seconds: float) -> float:
    """The compiled script sleeps for what this returns."""
    return seconds


def ll_get_time(script: Script) -> float:
    return single(script.region.now - script.started)


def ll_reset_time(script: Script) -> None:
    script.started = script.region.now


def ll_get_and_reset_time(script: Script) -> float:
    elapsed = ll_get_time(script)
    ll_reset_time(script)
    return elapsed


def ll_get_unix_time(script: Script) -> int:
    return int(script.region.now)


def ll_frand(script: Script, limit: float) -> float:
    value = single(script.region.random.getrandbits(24) / 2**24 * limit)
    return value if value != limit else 0.0


def ll_generate_key(script: Script) -> Any:
    return Key(script.region.new_key())


def ll_get_used_memory(script: Script) -> int:
    return script.memory.code + script.memory.data


def ll_get_free_memory(script: Script) -> int:
    if script.region.flavour.opensim:
        return limits.OPENSIM_HEAP - script.memory.data
    return limits.SCRIPT_MEMORY - ll_get_used_memory(script)


def ll_get_script_name(script: Script) -> str:
    return script.name


def ll_reset_script(_script: Script) -> None:
    raise Reset


def ll_reset_other_script(script: Script, name: str) -> None:
    require(script, name, "script")
    if name == script.name:
        raise Reset
    script.thing.reset(name)


def ll_get_region_name(script: Script) -> str:
    return script.region.name


def ll_get_env(script: Script, name: str) -> str:
    facts = {
        "sim_channel": script.region.flavour.sim_channel,
        "sim_version": "simulated",
        "region_start_time": str(int(script.region.up_at)),
        "whisper_range": f"{limits.WHISPER:g}",
        "chat_range": f"{limits.SAY:g}",
        "shout_range": f"{limits.SHOUT:g}",
    }
    if name not in facts:
        raise Breach(f"the simulation lacks llGetEnv({name!r})")
    return facts[name]


def ll_request_simulator_data(script: Script, region: str, what: int) -> Any:
    if what != DATA_SIM_RATING:
        raise Breach(f"the simulation lacks llRequestSimulatorData for {what}")
    return answer(script, script.region.rating if region == script.region.name else "UNKNOWN")
