import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import flambeau
from flambeau import _devices

ENDLESS = 1e9


class Stop(Exception):
    pass


def test_python_runs_during_a_render_and_can_cancel_it(flame):
    expected, shares = flame.render(), []

    def progress(share):
        shares.append(share)
        if len(shares) > 2 and share > 0:
            raise Stop

    with pytest.raises(Stop):
        flame.render(quality=ENDLESS, progress=progress)
    assert shares == sorted(shares)
    assert np.array_equal(flame.render(progress=shares.append), expected)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    "call",
    [
        "flame.render(quality={}, progress=report)",
        "flambeau.render_many([flame] * 4, quality={}, progress=report)",
        "flambeau.Progressive(flame).refine({}, progress=report)",
    ],
)
def test_ctrl_c_ends_a_render(flame, call):
    flambeau.save(flame, "a.flame")
    script = f"""
import flambeau, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
flame = flambeau.load("a.flame")[0]
report = lambda share: print(flush=True)
{call.format(ENDLESS)}"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=20)[1].endswith(b"KeyboardInterrupt\n")
        finally:
            process.kill()


def test_python_ends_quietly_while_daemon_threads_are_at_work(flame):
    flambeau.save(flame, "a.flame")
    script = f"""
import flambeau, threading, time
flame = flambeau.load("a.flame")[0]
def repeat(work):
    while True:
        work()
for work in (
    lambda: flame.render(quality={ENDLESS}, threads=1),
    lambda: flambeau.to_xml(flame),
    lambda: flambeau.load("a.flame"),
    flambeau.list_variations,
    lambda: flambeau.random_flame(1, options=flambeau.BreedOptions(tries=1)),
):
    threading.Thread(target=repeat, args=[work], daemon=True).start()
time.sleep(0.1)"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=20)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_threads_get_the_pictures_that_one_would(flame):
    def render(seed):
        return flame.render(seed=seed, threads=1)

    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(render, range(12))), [render(seed) for seed in range(12)])


def test_a_renderer_serves_the_next_call(flame):
    flame.render(device="cpu", threads=3)
    (first,) = _devices._idle["cpu", 3]
    flame.render(device="cpu", threads=3)
    assert _devices._idle["cpu", 3] == [first]


def render_on(flame, device):
    return flame.render(device=device)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_during_a_render_renders(flame):
    expected = flame.render(device="cpu")
    flame.render()

    def fork_and_stop(_):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert np.array_equal(pool.apply_async(render_on, (flame, "auto")).get(30), expected)
            with pytest.raises(flambeau.Error, match="after a fork"):
                pool.apply_async(render_on, (flame, "opencl")).get(30)
        raise Stop

    with pytest.raises(Stop):
        flame.render(quality=ENDLESS, threads=1, progress=fork_and_stop)
