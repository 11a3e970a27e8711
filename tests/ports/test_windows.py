"""What is different on Windows."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, Program
from PIL import Image

TINY = ["render", "ember.flame", "--size", "32x20", "--quality", "5"]
COMPILERS = ROOT / ".cache/ports/windows-x86_64/bin"
FLAME = """<flame name="{name}" version="JWildfire V9.00" size="8 8" scale="2" quality="1">
<xform weight="1" blur="1" coefs="1 0 0 1 0 0" {more}/><palette count="2" format="RGB">FFFFFFFFFFFF</palette></flame>"""


@pytest.mark.parametrize("yields", [True, False])
def test_a_picture_is_not_lost_when_another_program_has_the_old_one_open(windows, folder, yields):
    subprocess.run([COMPILERS / "cc", ROOT / "tests/ports/hold.c", "-o", folder / "hold.exe"], check=True)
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


@pytest.mark.parametrize(
    "name, cause", [("take:2.png", "allows none of"), ("nowhere\\a.png", "does not exist"), ("aux.png", "for a device")]
)
def test_a_name_that_cannot_be_written_is_refused(windows, name, cause):
    assert cause in windows.run(*TINY, "-o", name, status=1)[1]


def test_nul_takes_what_is_not_wanted(windows, folder):
    windows.run(*TINY, "-o", "a.png", "--stats", "NUL")
    assert sorted(path.name for path in folder.iterdir()) == ["a.png", "ember.flame"]


@pytest.mark.parametrize("option, name", [("--stats", "A.PNG"), ("--checkpoint", "A.png"), ("--stats", "a.png.")])
def test_two_spellings_are_one_file(windows, folder, option, name):
    assert "a.png" in windows.run(*TINY, "-o", "a.png", option, name, status=1)[1].lower()
    assert [path.name for path in folder.iterdir()] == ["ember.flame"]


def test_the_file_on_standard_input_is_not_replaced(windows, folder):
    before = (folder / "ember.flame").read_bytes()
    windows.environment = windows.environment | {"WINEPATH": str(windows.words[1].parent)}
    windows.words = ["wine", "cmd", "/c"]
    assert "input file" in windows.run("flambeau convert - --set quality=7 -o ember.flame <ember.flame", status=1)[1]
    assert (folder / "ember.flame").read_bytes() == before


def test_a_flame_does_not_choose_its_pictures_folder(windows, folder):
    (folder / "a.flame").write_text(FLAME.format(name="..\\up:1", more=""))
    windows.environment = windows.environment | {"in": "a.flame", "name_enable": "1"}
    windows.run("flam3-render")
    assert [path.name for path in folder.glob("*.png")] == [".._up_1.png"]


def test_an_image_outside_the_folder_is_not_even_asked_after(windows, folder):
    outside = folder.parent / f"{folder.name}-outside"
    field = f'wfield_type="IMAGE_MAP" wfield_weight_intensity="1" wfield_cmap_filename="Z:{outside}/a.png"'
    (folder / "a.flame").write_text(FLAME.format(name="a", more=field))
    windows.environment = windows.environment | {"WINEDEBUG": "-all,+file"}
    opened = [line for line in windows.run("render", "a.flame", status=1)[1].splitlines() if "CreateFileW" in line]
    assert any("a.png" in line for line in opened)
    assert not [line for line in opened if f'"Z:{outside}' in line.replace("\\\\", "/")]


def test_cuda_is_loaded_from_beside_the_program(windows, folder):
    program = shutil.copy(windows.words[1], folder)
    windows.words = ["wine", program]
    windows.environment = windows.environment | {"STUB_CUDA_LOG": "loaded"}

    def stand_in(source, name, *flags):
        words = [COMPILERS / "c++", "-std=c++20", "-shared", *flags, ROOT / "tests/driver/stubs" / source]
        subprocess.run([*words, "-o", folder / name], check=True)

    stand_in("cuda.cpp", "nvcuda.dll")
    assert "nvrtc64_130_0.dll" in windows.run(*TINY, "--device", "cuda", "-o", "a.png", status=1)[1]
    stand_in("nvrtc.cpp", "nvrtc64_120_0.dll", "-DVERSION=12080", "-DNEWEST=120")
    windows.run(*TINY, "--device", "cuda", "-o", "a.png")
    assert set((folder / "loaded").read_text().splitlines()) == {"cubin 12080 90"}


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
