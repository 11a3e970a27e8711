"""Music for animations."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import FilePath, checked_count
from ._values import Track


class Sound:
    """The sound of a local file, decoded by ffmpeg. Pass one as `audio`, and it is decoded and analysed only once."""

    def __init__(self, path: FilePath) -> None:
        self._native = _core.Sound(path)
        self.path = Path(path)

    @property
    def seconds(self) -> float:
        return self._native.seconds()

    def level(self, seconds: float, track: Track | str = "level") -> float:
        """What a track hears at a time, from 0 to 1. A band, such as "bass", has the usual attack and release."""
        return self._native.level(Track(band=track) if isinstance(track, str) else track, seconds)

    def waveform(self, columns: int) -> NDArray[np.float32]:
        """The peak of each of so many equal stretches, from 0 to 1."""
        return np.array(self._native.waveform(checked_count("columns", columns, 10**7)), np.float32)


def reaction(text: str) -> Track:
    """The track that a text such as "xforms.0.weight=bass*0.5" means. Append it to a flame's `tracks`."""
    return _core.reaction(text)


Audio = Sound | FilePath | None


def native_sound(audio: Audio) -> _core.Sound | None:
    if audio is None:
        return None
    return (audio if isinstance(audio, Sound) else Sound(audio))._native
