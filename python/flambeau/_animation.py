"""Flames between flames."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Self, Unpack

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._arguments import FilePath, Pixels, checked_count
from ._devices import checked_threads, usable_device, watched
from ._flame import Flame
from ._jobs import Framing, FramingTo, Stats, on_renderer, request_of
from ._settings import Keys, curve_text
from ._sound import Audio, native_sound


class Animation:
    """A flame for every time. Make one with `of`, `keyframes`, `loop` or `sequence`, which copy their flames."""

    def __init__(self, native: _core.Animation, /) -> None:
        if not isinstance(native, _core.Animation):
            raise TypeError("an Animation is made by Animation.keyframes, Animation.loop or Animation.sequence")
        self._native = native
        # The library only borrows these.
        self._functions: list[Callable[[float], float]] = []

    @classmethod
    def of(cls, flame: Flame) -> Self:
        """Only its curves move."""
        return cls.keyframes([flame])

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

    def with_curve(self, path: str, curve: Keys | Callable[[float], float]) -> Self:
        """A new animation, in which a setting follows a curve as `Flame.add_curve` takes it, or a function.

        The function takes the seconds, from 0 on. It is called from several threads, in any order, and a few times for
        each frame, so it must depend on nothing else.
        """
        if callable(curve):
            changed = type(self)(self._native.following(path, curve))
            changed._functions.append(curve)
        else:
            changed = type(self)(self._native.with_curve(path, curve_text(curve)))
        changed._functions += self._functions
        return changed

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

    def at(self, time: float = 0, *, seconds: float | None = None) -> Flame:
        """With its curves at `seconds`, or else at each flame's own `frame`."""
        return self._native.at(time, seconds)

    def count_frames(self, *, seconds: float | None = None, fps: float | None = None, audio: Audio = None) -> int:
        """Without `seconds` or `audio`, a loop or a sequence keeps its pace, and keyframes take a frame a unit.

        One flame, a loop or a sequence lasts at least to its last key. `fps` is 30, or that of JWildfire's curves.
        """
        return self._timeline(None, seconds, fps, audio, {}).frames()

    def _timeline(
        self, frames: int | None, seconds: float | None, fps: float | None, audio: Audio, asked: Framing
    ) -> _core.Timeline:
        size, quality = asked.get("size"), asked.get("quality")
        native = self._native if size is None and quality is None else self._native.sized(size, quality)
        return _core.Timeline(native, frames, seconds, native.fps() if fps is None else fps, native_sound(audio))

    def render(
        self,
        frame: int,
        *,
        frames: int | None = None,
        seconds: float | None = None,
        fps: float | None = None,
        audio: Audio = None,
        dtype: DTypeLike = np.uint8,
        **keywords: Unpack[Framing],
    ) -> Pixels:
        """One frame with its motion blur, counting from 0. The whole is `frames` long, or as `count_frames` says.

        Of the keywords of `Flame.render` it takes size, quality, seed, precision, steer, y_up, alpha, denoise, crop,
        memory_limit, device, threads and progress.
        """
        timeline = self._timeline(frames, seconds, fps, audio, keywords)
        number = checked_count("frame", frame, timeline.frames() - 1)
        return on_renderer(_core.render_frame, (timeline, number), keywords, Framing, dtype)

    def render_to(
        self,
        path: FilePath,
        *,
        frames: int | None = None,
        seconds: float | None = None,
        fps: float | None = None,
        audio: Audio = None,
        codec: str | None = None,
        begin: int = 0,
        end: int | None = None,
        skip_existing: bool = False,
        **keywords: Unpack[FramingTo],
    ) -> Stats:
        """Writes the frames from `begin` to `end`, both included, to a video or to numbered pictures.

        A .mp4, .webm, .mov or .gif needs ffmpeg. "f.png" gives "f-00000.png" and so on, and "f%03d.png" "f000.png".
        If it is interrupted the finished frames stay, and `skip_existing` resumes from them. It takes the keywords of
        `render`, but for `dtype`, and those that `Flame.render_to` adds. A video's `depth` is 8 or 10.

        `audio`, a `Sound` or its file, feeds the tracks that follow sound and goes into the video. `codec` is such as
        "hevc" or "av1".
        """
        timeline = self._timeline(frames, seconds, fps, audio, keywords)
        checked_threads(keywords.get("threads", 0))
        request, device = request_of(keywords, FramingTo), usable_device(keywords.get("device", "auto"))
        return watched(
            lambda watch: _core.render_movie(device, request, watch, timeline, path, begin, end, skip_existing, codec),
            keywords.get("progress"),
        )


def interpolate(first: Flame, second: Flame, share: float) -> Flame:
    """The flame so far from the first, at 0, to the second, at 1."""
    for name, flame in ("first", first), ("second", second):
        if not isinstance(flame, Flame):
            raise TypeError(f"{name} must be a flambeau.Flame, not {flame!r:.80}")
    return Animation.keyframes([replace(first, time=0), replace(second, time=1)]).at(share)
