import pytest

from tests.opensim.process import require_confinement


def test_it_refuses_to_start_beside_a_real_network():
    require_confinement(["lo"])
    with pytest.raises(pytest.fail.Exception, match="would listen on eth0"):
        require_confinement(["lo", "eth0"])
