"""Making, changing and saving palettes."""

from pathlib import Path

import numpy as np
import pytest

import flambeau


def test_a_pictures_palette_has_its_colors():
    pixels = np.zeros((8, 8, 3), np.uint8)
    pixels[:4], pixels[4:] = (255, 220, 60), (40, 90, 220)
    flambeau.save_image(pixels, "flag.png")
    colors = np.array(flambeau.palette_from_picture("flag.png").colors)[:, :3] * 255
    assert colors.shape == (256, 3)
    assert colors[[0, -1]] == pytest.approx(pixels[[0, -1], 0], abs=2)
    Path("note.jpg").write_text("hello")
    with pytest.raises(flambeau.Error, match=r"note\.jpg: it is not a JPEG"):
        flambeau.palette_from_picture("note.jpg")


def test_adjusting_gives_a_new_palette():
    red = flambeau.Palette([flambeau.Color(1, 0, 0)], mode="step")
    green = flambeau.adjust_palette(red, hue=120, brightness=-0.6)
    assert (green.colors[0], green.mode, red.colors) == ((0, 0.4, 0, 1), "step", [(1, 0, 0, 1)])
    assert flambeau.adjust_palette(red) == red
    with pytest.raises(flambeau.Error, match="the blur is 2"):
        flambeau.adjust_palette(red, blur=2)
    with pytest.raises(TypeError, match="hue"):
        flambeau.adjust_palette(red, hue="red")


@pytest.mark.parametrize("name", ["dusk.ugr", "dusk.map", "dusk.ggr"])
def test_a_saved_palette_reads_back_equal(name):
    dusk = flambeau.named_palette("dusk")
    Path(name).write_text("Dear Ann,")
    with pytest.raises(flambeau.Error, match="force=True"):
        flambeau.save_palette(dusk, name)
    flambeau.save_palette(dusk, name, force=True)
    assert flambeau.load_palette(name) == dusk


def test_flam3s_palettes_come_from_the_installed_list(monkeypatch):
    monkeypatch.setenv("flam3_palettes", "list.xml")
    with pytest.raises(flambeau.Error, match="install the package flam3-palette"):
        flambeau.flam3_palettes()
    Path("list.xml").write_text(f'<palettes><palette number="0" name="moss" data="{"0000ff00" * 256}"/></palettes>')
    assert flambeau.flam3_palettes() == [("moss", flambeau.Palette([flambeau.Color(0, 1, 0)] * 256))]
