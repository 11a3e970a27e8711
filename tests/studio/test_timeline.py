"""The timeline as an animator uses it."""

import base64
import io
import json
import os
import subprocess

import pytest
from actions import add_sound, add_variation, click, drag, export, number, picture, save, seek, type_in
from conftest import flame_text, needs_ffmpeg
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

# Such as 1920x1080@30, to make the music video at full size. A quality may follow, as in 1920x1080@30:100.
VIDEO = os.environ.get("FLAMBEAU_STUDIO_VIDEO", "64x36@2")


@pytest.fixture(autouse=True)
def _room(page):
    page.set_viewport_size({"width": 1000, "height": 640})


def song(folder, seconds):
    """A drum twice a second, a tone that swells, and a high one that comes and goes."""
    notes = "0.5*sin(2*PI*60*t)*exp(-12*mod(t,0.5))+0.2*sin(2*PI*800*t)*sin(t)+0.2*sin(2*PI*7000*t)*gt(mod(t,3),1.5)"
    source = f"aevalsrc='{notes}':s=16000:d={seconds}"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, folder / "song.wav"], check=True)
    return folder / "song.wav"


def tracks(page, studio):
    """Those of the saved flame, as the command reads them."""
    save(page)
    found = {}
    for line in studio.run("settings", "one.flame").stdout.splitlines():
        if line.startswith("tracks."):
            _, index, name = line.split("=")[0].split(".")
            found.setdefault(index, {})[name] = line.split("=", 1)[1].strip("'\"")
    return list(found.values())


def keys(track):
    return [float(each) for each in track["keys"].split()]


def middle(locator):
    area = locator.bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


def follow(page, control, band):
    click(page, f"Move {control} with a wave or the sound")
    click(page, band)


def probe(path, *options):
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_streams", *options, path]
    return {each["codec_type"]: each for each in json.loads(subprocess.check_output(command))["streams"]}


def digests(path, kind):
    command = ["ffmpeg", "-v", "error", "-i", path, "-map", f"0:{kind}", "-f", "framemd5", "-"]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [line.split()[-1] for line in lines if not line.startswith("#")]


def finish_export(page):
    expect(page.locator("#toasts")).to_contain_text(
        "Exported", timeout=3_600_000 if "FLAMBEAU_STUDIO_VIDEO" in os.environ else 60_000
    )


@needs_ffmpeg
def test_a_minute_of_zoom_to_music_is_made_by_clicks_and_equals_the_commands(page, studio):
    size, rest = VIDEO.split("@")
    fps, quality = (*rest.split(":"), "4")[:2]
    add_sound(page, song(studio.folder, 60))
    expect(number(page, "Length")).to_have_value("60")
    follow(page, "Weight", "bass")
    page.locator(".chip").nth(1).click()
    follow(page, "Amount", "mid")
    click(page, "Tone")
    follow(page, "Brightness", "treble")
    click(page, "Camera")
    click(page, "16:9")
    click(page, "Key Zoom")
    click(page, "Go to the end")
    for _ in range(3):
        click(page, "×10")
    width, height = size.split("x")
    export(page, "studio.mp4", Width=width, Height=height, Quality=quality, **{"Frames a second": fps})
    finish_export(page)

    *heard, zoom = tracks(page, studio)
    assert [(each["path"], each["band"]) for each in heard] == [
        ("xforms.0.weight", "bass"),
        ("xforms.1.swirl", "mid"),
        ("brightness", "treble"),
    ]
    assert keys(zoom) == pytest.approx([0, 70, 60, 70_000])
    made = studio.folder / "studio.mp4"
    streams = probe(made)
    assert (streams["video"]["width"], streams["video"]["height"]) == (int(width), int(height))
    assert [float(streams[kind]["duration"]) for kind in ("video", "audio")] == pytest.approx([60, 60], abs=0.03)
    options = ["--audio", "song.wav", "--size", size, "--fps", fps, "--quality", quality, "--device", "cpu"]
    command = studio.run("animate", "one.flame", "--loop", *options, "-o", "command.mp4")
    assert command.returncode == 0, command.stderr
    frames = digests(made, "v")
    assert len(frames) == 60 * int(fps)
    assert len(set(frames)) > len(frames) / 2
    assert frames == digests(studio.folder / "command.mp4", "v")
    assert digests(made, "a") == digests(studio.folder / "command.mp4", "a")


def test_a_keyed_control_shows_the_playheads_value_and_an_edit_sets_a_key(page, studio):
    key = page.get_by_role("button", name="Key Weight")
    key.click()
    expect(key).to_have_attribute("aria-pressed", "true")
    seek(page, 2)
    expect(key).to_have_attribute("aria-pressed", "false")
    type_in(page, "Weight", 2)
    type_in(page, "Weight", 3)
    seek(page, 0.5)
    expect(number(page, "Weight")).to_have_value("1.313")
    for ease, value in (("hold", "1"), ("linear", "1.5")):
        page.get_by_label("Ease", exact=True).select_option(ease)
        expect(number(page, "Weight")).to_have_value(value)
    type_in(page, "Opacity", 0.5)
    (track,) = tracks(page, studio)
    assert (track["path"], track["clock"], track["eases"]) == ("xforms.0.weight", "seconds", "linear")
    assert keys(track) == [0, 1, 2, 3]
    assert "xforms.0.weight=1" in studio.run("settings", "one.flame").stdout.splitlines()

    for _ in range(2):
        click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("1")
    click(page, "Previous key")
    key.click()
    click(page, "Next key")
    key.click()
    expect(number(page, "Weight")).to_have_value("3")
    assert tracks(page, studio) == []


def test_gestures_on_the_picture_set_keys_and_a_new_size_keeps_the_zoom(page, studio):
    click(page, "Key the affine")
    click(page, "Camera")
    for control in ("Zoom", "Centre", "Turn"):
        click(page, f"Key {control}")
    seek(page, 4)
    type_in(page, "Turn", 720)
    drag(page, 30, 120, 30, 20)
    drag(page, 30, 120, 0, -20, button="right")
    click(page, "×10")
    type_in(page, "Picture width", 640)
    seek(page, 2)
    expect(number(page, "Zoom")).to_have_value(f"{70 / 320 * 10**0.5:.4}")
    click(page, "Xforms")
    click(page, "+")
    found = {each["path"]: keys(each) for each in tracks(page, studio)}
    assert found["scale"] == [0, 140, 4, 1400]
    assert 720 < found["rotate"][3] < 740
    assert found["center_x"][:3] == [0, 0, 4]
    assert found["center_x"][3] < 0
    assert (found["xforms.0.affine.a"], found["xforms.0.affine.e"]) == ([0, 0.8, 2, 1], [0, -0.2])


def test_keys_and_handles_are_dragged_and_each_drag_is_one_step(page, studio):
    click(page, "Key Weight")
    seek(page, 2)
    type_in(page, "Weight", 3)
    picture(page)
    first, last = (middle(page.locator(".mark").nth(i)) for i in (0, 1))
    drag(page, *last, (last[0] - first[0]) / 2, (first[1] - last[1]) / 2)
    assert keys(tracks(page, studio)[0]) == pytest.approx([0, 1, 3, 2], abs=0.04)
    click(page, "Undo")
    seek(page, 1)
    expect(number(page, "Weight")).to_have_value("2")
    drag(page, *middle(page.locator(".grip").first), 0, last[1] - first[1])
    expect(number(page, "Weight")).to_have_value("2.75")
    assert tracks(page, studio)[0]["eases"] == "bezier(0.333,1,0.667,1)"

    page.mouse.dblclick(last[0] + 80, first[1])
    expect(page.locator(".mark")).to_have_count(3)
    page.keyboard.press("Delete")
    expect(page.locator(".mark")).to_have_count(2)
    expect(page.locator(".chip")).to_have_count(3)


def test_the_keyboard_reaches_keys_and_waves(page, studio):
    page.get_by_role("button", name="Key Weight").press("Space")
    ruler = page.get_by_role("slider", name="Timeline")
    for pressed in ("Shift+ArrowRight", "k", ".", ".", "["):
        ruler.press(pressed)
    expect(number(page, "Playhead")).to_have_value("1")
    type_in(page, "Value", 5)
    type_in(page, "Key time", 1.5)
    page.get_by_role("button", name="Move Spin with").press("Enter")
    page.get_by_role("button", name="Oscillator").press("Enter")
    page.get_by_label("Wave", exact=True).select_option("saw")
    type_in(page, "Swing", 40)
    weight, spin = tracks(page, studio)
    assert keys(weight) == [0, 1, 1.5, 5]
    assert [spin[name] for name in ("path", "action", "source", "amount")] == ["xforms.0.affine", "turn", "saw", "40"]


def test_without_a_loop_only_curves_move_the_flame(page):
    def at(seconds):
        seek(page, seconds)
        return picture(page)

    assert at(1) != at(2)
    page.get_by_label("Motion", exact=True).select_option("No loop")
    assert at(1) == at(2)
    type_in(page, "Spin", 90)
    seek(page, 3)
    type_in(page, "Spin", 0)
    assert at(1) != at(3.5)


def test_tracks_follow_their_variation_and_xform(page, studio):
    page.locator(".chip").nth(2).click()
    add_variation(page, "julian")
    click(page, "Key power")
    page.get_by_label("Stage").select_option("post")
    page.locator(".chip").first.click()
    click(page, "Delete")
    expect(page.locator(".tracks button")).to_have_text(["Xform 2 post_julian power"])
    assert [each["path"] for each in tracks(page, studio)] == ["xforms.1.post_julian.power"]
    page.locator(".chip").nth(1).click()
    click(page, "Duplicate")
    page.locator(".chip").nth(1).click()
    page.get_by_title("Remove post_julian").click()
    expect(page.locator(".tracks button")).to_have_text(["Xform 3 post_julian power"])


def test_a_keyed_linear_stays_when_another_variation_is_added(page, studio):
    page.locator(".chip").nth(2).click()
    click(page, "Key Amount")
    add_variation(page, "julian")
    assert [each["path"] for each in tracks(page, studio)] == ["xforms.2.linear"]


def test_exploring_keeps_what_follows_a_wave(page, studio):
    click(page, "Camera")
    follow(page, "Turn", "Oscillator")
    click(page, "Explore")
    tile = page.locator(".explore .tile[title]:not([title=''])").first
    tile.click()
    page.keyboard.press("Escape")
    assert [each["path"] for each in tracks(page, studio)] == ["rotate"]


def test_every_key_button_makes_a_track_that_the_flame_takes(page, studio):
    picture(page)
    # Pictures and curves would only slow it down.
    page.evaluate(
        """() => {
          const send = fetch;
          window.fetch = (url, options) => (/preview|layout/.test(url) ? new Promise(() => {}) : send(url, options));
        }"""
    )
    for tab in ("Xforms", "Palette", "Tone", "Camera", "Solid"):
        click(page, tab)
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        page.wait_for_function("() => !document.querySelector('details > summary:only-child')")
        page.evaluate("for (const key of document.querySelectorAll('.key')) if (key.ariaPressed < 't') key.click()")
    paths = [each["path"] for each in tracks(page, studio)]
    assert len(paths) == page.locator(".tracks button").count() > 150
    assert {"background.g", "lamps.1.azimuth", "mirror_order", "xforms.0.linear", "cam_pitch"} <= set(paths)


def test_jwildfires_curves_show_and_take_keys_in_frames(page, studio):
    picture(page)
    curve = 'camRollCurve_enabled="true" camRollCurve_interpolation="LINEAR" camRollCurve_point_count="2"'
    points = 'camRollCurve_x0="1" camRollCurve_y0="0" camRollCurve_x1="201" camRollCurve_y1="80"'
    text = flame_text().replace(
        'version="Flambeau 1"', f'version="JWildfire V8.00" fps="25" frame_count="200" {curve} {points}'
    )
    (studio.folder / "one.flame").write_text(text)
    studio.start("one.flame")
    page.goto(studio.address)
    expect(number(page, "Length")).to_have_value("8")
    click(page, "Camera")
    seek(page, 2)
    expect(number(page, "Turn")).to_have_value("20")
    type_in(page, "Turn", 30)
    (track,) = tracks(page, studio)
    assert (track["clock"], keys(track)) == ("frames", [1, 0, 51, 30, 201, 80])


@needs_ffmpeg
def test_the_preview_at_the_playhead_is_the_exported_frame(page, studio):
    add_sound(page, song(studio.folder, 2))
    follow(page, "Weight", "level")
    type_in(page, "Gain", 3)
    start = picture(page)
    click(page, "Export")
    type_in(page, "Shutter", 4)
    page.keyboard.press("Escape")
    seek(page, 1.1)
    shown = picture(page)
    assert shown != start
    preview = Image.open(io.BytesIO(base64.b64decode(shown.split(",")[1]))).convert("RGB")
    export(page, "moment.png", Width=preview.width, Height=preview.height)
    finish_export(page)
    save(page)
    options = ["--loop", "--audio", "song.wav", "--begin", "33", "--end", "33", "--device", "cpu"]
    studio.run("animate", "one.flame", *options, "--size", f"{preview.width}x{preview.height}", "-o", "f.png")
    frame = Image.open(studio.folder / "f-00033.png").convert("RGB")
    assert ImageChops.difference(frame, Image.open(studio.folder / "moment.png").convert("RGB")).getbbox() is None
    assert max(ImageStat.Stat(ImageChops.difference(frame, preview)).rms) < 0.5


@needs_ffmpeg
def test_it_plays_in_time_with_a_sound_that_outlasts_the_server(page, studio):
    add_sound(page, song(studio.folder, 20))
    follow(page, "Weight", "bass")
    picture(page)
    (studio.folder / "song.wav").unlink()
    studio.start("one.flame")
    page.goto(studio.address)
    expect(number(page, "Length")).to_have_value("20")
    expect(page.locator(".waveform")).to_be_visible()
    picture(page)
    page.evaluate("window.drawn = 0; document.getElementById('picture').addEventListener('drawn', () => ++drawn)")
    page.keyboard.press("Space")
    page.wait_for_function("() => drawn > 4 && document.getElementById('ruler').ariaValueNow > 30")
    paused, heard, shown = page.evaluate(
        """async () => {
          const { speaker } = await import("./playback.js");
          await new Promise(requestAnimationFrame);
          return [speaker.paused, speaker.currentTime, document.getElementById("ruler").ariaValueNow / 30];
        }"""
    )
    assert not paused
    assert shown == pytest.approx(heard, abs=0.1)
    click(page, "Pause")
    click(page, "Remove the sound")
    expect(number(page, "Length")).to_have_value("4")
    click(page, "Undo")
    expect(number(page, "Length")).to_have_value("20")


@needs_ffmpeg
def test_a_sound_that_cannot_be_decoded_is_named_and_changes_nothing(page, studio):
    (studio.folder / "<b>.mp3").write_text("no sound")
    with page.expect_file_chooser() as choosing:
        click(page, "Add sound")
    choosing.value.set_files(studio.folder / "<b>.mp3")
    expect(page.locator("#toasts .error")).to_contain_text("<b>.mp3")
    expect(page.locator("#toasts .error")).not_to_contain_text("/proc")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


@needs_ffmpeg
def test_flames_are_ordered_into_a_sequence_that_outlasts_a_reload(page, studio):
    picture(page)
    other = flame_text("second").replace("swirl", "bubble")
    (studio.folder / "one.flame").write_text(f"<flames>{flame_text()}{other}</flames>")
    click(page, "Revert")
    expect(page.locator("#strip .item")).to_have_count(2)
    page.get_by_label("Motion", exact=True).select_option("Sequence")
    click(page, "Later")
    type_in(page, "Change seconds", 2)
    page.get_by_label("Closed").check()
    expect(number(page, "Length")).to_have_value("14")
    picture(page)
    page.reload()
    expect(page.locator("#ruler svg text")).to_have_text(["second", "first"])
    expect(number(page, "Playhead")).to_have_value("8")
    seek(page, 1)
    expect(page.get_by_role("button", name="second")).to_have_attribute("aria-pressed", "true")
    seek(page, 9)
    expect(page.get_by_role("button", name="first")).to_have_attribute("aria-pressed", "true")
    click(page, "Export")
    page.get_by_label("Codec", exact=True).select_option("hevc")
    for label, value in (("Width", 64), ("Frames a second", 1)):
        type_in(page, label, value)
    click(page, "Render")
    finish_export(page)
    save(page)
    options = ["--sequence", "--closed", "--size", "64x40", "--fps", "1", "--codec", "hevc", "--device", "cpu"]
    studio.run("animate", "one.flame", *options, "-o", "command.mp4")
    assert probe(studio.folder / "one.mp4")["video"]["codec_name"] == "hevc"
    assert digests(studio.folder / "one.mp4", "v") == digests(studio.folder / "command.mp4", "v")
