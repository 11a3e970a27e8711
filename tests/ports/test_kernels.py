"""The OpenCL kernels under a second implementation that looks for races, and through Clang for AMD's GPUs."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / "build/flambeau"
FLAME = """<flame version="Flambeau 1" size="16 12" scale="4" quality="20" brightness="8" estimator_radius="{radius}">
<xform weight="1" color="0" julian="1" julian_power="3" julian_dist="-1" coefs="0.8 0.1 -0.1 0.8 -0.2 -0.2"/>
<xform weight="1" color="1" blur="0.5" swirl="1" coefs="0.5 0 0 0.5 0.4 -0.4" chaos="1 0"/>
<palette count="2" format="RGB">FF402040C0FF</palette></flame>"""
JOBS = {
    "direct": (3, ["--plot", "direct"]),
    "binned": (0, ["--plot", "binned"]),
    "double": (0, ["--precision", "double"]),
    "solid": (0, ["--set", "solid=1"]),
    "steered": (0, ["--steer", "on", "--set", "sub_batch_size=2", "fuse=2", "--plot", "direct"]),
}


def draw(folder, device, options, **environment):
    command = [PROGRAM, "render", "a.flame", "--device", device, "-o", f"{device}.png", *options]
    done = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True, check=True)
    return np.asarray(Image.open(folder / f"{device}.png").reduce(4), float), done.stderr


@pytest.fixture(scope="module", params=JOBS)
def simulated(request, tmp_path_factory):
    folder, (radius, options) = tmp_path_factory.mktemp("oclgrind"), JOBS[request.param]
    (folder / "a.flame").write_text(FLAME.format(radius=radius))
    (folder / "oclgrind.icd").write_text("/usr/lib/oclgrind/liboclgrind-rt-icd.so")
    checks = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_CHECK_API": "1", "OCLGRIND_MAX_ERRORS": "5"}
    return folder, options, *draw(folder, "opencl", options, OCL_ICD_VENDORS=".", FLAMBEAU_CACHE="cache", **checks)


def test_oclgrind_finds_nothing_and_draws_the_cpus_picture(simulated):
    folder, options, picture, printed = simulated
    assert [line for line in printed.splitlines() if not line.endswith(" generated.")] == []
    assert picture.max() > 50
    assert np.abs(picture - draw(folder, "cpu", options)[0]).mean() < 6


def sources_in(cache):
    """An entry has a checksum, its key's length and the key, which ends in the options and the text."""
    for entry in cache.glob("*.kernel"):
        content = entry.read_bytes()
        yield content[32 : 32 + int(content[16:32], 16)].partition(b" -w\n")[2]


@pytest.mark.parametrize("gpu", ["gfx803", "gfx90a", "gfx1100"])
def test_clang_compiles_them_for_amd(simulated, gpu):
    sources = list(sources_in(simulated[0] / "cache"))
    assert len(sources) >= 2
    command = ["clang-22", "-x", "cl", "-cl-std=CL1.2", "--target=amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-nogpulib"]
    for source in sources:
        done = subprocess.run([*command, "-O1", "-S", "-o", "-", "-"], input=source, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        assert b".amdhsa_kernel" in done.stdout
