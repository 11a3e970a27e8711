"""Flames between flames."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from . import _core
from ._flame import Flame


class Animation:
    """A flame for every time. Make one with `keyframes`, `loop` or `sequence`, which copy their flames."""

    def __init__(self, native: _core.Animation, /) -> None:
        if not isinstance(native, _core.Animation):
            raise TypeError("an Animation is made by Animation.keyframes, Animation.loop or Animation.sequence")
        self._native = native

    @classmethod
    def keyframes(cls, flames: Iterable[Flame], *, stagger: float = 0) -> Self:
        """Passes through each flame at its `time`."""
        return cls(_core.keyframes(list(flames), stagger))

    @classmethod
    def loop(cls, flame: Flame) -> Self:
        """Each animated xform makes the flame's turns, from time 0 to 1."""
        return cls(_core.loop(flame))

    @classmethod
    def sequence(
        cls, flames: Iterable[Flame], *, loops: int = 1, closed: bool = False, stagger: float = 0, eased: bool = True
    ) -> Self:
        """From time 0, each loop and each transition takes 1."""
        return cls(_core.sequence(list(flames), loops, closed, stagger, eased))

    @property
    def start(self) -> float:
        return self._native.start()

    @property
    def end(self) -> float:
        return self._native.end()

    @property
    def seconds(self) -> float:
        """How long a loop or a sequence plays at its flames' pace; 0 for keyframes."""
        return self._native.seconds()

    def time_of(self, frame: float, frames: float) -> float:
        """The time that a frame shows, at the flames' pace, if the start is frame 0 and the end is frame `frames`."""
        return self._native.time_of(frame, frames)

    def at(self, time: float) -> Flame:
        return self._native.at(time)


def interpolate(first: Flame, second: Flame, share: float) -> Flame:
    """The flame so far from the first, at 0, to the second, at 1."""
    for name, flame in ("first", first), ("second", second):
        if not isinstance(flame, Flame):
            raise TypeError(f"{name} must be a flambeau.Flame, not {flame!r:.80}")
    return Animation.keyframes([replace(first, time=0), replace(second, time=1)]).at(share)
