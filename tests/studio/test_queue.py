"""Pictures and videos for files."""

import json
import signal
import time

import pytest
from actions import click, export, number, picture
from client import api, loop_of
from conftest import needs_ffmpeg
from PIL import Image
from playwright.sync_api import expect


def test_an_export_can_be_denoised(page, studio):
    click(page, "Export")
    page.get_by_label("Remove grain").check()
    click(page, "Render")
    expect(page.locator("#toasts")).to_contain_text("Exported")
    studio.run("render", "one.flame", "--denoise", "--device", "cpu", "-o", "command.png")
    (exported,) = set(studio.files()) - {"one.flame", "command.png"}
    assert (studio.folder / exported).read_bytes() == (studio.folder / "command.png").read_bytes()


@needs_ffmpeg
def test_a_loop_plays_and_is_exported_or_cancelled(page, studio):
    picture(page)
    click(page, "Play")
    expect(page.locator("#status")).to_contain_text("Playing")
    click(page, "Pause")
    export(page, "long.mp4", Width=64, Seconds=10000)
    click(page, "Cancel export")
    expect(page.locator("#toasts")).to_contain_text("cancelled")
    export(page, "loop.gif", Width=64, Seconds=0.1)
    expect(page.locator("#toasts")).to_contain_text("Exported")
    assert Image.open(studio.folder / "loop.gif").n_frames == 3
    export(page, "odd.mp4", Width=33, Seconds=0.1)
    expect(page.locator("#toasts")).to_contain_text("odd.mp4")
    assert studio.files() == ["loop.gif", "odd.mp4", "one.flame"]


@pytest.mark.parametrize(
    "name, cause",
    [
        ("a.jpg", "alpha"),
        ("nodir/a.png", "does not exist"),
        ("a.tif", ".tif"),
        ("a.mp4", "alpha"),
        pytest.param("nodir/a.gif", "does not exist", marks=needs_ffmpeg),
        pytest.param("left.gif", "choose another name", marks=needs_ffmpeg),
    ],
)
def test_a_refused_export_keeps_its_dialog(page, studio, name, cause):
    frame = studio.folder / "left.gif.frames/00000.png"
    frame.parent.mkdir()
    frame.touch()
    click(page, "Export")
    page.get_by_label("File", exact=True).fill(name)
    number(page, "Width").fill("64")
    page.get_by_label("Transparent").check()
    click(page, "Render")
    expect(page.locator("dialog .notes")).to_contain_text(cause)
    page.get_by_label("File", exact=True).fill("b.png")
    click(page, "Render")
    expect(page.locator("#toasts")).to_contain_text("Exported")
    with Image.open(studio.folder / "b.png") as exported:
        assert (exported.size, exported.mode) == ((64, 40), "RGBA")
    assert studio.files() == ["b.png", "left.gif.frames", "one.flame"]
    assert frame.exists()


def export_until_it_ends(studio, flame, frames):
    api(studio, "export", loop_of(flame, 256, frames) | {"path": "a.mp4"})
    while (status := json.loads(api(studio, "status")[1]))["state"] == "running":
        assert not list(studio.folder.glob("*.frames/*.png"))
        time.sleep(0.01)
    return status


@needs_ffmpeg
def test_a_video_needs_no_frames_on_the_disk(studio, flame):
    assert export_until_it_ends(studio, flame, 20)["state"] == "done"
    count = "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 a.mp4"
    assert subprocess.check_output(count.split(), cwd=studio.folder, text=True) == "20\n"
    assert studio.files() == ["a.mp4", "one.flame"]


def test_an_export_ends_when_ffmpeg_fails_while_frames_wait(studio, flame, tmp_path_factory, monkeypatch):
    ffmpeg = tmp_path_factory.mktemp("programs") / "ffmpeg"
    ffmpeg.write_text("#!/bin/sh\ncase $* in *-encoders) exit;; esac\nsleep 1; echo No space left >&2; exit 1\n")
    ffmpeg.chmod(0o755)
    monkeypatch.setenv("PATH", str(ffmpeg.parent), prepend=":")
    studio.start("one.flame")
    status = export_until_it_ends(studio, flame, 10**4)
    assert status["state"] == "failed"
    assert "No space left" in str(status)
    assert studio.files() == ["one.flame"]


@needs_ffmpeg
@pytest.mark.parametrize("name, sign", [("a.mp4", "unfinished.mp4"), ("a.gif", "00000.png")])
def test_ctrl_c_leaves_no_part_of_an_export(studio, flame, name, sign):
    api(studio, "export", loop_of(flame, 64, 10**4) | {"path": name})
    while not (studio.folder / f"{name}.frames" / sign).exists():
        assert json.loads(api(studio, "status")[1])["state"] == "running"
        time.sleep(0.01)
    process, studio.process = studio.process, None
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    assert process.returncode == -signal.SIGINT
    assert studio.files() == ["one.flame"]
