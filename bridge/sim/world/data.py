"""Linkset data."""

from bridge.sim.limits import Breach, whole
from bridge.sim.place import Script

OK, NO_KEY, PROTECTED, NOT_FOUND, NO_UPDATE = 0, 2, 3, 4, 5
RESET, UPDATE, DELETE = 0, 1, 2
PASSWORD_BYTES = 32


def ll_linkset_data_available(script: Script) -> int:
    thing, flavour = script.thing, script.region.flavour
    text = whole("".join([*thing.data, *thing.data.values()]))
    if flavour.opensim:  # counts characters, and the passwords themselves
        used = len((text + "".join(thing.passwords.values())).encode("utf-16-le")) // 2
    else:
        used = len(text.encode()) + PASSWORD_BYTES * len(thing.passwords)
    return flavour.linkset_data_bytes - used


def ll_linkset_data_read_protected(script: Script, name: str, password: str) -> str:
    # OpenSimulator lets any password read an entry that has none.
    needed = script.thing.passwords.get(name, password if script.region.flavour.opensim else "")
    return script.thing.data.get(name, "") if needed == password else ""


def ll_linkset_data_write_protected(script: Script, name: str, value: str, password: str) -> int:
    thing = script.thing
    if not name or not value:
        return ll_linkset_data_delete_protected(script, name, password)
    if name in thing.data and thing.passwords.get(name, "") != password:
        return PROTECTED
    if thing.data.get(name) == value:
        return NO_UPDATE
    thing.data[name] = value
    if password:
        thing.passwords[name] = password
    if ll_linkset_data_available(script) < 0:
        raise Breach(f"linkset data is full: it holds {script.region.flavour.linkset_data_bytes}")
    thing.post("linkset_data", UPDATE, name, "" if password else value)
    return OK


def ll_linkset_data_delete_protected(script: Script, name: str, password: str) -> int:
    thing = script.thing
    if name not in thing.data:
        return NOT_FOUND if name else NO_KEY
    if thing.passwords.get(name, "") != password:
        return PROTECTED
    del thing.data[name]
    thing.passwords.pop(name, None)
    thing.post("linkset_data", DELETE, name, "")
    return OK


def ll_linkset_data_read(script: Script, name: str) -> str:
    return ll_linkset_data_read_protected(script, name, "")


def ll_linkset_data_write(script: Script, name: str, value: str) -> int:
    return ll_linkset_data_write_protected(script, name, value, "")


def ll_linkset_data_delete(script: Script, name: str) -> int:
    return ll_linkset_data_delete_protected(script, name, "")


def ll_linkset_data_count_keys(script: Script) -> int:
    return len(script.thing.data)


def ll_linkset_data_reset(script: Script) -> None:
    script.thing.data.clear()
    script.thing.passwords.clear()
    script.thing.post("linkset_data", RESET, "", "")
