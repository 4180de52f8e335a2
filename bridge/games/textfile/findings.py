"""What a reader finds wrong with a file."""

from bridge.games.game import Fault, Faults

MAX_FINDINGS = 200


class Findings:
    """Faults keep a file from being used. Warnings only tell its writer how it was read."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []

    def fault(self, line: int, message: str) -> None:
        """Raises Faults once there are so many that reading on would help nobody."""
        if len(self.faults) == MAX_FINDINGS:
            raise Faults([*_by_line(self.faults), Fault(0, "there are more faults after these")])
        self.faults.append(Fault(line, message))

    def warn(self, line: int, message: str) -> None:
        if len(self.warnings) < MAX_FINDINGS:
            self.warnings.append(Fault(line, message))
        elif len(self.warnings) == MAX_FINDINGS:
            self.warnings.append(Fault(0, "there are more warnings than are shown"))

    def raise_faults(self) -> None:
        """Raise the faults in the order of their lines, if there are any."""
        if self.faults:
            raise Faults(_by_line(self.faults))


def _by_line(faults: list[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda fault: fault.line)
