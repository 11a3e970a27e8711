"""The queue without a page: restarts, other studios, files in the way, and damage."""

import json
import os
import signal
import stat
import subprocess
import time
import wave
from pathlib import Path

import pytest
from client import api, loop_of, send
from conftest import Studio, needs_ffmpeg
from PIL import Image

ENDLESS = 10**7


def until(find):
    deadline = time.monotonic() + 180
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def add(studio, job):
    status, body, _ = api(studio, "export", job)
    assert status == 200, body
    return json.loads(body)


def still(flame, path, quality=4, **more):
    return {"flame": flame, "path": path, "width": 64, "height": 40, "quality": quality} | more


def jobs(studio):
    return {job["id"]: job for job in json.loads(api(studio, "status")[1])["jobs"]}


def ending(studio, job):
    return until(lambda: (now := jobs(studio)[job])["state"] != "waiting" and now)


def change(studio, action, *ids):
    return api(studio, "change_jobs", {"action": action, "ids": ids})[:2]


def home(studio):
    return Path(f"{studio.folder}-state/flambeau/queue")


def kept(studio, job):
    return sorted(path.name for path in (home(studio) / job).iterdir())


def interrupt(studio):
    process, studio.process = studio.process, None
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    assert process.returncode == -signal.SIGINT


def behind_another(studio, flame, *queued):
    """Gives the ids of an endless job, and of those that wait for it."""
    return [add(studio, job) for job in (still(flame, "endless.png", ENDLESS), *queued)]


def keep_work(studio, job):
    """As a job's pace would, were it longer than a test can wait for."""
    studio.stop()
    record = home(studio) / job / "record.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"keeps": True}))
    studio.start("one.flame")


def digests(path):
    return subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-f", "framemd5", "-"])


def test_a_long_picture_saves_its_samples_and_goes_on_from_them_after_a_kill(studio, flame):
    job = add(studio, still(flame, "a.png", ENDLESS))
    record = home(studio) / job / "record.json"
    saved = until(lambda: json.loads(record.read_text())["share"])
    assert jobs(studio)[job]["seconds_left"] > 15
    studio.start("one.flame")
    interrupt(studio)
    studio.start("one.flame")
    assert jobs(studio)[job]["share"] >= saved
    assert (home(studio) / job / "work-0/samples.checkpoint").exists()
    assert stat.S_IMODE(home(studio).stat().st_mode) == 0o700
    change(studio, "cancel", job)
    until(lambda: kept(studio, job) == ["record.json", "request.json", "thumbnail.jpg"])
    change(studio, "remove", job)
    until(lambda: not os.listdir(home(studio)))
    assert studio.files() == ["one.flame"]


def test_a_picture_that_is_paused_and_interrupted_equals_the_commands(studio, flame):
    endless, job = behind_another(studio, flame, still(flame, "a.png", 60_000))
    keep_work(studio, job)
    change(studio, "cancel", endless)
    until(lambda: jobs(studio)[job]["share"] > 0)
    change(studio, "pause", job)
    until(lambda: not jobs(studio)[job]["working"])
    paused = jobs(studio)[job]
    assert paused["state"] == "paused"
    studio.start("one.flame")
    assert jobs(studio)[job] == paused
    change(studio, "resume", job)
    until(lambda: jobs(studio)[job]["working"])
    interrupt(studio)
    studio.start("one.flame")
    assert ending(studio, job)["state"] == "done"
    studio.run("render", "one.flame", "--size", "64x40", "--quality", "60000", "--device", "cpu", "-o", "command.png")
    assert (studio.folder / "a.png").read_bytes() == (studio.folder / "command.png").read_bytes()


@needs_ffmpeg
def test_a_video_keeps_its_frames_and_its_sound_through_a_kill(studio, flame):
    with wave.open(str(studio.folder / "song.wav"), "w") as song:
        song.setparams((1, 2, 8000, 0, "NONE", ""))
        song.writeframes(bytes(range(200)) * 160)
    sound = send(studio, f"/{studio.token}/api/add_sound?name=song", (studio.folder / "song.wav").read_bytes())[1]
    video = loop_of(flame, 64, 60) | {"path": "a.mp4", "quality": 300}
    video["reel"]["sound"] = json.loads(sound)["id"]
    endless, job = behind_another(studio, flame, video)
    keep_work(studio, job)
    change(studio, "cancel", endless)
    frames = home(studio) / job / "work-0/result.mp4.frames"
    until((frames / "00003.png").exists)
    studio.stop()
    first = min(frames.glob("*.png"))
    os.link(first, witness := home(studio).parent / "witness")
    count = len(list(frames.glob("*.png")))
    assert studio.files() == ["one.flame", "song.wav"]
    studio.start("one.flame")
    until(lambda: len(list(frames.glob("*.png"))) > count)
    assert first.samefile(witness)
    assert ending(studio, job)["state"] == "done"
    options = ["--loop", "--audio", "song.wav", "--seconds", "2", "--size", "64x64", "--quality", "300"]
    studio.run("animate", "one.flame", *options, "--device", "cpu", "-o", "command.mp4")
    assert digests(studio.folder / "a.mp4") == digests(studio.folder / "command.mp4")
    until(lambda: kept(studio, job) == ["record.json", "request.json", "thumbnail.jpg"])


@needs_ffmpeg
def test_a_short_video_needs_no_frames_on_the_disk_and_holds_still_for_another_job(studio, flame):
    job = add(studio, loop_of(flame, 128, 90) | {"path": "a.mp4"})
    until(lambda: jobs(studio)[job]["working"])
    change(studio, "pause", job)
    assert ending(studio, add(studio, still(flame, "b.png")))["state"] == "done"
    assert jobs(studio)[job]["state"] == "paused"
    assert (home(studio) / job / "work-0/result.mp4.frames").exists()
    assert not list(home(studio).glob("**/*.frames/*.png"))
    change(studio, "resume", job)
    assert ending(studio, job)["state"] == "done"
    studio.run("animate", "one.flame", "--loop", "--seconds=3", "--size=128x128", "--device=cpu", "-o", "command.mp4")
    assert digests(studio.folder / "a.mp4") == digests(studio.folder / "command.mp4")


@needs_ffmpeg
@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_a_long_video_keeps_frames_and_ctrl_c_leaves_none_with_the_user(studio, flame, name):
    job = add(studio, loop_of(flame, 64, 10**5) | {"path": name})
    until(lambda: jobs(studio)[job]["keeps"] and list(home(studio).glob("*/work-0/*.frames/00005.png")))
    interrupt(studio)
    assert list(home(studio).glob("*/work-0/*.frames/00005.png"))
    assert studio.files() == ["one.flame"]


def test_a_job_fails_when_ffmpeg_does_and_the_next_goes_on(studio, flame, tmp_path_factory, monkeypatch):
    ffmpeg = tmp_path_factory.mktemp("programs") / "ffmpeg"
    ffmpeg.write_text("#!/bin/sh\ncase $* in *-encoders) exit;; esac\nsleep 1; echo No space left >&2; exit 1\n")
    ffmpeg.chmod(0o755)
    monkeypatch.setenv("PATH", str(ffmpeg.parent), prepend=":")
    studio.start("one.flame")
    video, picture = add(studio, loop_of(flame, 256, 10**4) | {"path": "a.mp4"}), add(studio, still(flame, "b.png"))
    assert ending(studio, picture)["state"] == "done"
    failed = jobs(studio)[video]
    assert failed["state"] == "failed"
    assert f'"{studio.folder / "a.mp4"}": ffmpeg failed: No space left' in failed["error"]
    assert studio.files() == ["b.png", "one.flame"]


def test_a_job_keeps_its_images(studio, flame):
    Image.new("RGB", (8, 8), (0, 200, 0)).save(sky := studio.folder / "sky.png")
    image = json.loads(send(studio, f"/{studio.token}/api/add_image?name=sky.png", content := sky.read_bytes())[1])
    sky.unlink()
    skied = flame | {"backdrop": flame["backdrop"] | {"image": "sky.png"}, "image_ids": {"sky.png": image}}
    endless, job = behind_another(studio, flame, still(skied, "a.png"))
    studio.start("one.flame")
    change(studio, "cancel", endless)
    assert ending(studio, job)["state"] == "done"
    assert Image.open(studio.folder / "a.png").getpixel((0, 0)) == pytest.approx((0, 200, 0), abs=2)
    assert json.loads(api(studio, "job_flames", {"id": job})[1]) == [skied]
    assert api(studio, "image", {"id": image})[1] == content


def test_no_file_is_replaced_without_leave(studio, flame):
    (studio.folder / "b.png").write_text("old")
    (studio.folder / "link.png").symlink_to("a.png")
    endless, new, old = behind_another(studio, flame, still(flame, "a.png"), still(flame, "b.png", replace=True))
    for name in ("a.png", "./a.png", "link.png", "b.png"):
        assert b"a job in the queue" in api(studio, "export", still(flame, name, replace=True))[1]
    for name in ("a.png", "b.png"):
        (studio.folder / name).write_text("precious")
    change(studio, "cancel", endless)
    assert "appeared" in ending(studio, new)["error"]
    assert "changed" in ending(studio, old)["error"]
    assert [(studio.folder / name).read_text() for name in ("a.png", "b.png")] == ["precious"] * 2
    change(studio, "keep_both", new)
    change(studio, "replace", old)
    assert [ending(studio, job)["state"] for job in (new, old)] == ["done"] * 2
    assert (studio.folder / "a.png").read_text() == "precious"
    assert (studio.folder / "a-2.png").read_bytes() == (studio.folder / "b.png").read_bytes()

    add(studio, still(flame, "endless.png", ENDLESS))
    assert b"a job in the queue" in change(studio, "retry", endless)[1]


def test_a_job_whose_folder_has_gone_keeps_its_picture_for_a_retry(studio, flame):
    (folder := studio.folder / "prints").mkdir()
    endless, job = behind_another(studio, flame, still(flame, "prints/a.png"))
    folder.rmdir()
    change(studio, "cancel", endless)
    assert "does not exist" in ending(studio, job)["error"]
    rendered = (home(studio) / job / "work-0/result.png").read_bytes()
    folder.mkdir()
    change(studio, "retry", job)
    assert ending(studio, job)["state"] == "done"
    assert (folder / "a.png").read_bytes() == rendered


def test_two_studios_share_one_queue_and_one_takes_over(studio, flame):
    other = Studio(studio.folder)
    (endless,) = behind_another(studio, flame)
    until(lambda: jobs(studio)[endless]["keeps"])
    other.start("one.flame")
    try:
        queued = [add(each, still(flame, f"{i}.png")) for i, each in enumerate([other, studio] * 2)]
        assert list(jobs(other)) == list(jobs(studio)) == [endless, *queued]
        assert api(other, "export", still(flame, "1.png"))[0] == 400
        api(other, "move_job", {"id": queued[3], "to": endless})
        assert ending(other, queued[3])["state"] == "done"
        # A second renderer would have failed on the checkpoint's lock.
        until(lambda: jobs(other)[endless]["working"])
        assert studio.files() == ["3.png", "one.flame"]
        studio.stop()
        change(other, "pause", endless)
        assert [ending(other, job)["state"] for job in queued] == ["done"] * 4
    finally:
        other.stop()


@pytest.mark.parametrize(
    "name, text, state, cause",
    [
        ("record.json", "", "damaged", "damaged"),
        ("record.json", '{"version": 2}', "damaged", "Another version"),
        ("request.json", '{"flame": ', "failed", "damaged"),
    ],
)
def test_a_damaged_job_is_reported_and_spoils_no_other(studio, flame, name, text, state, cause):
    endless, damaged, whole = behind_another(studio, flame, still(flame, "a.png"), still(flame, "b.png"))
    (home(studio) / damaged / name).write_text(text)
    change(studio, "cancel", endless)
    assert ending(studio, whole)["state"] == "done"
    assert jobs(studio)[damaged]["state"] == state
    assert cause in jobs(studio)[damaged]["error"]
    change(studio, "remove", damaged)
    until(lambda: not (home(studio) / damaged).exists())
    assert studio.files() == ["b.png", "one.flame"]


def test_a_job_with_damaged_samples_can_start_over(studio, flame):
    endless, job = behind_another(studio, flame, still(flame, "a.png"))
    keep_work(studio, job)
    (work := home(studio) / job / "work-0").mkdir()
    (work / "samples.checkpoint").write_text("damaged")
    change(studio, "cancel", endless)
    assert "checkpoint" in ending(studio, job)["error"]
    change(studio, "restart", job)
    assert ending(studio, job)["state"] == "done"


def test_a_finished_job_is_forgotten_after_a_month(studio, flame):
    job = add(studio, still(flame, "a.png"))
    ending(studio, job)
    studio.stop()
    record = home(studio) / job / "record.json"
    old = json.loads(record.read_text())
    record.write_text(json.dumps(old | {"ended": old["ended"] - 31 * 86_400_000}))
    studio.start("one.flame")
    until(lambda: not (home(studio) / job).exists())
    assert studio.files() == ["a.png", "one.flame"]


def test_only_a_jobs_id_names_a_file(studio, flame):
    job = add(studio, still(flame, "a.png"))
    ending(studio, job)
    for route in ("exported", "job_thumbnail"):
        assert send(studio, f"/{studio.token}/api/{route}?name={job}")[0] == 200
        assert send(studio, f"/{studio.token}/api/{route}?name=../queue/{job}")[0] == 400
    (studio.folder / "a.png").write_text("other")
    assert send(studio, f"/{studio.token}/api/exported?name={job}")[:2] == (400, b"The file has been changed since.")
