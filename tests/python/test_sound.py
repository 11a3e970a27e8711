import shutil
import subprocess
import wave

import numpy as np
import pytest

import flambeau

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="there is no ffmpeg")


@pytest.fixture
def song(tmp_path):
    """Half a second of silence, and as much bass."""
    time = np.arange(8000) / 8000
    with wave.open(str(tmp_path / "song.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((16384 * np.sin(2 * np.pi * 80 * time) * (time > 0.5)).astype("<i2").tobytes())
    return tmp_path / "song.wav"


def test_a_sound_gives_its_levels_and_waveform(song):
    sound = flambeau.Sound(song)
    assert sound.seconds == pytest.approx(1, abs=1e-3)
    assert [sound.level(0.2, "bass"), sound.level(0.8, "bass")] == pytest.approx([0, 1], abs=0.05)
    assert sound.level(0.8, flambeau.reaction("zoom=treble")) < 0.05
    assert sound.waveform(3) == pytest.approx([0, 0.5, 0.5], abs=0.01)


def test_an_animation_follows_its_audio_and_carries_it(flame, song):
    flame.tracks.append(flambeau.reaction("background.r=bass"))
    loop = flambeau.Animation.loop(flame)
    assert loop.count_frames(fps=10, audio=song) == 10
    sound = flambeau.Sound(song)
    quiet, loud = (loop.render(frame, fps=10, audio=sound)[..., 0].mean() for frame in (2, 8))
    assert loud > quiet + 50
    loop.render_to("a.mov", fps=3, audio=song, codec="h264")
    probe = ["ffprobe", "-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0", "a.mov"]
    assert subprocess.check_output(probe, text=True).split() == ["h264", "pcm_s16le"]


def test_mistakes_are_named(song):
    with pytest.raises(flambeau.Error, match="missing"):
        flambeau.Sound("missing.mp3")
    with pytest.raises(flambeau.Error, match="drums"):
        flambeau.Sound(song).level(0, "drums")
    with pytest.raises(flambeau.Error, match="PATH=BAND"):
        flambeau.reaction("bass")
