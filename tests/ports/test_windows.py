"""What is different on Windows."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, Program
from PIL import Image

TINY = ["render", "ember.flame", "--size", "32x20", "--quality", "5"]


@pytest.mark.parametrize("yields", [True, False])
def test_a_picture_is_not_lost_when_another_program_has_the_old_one_open(windows, folder, yields):
    compiler = ROOT / ".cache/ports/windows-x86_64/bin/cc"
    subprocess.run([compiler, ROOT / "tests/ports/hold.c", "-o", folder / "hold.exe"], check=True)
    windows.run(*TINY, "-o", "a.png")
    holder = Program(["wine", "hold.exe", "a.png"], windows.environment, folder)
    with holder.start(*["yields"] * yields, stdin=subprocess.PIPE) as holding:
        assert holding.stdout.readline().strip() == b"held"
        _, said = windows.run(*TINY, "--size", "8x8", "-o", "a.png", status=0 if yields else 1)
    sizes = {path.name: Image.open(path).size for path in folder.glob("*.png")}
    assert sizes == ({"a.png": (8, 8)} if yields else {"a.png": (32, 20), "a-2.png": (8, 8)})
    assert yields or 'the new one is "a-2.png"' in said
    assert not list(folder.glob(".*"))


def test_a_checkpoint_is_replaced_while_it_is_open(windows, folder):
    for seed in "1", "2":
        windows.run(*TINY, "--seed", seed, "--checkpoint", f"{seed}.ckpt", "-o", "a.png")
    windows.run("merge", "1.ckpt", "2.ckpt", "-o", "1.ckpt", "--force")
    assert sorted(path.name for path in folder.iterdir()) == ["1.ckpt", "2.ckpt", "a.png", "ember.flame"]


@pytest.mark.parametrize("name, cause", [("take:2.png", "allows none of"), ("nowhere\\a.png", "does not exist")])
def test_a_name_that_cannot_be_written_is_refused(windows, name, cause):
    assert cause in windows.run(*TINY, "-o", name, status=1)[1]


def test_opencl_is_loaded_and_its_kernels_are_cached(windows):
    windows.run(*TINY, "--device", "opencl", "-o", "a.png")
    users = Path(windows.environment["WINEPREFIX"]) / "drive_c/users"
    assert list(users.glob("*/AppData/Local/Flambeau/cache/*.kernel"))


@pytest.mark.skipif("FLAMBEAU_WINDOWS_FFMPEG" not in os.environ, reason="no folder with ffmpeg.exe is named")
def test_ffmpeg_is_given_frames_and_sound(windows, folder):
    windows.environment = windows.environment | {"WINEPATH": os.environ["FLAMBEAU_WINDOWS_FFMPEG"]}
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=1", "söng.wav"], cwd=folder, check=True)
    job = ["animate", *TINY[1:], "--loop", "--audio", "söng.wav", "--fps", "10"]
    windows.run(*job, "-o", "vidéo.mp4")
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", "vidéo.mp4"]
    video, sound = json.loads(subprocess.run(probe, cwd=folder, capture_output=True, check=True).stdout)["streams"]
    assert (video["nb_frames"], float(sound["duration"])) == ("10", pytest.approx(1, abs=0.05))
