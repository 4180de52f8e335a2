"""A real OpenSimulator region, with avatars that log in to it."""

import asyncio
import uuid

from bridge.kit.archive import write_oar
from tests.opensim.process import Simulator
from tests.opensim.viewer import PASSWORD, Viewer, until

CENTRE = (128.0, 128.0, 26.0)


class OpenSim:
    def __init__(self, installed, folder):
        self.folder = folder
        self.simulator = Simulator(installed, folder / "opensim")
        self.avatars = []

    async def __aenter__(self):
        try:
            await self.simulator.start()
        except BaseException:
            await self.simulator.stop()
            raise
        return self

    async def __aexit__(self, *_):
        try:
            for avatar in self.avatars:
                lines = sorted((*avatar.heard, *avatar.dialogs), key=lambda each: each.at)
                text = "".join(f"{each.at:.2f} {each.text}\n" for each in lines)
                (self.folder / f"{avatar.name}.txt").write_text(text)
                await avatar.log_out()
        finally:
            await self.simulator.stop()

    @property
    def errors(self):
        """What scripts have reported on the debug channel."""
        return sorted({error for avatar in self.avatars for error in avatar.errors})

    async def add_avatar(self, name, at=None):
        """`name` is a first and a last name. Avatars that arrive on one spot would pile up."""
        at = at or (CENTRE[0] - 6 + 2 * len(self.avatars), CENTRE[1] - 4, CENTRE[2])
        account = f'{name} {PASSWORD} nobody@example.invalid {uuid.uuid4()} ""'
        await self.simulator.console(f"create user {account}", "created successfully")
        avatar = Viewer(name, self.simulator.address)
        self.avatars.append(avatar)
        await avatar.log_in(at)
        return avatar

    async def rez(self, owner, *objects):
        archive = self.folder / f"{uuid.uuid4()}.oar"
        write_oar(archive, objects)
        return await self.load(owner, archive)

    async def load(self, owner, archive):
        """Load an archive as the kit says to. Returns its things by name."""
        before = owner.things()
        command = f'load oar --merge --default-user "{owner.name}" "{archive}"'
        printed = await self.simulator.console(command, "Start scripts done", 180)
        faults = [line for line in printed if "[YEngine]: - " in line]
        assert not faults, "a script does not compile:\n" + "\n".join(faults)
        await until(lambda: owner.things() - before)
        await asyncio.sleep(2)
        return {await owner.name_of(thing): thing for thing in owner.things() - before}
