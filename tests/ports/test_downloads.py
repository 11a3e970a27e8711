"""What every download must do, held against the program that is built for this machine."""

import contextlib
import io
import json
import re
import signal
import time
import urllib.request

import numpy as np
import pytest
from PIL import Image

SMALL = ["--size", "96x60", "--device", "cpu"]
TEXT = """<flame version="JWildfire V9.00" size="96 60" scale="20" quality="20" brightness="20">
<xform weight="1" text_wf="1" text_wf_text="466C616D62656175C3A9" text_wf_font_name="4E6F6E65" coefs="1 0 0 1 0 0"/>
<palette count="2" format="RGB">FFFFFFFFFFFF</palette></flame>"""


def levels(file):
    return np.asarray(Image.open(file).convert("RGB"), float)


def distance(one, other):
    return np.abs(np.subtract(*(levels(each).reshape(15, 4, 24, 4, 3).mean((1, 3)) for each in (one, other)))).mean()


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


@pytest.mark.parametrize("options", [[], ["--precision", "double"], ["--denoise"], ["--steer", "on"]], ids=" ".join)
def test_it_draws_the_same_picture(port, native, folder, options):
    for program, name in (port, "port.png"), (native, "native.png"):
        program.run("render", "ember.flame", *SMALL, "--quality", "200", *options, "-o", name)
    assert distance(folder / "port.png", folder / "native.png") < 2


def test_a_chaotic_orbit_goes_the_same_way(port, native, folder):
    (folder / "orbit.flame").write_text(re.sub(r"text_wf=.*(?= coefs)", 'threeply="1"', TEXT))
    for program, name in (port, "port.png"), (native, "native.png"):
        program.run("render", "orbit.flame", *SMALL, "--quality", "200", "-o", name)
    assert levels(folder / "native.png").mean() > 10
    assert distance(folder / "port.png", folder / "native.png") < 1


def test_a_seed_gives_the_same_pixels_at_any_thread_count(port, folder):
    for threads in "1", "3":
        port.run("render", "ember.flame", *SMALL, "--quality", "50", "--threads", threads, "-o", f"{threads}.png")
    assert (levels(folder / "1.png") == levels(folder / "3.png")).all()


@pytest.mark.parametrize("kind", ["png", "jpg", "exr"])
def test_its_pictures_carry_their_flame(port, native, kind):
    port.run("render", "ember.flame", *SMALL, "--quality", "2", "-o", f"a.{kind}")
    assert b"ember" in native.run("info", f"a.{kind}")[0]


def test_a_checkpoint_goes_there_and_back(port, native, folder):
    for program, quality in (native, "50"), (port, "100"), (native, "150"):
        stats = ["--stats", "-", "--checkpoint", "a.ckpt"]
        made = json.loads(program.run("render", "ember.flame", *SMALL, "--quality", quality, *stats, "-o", "a.png")[0])
        assert made["iterations"] == pytest.approx(50 * 96 * 60, rel=0.5)
    port.run("develop", "a.ckpt", "-o", "developed.png")
    assert np.abs(levels(folder / "a.png") - levels(folder / "developed.png")).max() <= 1


def test_a_seed_breeds_the_same_flames(port, native, folder):
    for program, name in (port, "port.flame"), (native, "native.flame"):
        program.run("breed", "mutate", "ember.flame", "--count", "2", "--seed", "3", "-o", name)
        native.run("render", name, "--index", "1", *SMALL, "--quality", "200", "-o", f"{name}.png")
    assert distance(folder / "port.flame.png", folder / "native.flame.png") < 2


def test_names_may_be_long_and_in_any_script(port, folder):
    deep = folder.joinpath(*["пламя 炎 🔥" + "x" * 60] * 5)
    deep.mkdir(parents=True)
    (folder / "ember.flame").rename(deep / "ünï.flame")
    there = deep.relative_to(folder)
    port.run(
        "render",
        there / "ünï.flame",
        *SMALL,
        "--quality",
        "2",
        "--checkpoint",
        there / "ç.ckpt",
        "-o",
        there / "絵.png",
    )
    assert sorted(path.name for path in deep.iterdir()) == ["ç.ckpt", "ünï.flame", "絵.png"]
    assert "нет.flame" in port.run("info", "нет.flame", status=1)[1]


def test_the_standard_streams_are_binary(port, folder):
    port.run("render", "ember.flame", *SMALL, "--quality", "5", "-o", "a.png")
    picture = (folder / "a.png").read_bytes()
    assert port.run("render", "ember.flame", *SMALL, "--quality", "5", "-o", "/dev/stdout")[0] == picture
    assert b"ember" in port.run("info", "-", given=picture)[0]


def test_it_draws_text(port, folder):
    (folder / "text.flame").write_text(TEXT)
    if port.words[0] == "qemu-aarch64":
        assert "libf" in port.run("render", "text.flame", "--device", "cpu", status=1)[1]
        return
    port.run("render", "text.flame", "--device", "cpu", "-o", "text.png")
    assert 0.02 < (levels(folder / "text.png") > 100).mean() < 0.5


def test_a_checkpoint_is_locked_and_saved_on_ctrl_c(port, native, folder):
    job = ["render", "ember.flame", *SMALL, "--quality", "1e8", "--checkpoint", "a.ckpt", "-o", "a.png"]
    with port.start(*job, "--checkpoint-every", "1", "--threads", "1") as first:
        try:
            wait_for((folder / "a.ckpt").exists)
            assert "in use by another" in port.run(*job, status=1)[1]
            first.send_signal(signal.SIGINT)
            assert first.wait(60) != 0
        finally:
            first.kill()
    assert sorted(path.name for path in folder.iterdir()) == ["a.ckpt", "ember.flame"]
    native.run("develop", "a.ckpt", "-o", "a.png")


@contextlib.contextmanager
def studio_of(program):
    """Gives its address, and a function that posts to it."""
    program.environment = program.environment | {"XDG_STATE_HOME": str(program.folder / "state")}
    with program.start("studio", "ember.flame", "--no-browser", "--port", "0", "--device", "cpu") as server:
        try:
            address = server.stdout.readline().decode().strip()

            def post(route, **body):
                request = urllib.request.Request(f"{address}api/{route}", json.dumps(body).encode())
                request.add_header("Content-Type", "application/json")
                return urllib.request.urlopen(request, timeout=120).read()

            yield address, post
        finally:
            server.kill()


def test_it_serves_the_studio_and_its_queue(port, folder):
    with studio_of(port) as (address, post):
        assert b"<title>Flambeau" in urllib.request.urlopen(address, timeout=120).read()
        flame = json.loads(post("start"))["entries"][0]["flame"]
        size = {"flame": flame, "width": 96, "height": 60, "quality": 10}
        assert levels(io.BytesIO(post("preview", **size))).mean() > 10
        post("export", **size, path="queued é.png")
        # Its record is read while it is rewritten.
        while (job := json.loads(post("status"))["jobs"][0])["state"] == "waiting":
            pass
        assert (job["state"], job["error"]) == ("done", "")
        assert (folder / "queued é.png").exists()
        post("library_add", path=".")
        wait_for(lambda: post("library") and b"ember.flame" in post("library_list"))


def test_a_queue_goes_there_and_back(port, native):
    queued = []
    for turn, program in enumerate([native, port, native]):
        with studio_of(program) as (_, post):
            jobs = json.loads(post("status"))["jobs"]
            assert [job["state"] for job in jobs] == ["paused"] * turn
            assert [json.loads(post("job_flames", id=job["id"]))[0]["name"] for job in jobs] == queued
            flame = json.loads(post("start"))["entries"][0]["flame"] | {"name": f"ünï {turn}"}
            post("export", flame=flame, width=96, height=60, quality=1e6, path=f"{turn}.png")
            post("change_jobs", action="pause", ids=[json.loads(post("status"))["jobs"][-1]["id"]])
            queued.append(flame["name"])
