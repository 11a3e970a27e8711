"""The downloads that `make packages` has made, each under what can run it here."""

import os
import shutil
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@dataclass
class Program:
    words: list
    environment: dict
    folder: Path = ROOT

    def start(self, *arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.Popen([*self.words, *arguments], cwd=self.folder, env=os.environ | self.environment, **pipes)

    def run(self, *arguments, given=b"", status=0):
        """What it wrote to its two outputs."""
        process = self.start(*arguments, stdin=subprocess.PIPE)
        output, complaint = process.communicate(given, timeout=300)
        assert process.returncode == status, complaint
        return output, complaint.decode()


def download(ending):
    (found,) = (ROOT / "build-ports").glob(f"flambeau-*-{ending}")
    return found


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    """The zip's program in a new prefix."""
    home = tmp_path_factory.mktemp("wine")
    zipfile.ZipFile(download("windows-x86_64.zip")).extractall(home)
    (program,) = home.glob("*/flambeau.exe")
    environment = {"WINEPREFIX": str(home / "prefix"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
    for command in ["wineboot", "--init"], ["wineserver", "--wait"], ["wineserver", "--persistent"], ["wineboot"]:
        subprocess.run(command, env=os.environ | environment, stderr=subprocess.DEVNULL, check=True)
    # Windows comes with fonts, and Wine with none.
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", home / "prefix/drive_c/windows/Fonts")
    yield ["wine", program], environment
    subprocess.run(["wineserver", "--kill"], env=os.environ | environment, check=False)


@pytest.fixture
def folder(tmp_path):
    shutil.copy(ROOT / "examples/ember.flame", tmp_path)
    return tmp_path


@pytest.fixture
def native(folder):
    return Program([ROOT / "build/flambeau"], {}, folder)


@pytest.fixture
def windows(wine, folder):
    return Program(*wine, folder)


@pytest.fixture(params=["windows-x86_64", "linux-aarch64", "linux-x86_64"])
def port(request, folder):
    if request.param.startswith("windows"):
        return request.getfixturevalue("windows")
    emulator = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"] if request.param.endswith("aarch64") else []
    homes = {"XDG_STATE_HOME": str(folder / "state"), "FLAMBEAU_CACHE": str(folder / "cache")}
    return Program([*emulator, download(request.param)], homes, folder)
