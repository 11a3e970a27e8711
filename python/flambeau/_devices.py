"""Opens devices, keeps renderers between calls, and runs work so that it can be watched and interrupted."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from . import _core
from ._arguments import checked_count
from ._base import DeviceInfo

Progress = Callable[[float], object]
Result = TypeVar("Result")

_WATCH_SECONDS = 0.05
_MOST_THREADS = 4096

# Taking from a list and adding to it are atomic, so there is no lock that a fork could leave held.
_idle: dict[tuple[str, int], list[_core.Renderer]] = {}
# The process that started the GPUs' drivers, which are of no use in one forked from it.
_driver_process: int | None = None

os.register_at_fork(after_in_child=_idle.clear)


def _claim_drivers() -> bool:
    """Whether this process can use GPUs. Even looking for one starts its driver."""
    global _driver_process
    _driver_process = _driver_process or os.getpid()
    return _driver_process == os.getpid()


def devices() -> list[DeviceInfo]:
    """Every device, and each back end that has none with the reason."""
    _claim_drivers()
    return _core.devices()


def checked_threads(threads: int) -> int:
    return checked_count("threads", threads, _MOST_THREADS)


def usable_device(device: str) -> str:
    """The name to open it by, in this process."""
    if not isinstance(device, str):
        raise TypeError(f'device must be a name such as "cpu" or "cuda:0", not {device!r}')
    if device == "cpu" or _claim_drivers():
        return device
    if device != "auto":
        raise _core.Error(f'"{device}" cannot be used after a fork from a process that looked for a GPU; use "spawn"')
    return "cpu"


@contextmanager
def borrowed_renderer(device: str, threads: int) -> Iterator[_core.Renderer]:
    """A renderer that no other thread is using."""
    key = usable_device(device), checked_threads(threads)
    idle = _idle.setdefault(key, [])
    try:
        renderer = idle.pop()
    except IndexError:
        renderer = _core.Renderer(*key)
    try:
        yield renderer
    finally:
        idle.append(renderer)


def watched(work: Callable[[_core.Watch], Result], progress: Progress | None) -> Result:
    """Runs `work` on another thread, so that this one can report progress and take Ctrl-C. An exception cancels it."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of the share done, not {progress!r}")
    watch = _core.Watch()
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(watch))
        except BaseException as error:
            outcome.set_exception(error)
        finally:
            finished.set()

    finished = threading.Event()
    # Only the caller should keep the interpreter alive. If that ends first, the work is cancelled and waited for.
    worker = threading.Thread(target=run, name="flambeau", daemon=True)
    try:
        worker.start()
        while not finished.wait(_WATCH_SECONDS):
            if progress is not None:
                progress(watch.share())
    finally:
        watch.cancel()
        if worker.is_alive():
            finished.wait()
    result = outcome.result()
    if progress is not None:
        progress(1.0)
    return result
