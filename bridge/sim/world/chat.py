"""Chat, listens and dialogs."""

from itertools import takewhile
from typing import Any

from bridge.sim import limits
from bridge.sim.events import Listen
from bridge.sim.language import is_key
from bridge.sim.limits import Breach, fit
from bridge.sim.place import Script


def _say(script: Script, channel: int, text: str, **how: Any) -> None:
    if channel == 0 or "to" in how:
        _count_line(script, how.get("to"))
    script.region.speak(script.thing, channel, fit("chat", text, limits.CHAT_BYTES), **how)


def _count_line(script: Script, to: str | None = None) -> None:
    """Raises Breach if the owner's objects have had their lines in open chat, or to that key."""
    region, since = script.region, script.region.now - limits.CHAT_SECONDS
    if len(region.chat) < limits.CHAT_LINES or region.chat[-limits.CHAT_LINES].at <= since:
        return
    own = {key for key, thing in region.things.items() if thing.owner is script.thing.owner}
    recent = takewhile(lambda said: said.at > since, reversed(region.chat))
    lines = sum(
        said.to == to and said.key in own and bool(to or not said.channel) for said in recent
    )
    if lines >= limits.CHAT_LINES:
        where = "to one listener" if to else "in open chat"
        raise Breach(f"over {limits.CHAT_LINES} lines {where} in {limits.CHAT_SECONDS} s")


def ll_whisper(script: Script, channel: int, text: str) -> None:
    _say(script, channel, text, reach=limits.WHISPER)


def _penalty(script: Script, channel: int) -> float:
    """OpenSimulator puts a script to sleep for its twelfth public line in a second."""
    if channel != 0 or not script.region.flavour.opensim:
        return 0.0
    began, lines = script.chatter
    now = script.region.now
    script.chatter = (now, 1) if now - began > 1 else (began, lines + 1)
    return 2.0 if script.chatter[1] >= 12 else 0.0


def ll_say(script: Script, channel: int, text: str) -> float:
    _say(script, channel, text, reach=limits.SAY)
    return _penalty(script, channel)


def ll_shout(script: Script, channel: int, text: str) -> float:
    _say(script, channel, text, reach=limits.SHOUT)
    return _penalty(script, channel)


def ll_region_say(script: Script, channel: int, text: str) -> None:
    if channel == 0:
        raise Breach("llRegionSay cannot use channel 0")
    _say(script, channel, text)


def ll_region_say_to(script: Script, target: str, channel: int, text: str) -> None:
    _say(script, channel, text, to=str(target))


def ll_instant_message(script: Script, target: str, text: str) -> None:
    _say(script, 0, text, to=str(target), scripts_hear=False)


def ll_owner_say(script: Script, text: str) -> None:
    ll_instant_message(script, script.thing.owner.key, text)


def ll_listen(script: Script, channel: int, name: str, key: str, text: str) -> int:
    listen = Listen(channel, name, key, text)
    for handle, other in script.listens.items():
        if other == listen:
            return handle
    if len(script.listens) >= limits.LISTENS:
        raise Breach(f"more than {limits.LISTENS} listens")
    script.last_listen += 1
    script.listens[script.last_listen] = listen
    return script.last_listen


def ll_listen_remove(script: Script, handle: int) -> None:
    script.listens.pop(handle, None)


def ll_listen_control(script: Script, handle: int, active: int) -> None:
    if handle in script.listens:
        script.listens[handle] = script.listens[handle]._replace(active=bool(active))


def _ask(script: Script, target: str, text: str, buttons: list[str], channel: int) -> None:
    if not is_key(target):
        raise Breach(f"a dialog for {str(target)!r}, which is no key")
    if not text:
        raise Breach("a dialog with an empty message")
    text = fit("a dialog's message", text, limits.DIALOG_BYTES)
    if avatar := script.region.avatar(target):
        avatar.show(script.thing, text, buttons, channel)


def ll_dialog(script: Script, target: str, text: str, buttons: list[Any], channel: int) -> None:
    if not 1 <= len(buttons) <= limits.BUTTONS:
        raise Breach(f"a dialog with {len(buttons)} buttons; it takes 1 to {limits.BUTTONS}")
    if any(type(label) is not str or not label for label in buttons):
        raise Breach(f"a dialog button is blank or not a string: {buttons}")
    labels = [fit("a button", label, limits.BUTTON_BYTES) for label in buttons]
    _ask(script, target, text, labels, channel)


def ll_text_box(script: Script, target: str, text: str, channel: int) -> None:
    _ask(script, target, text, [], channel)


def ll_load_url(script: Script, target: str, text: str, url: str) -> None:
    fit("llLoadURL's message", text, 254)
    url = fit("llLoadURL's address", url, 255)
    if avatar := script.region.avatar(target):
        avatar.urls.append(url)
