import io

import numpy as np
import pytest
import soundfile

from bridge import sounds
from tools.sounds import samples


@pytest.mark.parametrize("name", sounds.NAMES)
def test_a_sound_can_be_uploaded_and_its_files_are_up_to_date(name):
    facts = soundfile.info(io.BytesIO(sounds.wav(name)))
    assert (facts.samplerate, facts.channels, facts.subtype) == (44100, 1, "PCM_16")
    assert 0.3 < facts.duration < 3
    made, _ = soundfile.read(io.BytesIO(sounds.wav(name)))
    assert np.allclose(made * 32768, samples(name), atol=1)
    assert 0.5 < np.abs(made).max() < 0.9
    assert max(abs(made[0]), abs(made[-1])) < 0.005, "it would click"
    kept, rate = soundfile.read(io.BytesIO(sounds.ogg(name)))
    assert (rate, len(kept)) == (44100, len(made))
    assert np.corrcoef(made, kept)[0, 1] > 0.95
