import subprocess
import sys
import threading

import numpy as np
import pytest
from PIL import Image

import flambeau
from flambeau import Animation


def test_keys_text_and_a_function_give_one_picture(flame):
    still = Animation.of(flame)
    flame.add_curve("rotate", {0: 0, 2: 64})
    frames = [
        each.render(30, seconds=2)
        for each in (
            Animation.of(flame),
            still.with_curve("rotate", "0:0,2:64"),
            still.with_curve("rotate", lambda seconds: 32 * seconds),
        )
    ]
    assert all(np.array_equal(frames[0], other) for other in frames[1:])
    assert not np.array_equal(frames[0], still.render(30, seconds=2))
    assert Animation.of(flame).count_frames() == 60
    assert Animation.of(flame).at(seconds=0.5).camera.rotate == 16


def test_a_function_is_called_from_the_rendering_threads(flame):
    callers = set()

    def angle(seconds):
        callers.add(threading.get_ident())
        return 90 * seconds**0.5

    animation = Animation.loop(flame).with_curve("rotate", angle).with_curve("zoom", lambda seconds: seconds)
    animation.render_to("f%d.png", frames=6, threads=3, quality=5)
    assert len(callers) > 2
    assert np.array_equal(Image.open("f4.png"), animation.render(4, frames=6, quality=5))


def test_a_functions_failure_comes_before_any_frame(flame, tmp_path):
    with pytest.raises(ZeroDivisionError):
        Animation.of(flame).with_curve("rotate", lambda t: 1 / (t - 1)).render_to("f%d.png", seconds=2)
    assert not list(tmp_path.iterdir())
    with pytest.raises(TypeError, match="must be a number, not None"):
        Animation.of(flame).with_curve("rotate", lambda t: None)
    with pytest.raises(flambeau.Error, match='unknown setting "rotat"'):
        Animation.of(flame).with_curve("rotat", abs)
    with pytest.raises(TypeError, match="with_curve"):
        flame.add_curve("rotate", abs)


def test_python_ends_while_a_function_is_being_called(examples):
    script = f"""
import threading, flambeau
busy = threading.Event()
def angle(seconds):
    if threading.current_thread().name.startswith("Dummy"):
        busy.set()
    return seconds
movie = flambeau.Animation.of(flambeau.load({str(examples / "ember.flame")!r})[0]).with_curve("rotate", angle)
keywords = dict(frames=500, size=(32, 20), quality=1, threads=3)
threading.Thread(target=movie.render_to, args=["f%d.png"], kwargs=keywords, daemon=True).start()
assert busy.wait(30)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60, check=False).returncode == 0


def test_a_frame_takes_a_size_and_a_quality(flame):
    flame.add_curve("scale", "0:20,1:40")
    asked = Animation.of(flame).render(9, size=(32, 20), quality=3)
    flame.resize(32, 20)
    flame.quality = 3
    assert flame.tracks[0].envelope.keys == [0, 10, 1, 20]
    assert np.array_equal(asked, Animation.of(flame).render(9))


def test_removing_an_xform_leaves_the_others_their_curves(flame):
    count = len(flame.xforms)
    flame.add_curve("xforms.0.color", {0: 0, 1: 1})
    flame.add_curve("xforms.1.weight", {0: 1, 1: 2})
    flame.remove_xform(0)
    assert (len(flame.xforms), [track.path for track in flame.tracks]) == (count - 1, ["xforms.0.weight"])
