"""What the server refuses, and how it paces the preview."""

import io
import itertools
import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from client import api, loop_of, send
from conftest import needs_ffmpeg
from PIL import Image


def test_it_listens_on_loopback_alone_and_shares_its_port_with_nobody(studio):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    assert {row[1] for row in rows if row[1].endswith(f":{studio.port:04X}")} == {f"0100007F:{studio.port:04X}"}
    second = studio.run("studio", "--no-browser", "--port", str(studio.port))
    assert second.returncode == 1
    assert "--port" in second.stderr


def test_a_bad_file_is_refused_at_the_start(studio):
    (studio.folder / "bad.flame").write_text("nothing")
    for name in ("bad.flame", "missing.png"):
        refused = studio.run("studio", name, "--no-browser", "--port", "0")
        assert refused.returncode == 1
        assert name in refused.stderr


def test_every_request_needs_this_runs_token(studio, flame):
    old = studio.token
    studio.start("one.flame")
    save = json.dumps({"path": "new.flame", "flames": [flame]})
    for prefix in ("/", f"/{old}/", f"/{studio.token[:-1]}/", f"/{studio.token}"):
        assert send(studio, prefix)[0] == 403
        assert send(studio, prefix + "api/exported")[0] == 403
        assert send(studio, prefix + "api/save", save)[0] == 403
    assert studio.files() == ["one.flame"]


def test_host_and_origin_must_be_its_own(studio):
    for headers in (
        {"Host": "example.test"},
        {"Host": "localhost.example.test:80"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{studio.port + 1}"},
    ):
        assert api(studio, "status", headers=headers)[0] == 403
    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert api(studio, "status", headers=tunnel)[0] == 200


def test_sizes_are_limited(studio, flame):
    path = f"/{studio.token}/api/open"
    assert send(studio, path, "", {"Content-Length": str(65 * 2**20)})[0] == 413
    assert send(studio, path, "0\r\n\r\n", {"Transfer-Encoding": "chunked"})[0] == 411
    assert send(studio, path, "x", {"Content-Encoding": "gzip"})[0] == 411
    assert send(studio, f"/{studio.token}/{'x' * 8000}")[0] == 404
    assert b"nested" in send(studio, f"/{studio.token}/api/xml", "[" * 100000 + "]" * 100000)[1]
    assert api(studio, "xml", {"flames": [flame | {"name": '"' + "[" * 100}]})[0] == 200
    assert b"width" in api(studio, "thumbnail", {"flame": flame, "width": 10**5, "height": 1})[1]
    icon = send(studio, f"/{studio.token}/icon.svg")[1]
    assert send(studio, f"/{studio.token}/icon.svg", headers={"Range": "bytes=9000-99000"})[1] == icon


def test_it_serves_only_its_page(studio):
    assert "default-src 'self'" in send(studio, f"/{studio.token}/")[2]["Content-Security-Policy"]
    for name in ("one.flame", "../one.flame", str(studio.folder / "one.flame")):
        assert send(studio, f"/{studio.token}/{name}")[0] == 404


def test_it_writes_only_flames_and_pictures_and_asks_first(studio, flame):
    before = (studio.folder / "one.flame").read_text()
    assert api(studio, "save", {"path": "one.flame", "flames": [flame]})[0] == 409
    for name in (".profile", "", "missing/a.flame"):
        assert api(studio, "save", {"path": name, "flames": [flame]})[0] == 400
    job = {"flame": flame, "path": "one.flame", "replace": True, "width": 8, "height": 8}
    assert api(studio, "export", job)[0] == 400
    assert studio.files() == ["one.flame"]
    assert (studio.folder / "one.flame").read_text() == before


@pytest.mark.parametrize("route", ["add_sound", "layout", "curves", "moment"])
def test_the_timelines_requests_are_guarded_like_the_others(studio, route):
    assert send(studio, f"/{studio.token[:-1]}/api/{route}", "{}")[0] == 403
    assert api(studio, route, headers={"Host": "example.test"})[0] == 403
    assert api(studio, route, headers={"Origin": "http://example.test"})[0] == 403
    assert send(studio, f"/{studio.token}/api/{route}", "", {"Content-Length": str(65 * 2**20)})[0] == 413


def test_a_reel_is_sent_once_and_asked_for_again_when_it_is_forgotten(studio, flame):
    assert api(studio, "layout", {"key": "loop"})[0] == 410
    api(studio, "layout", loop_of(flame, 8, 45))
    assert json.loads(api(studio, "layout", {"key": "loop"})[1])["frames"] == 45
    for key in "abcd":
        api(studio, "layout", loop_of(flame, 8, 1) | {"key": key})
    assert api(studio, "layout", {"key": "loop"})[0] == 410


@needs_ffmpeg
def test_an_uploaded_sound_leaves_no_file(studio, tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(temporary))
    studio.start("one.flame")
    sound = subprocess.check_output(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=2", "-f", "flac", "-"])
    path = f"/{studio.token}/api/add_sound?name=tone.flac"
    answer = json.loads(send(studio, path, sound)[1])
    assert answer["seconds"] == pytest.approx(2, abs=0.01)
    assert max(answer["waveform"]) > 20
    status, message, _ = send(studio, path, sound[:20])
    assert (status, b"tone.flac" in message) == (400, True)
    assert (list(temporary.iterdir()), studio.files()) == ([], ["one.flame"])


@pytest.mark.parametrize("member, value", [("width", 1e300), ("layers", 3), ("opacity_rule", 9), ("name", [])])
def test_a_malformed_flame_is_refused_by_name(studio, flame, member, value):
    status, message, _ = api(studio, "xml", {"flames": [flame | {member: value}]})
    assert status == 400
    assert member in message.decode()


@pytest.mark.parametrize(("height", "count"), [(100, 4), (96, 4), (9, 2), (1, 1)])
def test_a_preview_in_strips_has_the_pixels_of_the_whole(studio, flame, height, count):
    asked = {"flame": flame, "width": 160, "height": height, "quality": 3}
    whole = api(studio, "preview", asked)[1]
    _, body, headers = api(studio, "preview", asked | {"strips": 4})
    ends = [0, *map(int, headers["Strip-Ends"].split())]
    strips = [Image.open(io.BytesIO(body[start:end])).tobytes() for start, end in itertools.pairwise(ends)]
    assert len(strips) == count
    assert b"".join(strips) == Image.open(io.BytesIO(whole)).tobytes()


def test_an_unfinished_preview_is_denoised_and_keeps_its_samples(studio, flame):
    flame["quality"] = 6
    asked = {"flame": flame, "width": 160, "height": 100, "quality": 3}
    grainy = api(studio, "preview", asked)[1]
    _, clean, headers = api(studio, "preview", asked | {"quality": 1, "seconds": 1e-12})
    assert headers["Quality"] == "3"
    assert len(clean) < 0.9 * len(grainy)


def test_stale_previews_are_dropped_and_a_regrade_keeps_the_samples(studio, flame):
    flame["quality"] = 1e6
    asked = {"flame": flame, "width": 320, "height": 200, "quality": 1}
    with ThreadPoolExecutor(3) as pool:
        endless = [pool.submit(api, studio, "preview", asked | {"seconds": 1000}) for _ in range(3)]
        time.sleep(0.3)
        flame["tone"]["gamma"] = 2
        while not all(request.done() for request in endless):
            api(studio, "preview", asked)
    assert [request.result()[0] for request in endless] == [204] * 3
    assert float(api(studio, "preview", asked)[2]["Quality"]) > 10
    flame["camera"]["rotate"] = 1
    assert float(api(studio, "preview", asked)[2]["Quality"]) == 1


@pytest.mark.parametrize(("fog", "kept"), [(0, True), (1, False)])
def test_a_new_palette_keeps_the_samples_of_a_flame_that_can_be_recolored(studio, flame, fog, kept):
    flame["fog"]["density"] = fog
    asked = {"flame": flame, "width": 320, "height": 200, "quality": 1, "recolorable": True}
    assert api(studio, "preview", asked | {"quality": 3})[2]["Recolorable"] == ("yes" if kept else "no")
    flame["layers"][0]["palette"]["colors"].reverse()
    assert float(api(studio, "preview", asked)[2]["Quality"]) == (3 if kept else 1)
