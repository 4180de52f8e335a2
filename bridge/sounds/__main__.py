"""Encode the Ogg files again after a tune has changed. Hosts then need no encoder."""

import io

import soundfile

from bridge.sounds import NAMES, OGG_FOLDER, wav

for name in NAMES:
    samples, rate = soundfile.read(io.BytesIO(wav(name)))
    soundfile.write(OGG_FOLDER / f"{name}.ogg", samples, rate, subtype="VORBIS")
