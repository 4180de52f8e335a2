"""The kinds of site, and reading one from a host's form."""

from collections.abc import Mapping

from pydantic import ValidationError

from bridge.publish import guard
from bridge.publish.discord import Discord
from bridge.publish.discourse import Discourse
from bridge.publish.post import SettingsError
from bridge.publish.site import Site

KINDS: dict[str, type[Site]] = {Discord.kind: Discord, Discourse.kind: Discourse}


def read_site(kind: str, fields: Mapping[str, object], *, allow_private: bool = False) -> Site:
    """Check what a host typed. Fields that this kind of site lacks are ignored."""
    if kind not in KINDS:
        raise SettingsError(f"Choose a kind of site: {' or '.join(KINDS)}.")
    try:
        site = KINDS[kind].model_validate(dict(fields))
    except ValidationError as error:
        faults = (
            str(fault.get("ctx", {}).get("error", f"The {fault['loc'][0]} must be text."))
            for fault in error.errors()
        )
        raise SettingsError(" ".join(faults)) from None
    if not allow_private and (objection := guard.objection(site.url)):
        raise SettingsError(objection)
    return site
