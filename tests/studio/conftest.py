"""A studio in a scratch folder, and a headless browser that looks at it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from client import api
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("FLAMBEAU_PROGRAM", str(ROOT / "build/flambeau"))
FLAME = """<flame name="{name}" version="Flambeau 1" size="320 200" scale="70" quality="{quality}" brightness="8">
<xform weight="1" color="0" linear="1" coefs="0.8 0.1 -0.1 0.8 -0.2 -0.2"/>
<xform weight="1" color="0.5" swirl="1" coefs="0.5 0 0 0.5 0.4 -0.4"/>
<xform weight="1" color="1" linear="1" coefs="0.5 0 0 0.5 -0.4 0.4"/>
<palette count="4" format="RGB">FF4020FFC04040C0FF8040FF</palette></flame>
"""

expect.set_options(timeout=60_000)
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="there is no ffmpeg")
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def flame_text(name="first", quality=4):
    return FLAME.format(name=name, quality=quality)


class Studio:
    def __init__(self, folder):
        self.folder = folder
        self.process = None
        self.port = 0

    def start(self, *arguments, **environment):
        self.stop()
        command = [PROGRAM, "studio", *arguments, "--device", "cpu", "--no-browser", "--port", str(self.port)]
        # Beside the folder, so that its files are only those of the test.
        homes = {"XDG_STATE_HOME": f"{self.folder}-state", "FLAMBEAU_CACHE": f"{self.folder}-cache"}
        self.process = subprocess.Popen(
            command, cwd=self.folder, env=os.environ | homes | environment, stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip()
        port, self.token = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/([0-9a-f]{32})/", self.address).groups()
        self.port = int(port)

    def stop(self):
        if self.process:
            assert self.process.poll() is None, "the server has died"
            self.process.kill()
            self.process.communicate()
            self.process = None

    def run(self, *arguments):
        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, text=True, check=False)

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


@pytest.fixture
def studio(tmp_path):
    (tmp_path / "one.flame").write_text(flame_text())
    running = Studio(tmp_path)
    running.start("one.flame")
    yield running
    running.stop()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))


@pytest.fixture(scope="session")
def firefox(playwright):
    return playwright.firefox.launch(channel="moz-firefox", executable_path=shutil.which("firefox-esr"))


@pytest.fixture
def browser(request):
    """Chromium, unless the test is marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def page(browser, studio):
    """Fails if the page throws, or asks any other server for anything."""
    context = browser.new_context(viewport={"width": 900, "height": 600})
    if browser.browser_type.name == "chromium":
        context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(60_000)
    opened = context.new_page()
    faults = []
    opened.on("pageerror", lambda error: faults.append(error.message))
    own = f"http://127.0.0.1:{studio.port}/"
    opened.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(own) or faults.append(sent.url))
    opened.goto(studio.address)
    yield opened
    context.close()
    assert faults == []


@pytest.fixture
def flame(studio):
    return json.loads(api(studio, "start")[1])["entries"][0]["flame"]
