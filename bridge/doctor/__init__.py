"""What usually goes wrong between a board and its bridge, in plain words and with the cure."""

from bridge.doctor.address import check_address, is_private, never_called, probe, read_address
from bridge.doctor.boards import Checkup, address_in_use, check_boards, spell_time
from bridge.doctor.report import bug_report
from bridge.kit.checks import Finding

__all__ = [
    "Checkup",
    "Finding",
    "address_in_use",
    "bug_report",
    "check_address",
    "check_boards",
    "is_private",
    "never_called",
    "probe",
    "read_address",
    "spell_time",
]
