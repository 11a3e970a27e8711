"""Flames that tutorials teach, built with the page's controls from one xform that changes nothing.

Each is held against a file that has only the numbers of the recipe.
"""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from actions import await_edits, choose_photo, click, job, number, picture, pixels, row, same_as_command, save, type_in
from conftest import in_both_browsers
from PIL import Image
from playwright.sync_api import expect

pytestmark = in_both_browsers

SIDE = 192
IDENTITY = "1 0 0 1 0 0"


@pytest.fixture
def empty(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    click(page, "New")
    for _ in range(2):
        row(page, 2).click()
        act(page, "Delete")
    click(page, "Reset")
    type_in(page, "Colour", 0)
    click(page, "Camera")
    for name, value in {"Picture width": SIDE, "Picture height": SIDE, "Quality": 200}.items():
        type_in(page, name, value)
    click(page, "Xforms")
    return page


def act(page, name):
    click(page, name)
    await_edits(page)


def vary(page, name, **numbers):
    click(page, "Add variation")
    page.get_by_role("searchbox").fill(name)
    page.locator("dialog .tile").first.click()
    card = page.locator(".card").filter(has=page.get_by_role("button", name=name, exact=True))
    for label, value in numbers.items():
        type_in(card, label, value)


def step(page, size, value, tool):
    type_in(page, size, value)
    click(page, tool)


def frame(page, pixels_in_a_unit):
    click(page, "Camera")
    type_in(page, "Zoom", pixels_in_a_unit / SIDE)


def saved_flame(page, studio):
    save(page)
    return ElementTree.parse(studio.folder / "one.flame").findall(".//flame")[-1]


def drawn(studio, flame, side=SIDE):
    ElementTree.ElementTree(flame).write(studio.folder / "drawn.flame")
    options = ["--size", f"{side}x{side}", "--device", "cpu", "--force"]
    assert studio.run("render", "drawn.flame", *options, "-o", "drawn.png").returncode == 0
    return Image.open(studio.folder / "drawn.png").convert("RGB")


def coarse(image):
    return np.asarray(image.resize((24, 24), Image.BOX), float)


def distance(one, other):
    return np.abs(coarse(one) - coarse(other)).mean()


def check(page, studio, *xforms):
    """The file has these attributes, and the preview is the picture of a file that has no others."""
    flame = saved_flame(page, studio)
    written = flame.findall("xform")
    assert len(written) == len(xforms)
    for own, wanted in zip(written, xforms, strict=True):
        for name, value in wanted.items():
            found, expected = ([float(each) for each in str(text).split()] for text in (own.get(name), value))
            assert (found + [1] * len(expected))[: len(expected)] == pytest.approx(expected, abs=1e-5), name
        own.attrib = {name: str(value) for name, value in wanted.items()}
    picture(page)
    preview = pixels(page)
    assert coarse(preview).std() > 10
    assert distance(preview, drawn(studio, flame, preview.width)) < 1
    return flame, drawn(studio, flame)


def julian(weight, color, amount, power, coefs=IDENTITY):
    return {
        "weight": weight,
        "color": color,
        "julian": amount,
        "julian_power": power,
        "julian_dist": -1,
        "coefs": coefs,
    }


def test_a_grand_julian_is_coloured_from_a_photograph_and_printed(empty, studio):
    page = empty
    type_in(page, "Weight", 0.5)
    vary(page, "blur", Amount=0.4)
    for weight, color, amount, power in (12, 0.5, 1, 2), (2, 1, 0.2, 16), (2, 0.2, 0.3, 8):
        act(page, "Blank")
        type_in(page, "Weight", weight)
        type_in(page, "Colour", color)
        vary(page, "julian", Amount=amount, power=power, dist=-1)
    row(page, 2).click()
    step(page, "Rotate step", 45, "Rotate clockwise")
    step(page, "Move step", 0.3, "Move up")
    frame(page, 40)

    photo, content = Image.linear_gradient("L"), io.BytesIO()
    Image.merge("RGB", [photo, photo.point(lambda level: level // 2), Image.new("L", photo.size)]).save(content, "jpeg")
    click(page, "Palette")
    type_in(page, "Hue", 10)
    choose_photo(page, "sunset.jpg", content.getvalue())
    expect(number(page, "Hue")).to_have_value("0")

    half = 0.5**0.5
    flame, wanted = check(
        page,
        studio,
        {"weight": 0.5, "color": 0, "blur": 0.4, "coefs": IDENTITY},
        julian(12, 0.5, 1, 2, f"{half} {half} {-half} {half} 0 -0.3"),
        julian(2, 1, 0.2, 16),
        julian(2, 0.2, 0.3, 8),
    )
    assert distance(wanted, wanted.rotate(180)) < 2 < distance(wanted, wanted.rotate(90))
    red, green, blue = coarse(wanted).mean((0, 1))
    assert red > 1.3 * green > 5 * blue

    click(page, "Queue")
    click(page, "Export")
    page.get_by_label("File", exact=True).fill("print.png")
    page.get_by_label("Paper").select_option("8 × 10 in")
    type_in(page, "DPI", 40)
    expect(number(page, "Height")).to_have_value("400")
    click(page, "Render")
    expect(job(page, "print.png")).to_contain_text("Done")
    assert same_as_command(studio, "print.png", "one.flame", "--index", "1", "--size", "320x400", "--dpi", "40")
    with Image.open(studio.folder / "print.png") as made:
        assert distance(made.convert("RGB").crop((0, 40, 320, 360)), drawn(studio, flame, 320)) < 1


def test_a_plastic(empty, studio):
    page = empty
    type_in(page, "Weight", 4)
    vary(page, "spherical")
    step(page, "Rotate step", 90, "Rotate clockwise")
    act(page, "Duplicate")
    type_in(page, "Colour", 1)
    step(page, "Move step", 1, "Move right")
    for way in "left", "right":
        act(page, "Blank")
        step(page, "Move step", 3, f"Move {way}")
    act(page, "Blank")
    type_in(page, "Colour", 0.6)
    vary(page, "bubble", Amount=0.3)
    vary(page, "pre_blur", Amount=1)
    expect(row(page, 5)).to_contain_text("pre_blur + bubble")
    frame(page, 50)

    flame, wanted = check(
        page,
        studio,
        {"weight": 4, "color": 0, "spherical": 1, "coefs": "0 1 -1 0 0 0"},
        {"weight": 4, "color": 1, "spherical": 1, "coefs": "0 1 -1 0 1 0"},
        {"weight": 0.5, "color": 0, "linear": 1, "coefs": "1 0 0 1 -3 0"},
        {"weight": 0.5, "color": 0, "linear": 1, "coefs": "1 0 0 1 3 0"},
        {"weight": 0.5, "color": 0.6, "pre_gaussian_blur": 1, "bubble": 0.3, "coefs": IDENTITY},
    )
    del flame.findall("xform")[-1].attrib["pre_gaussian_blur"]
    assert distance(drawn(studio, flame), wanted) > 2


def test_a_tile_of_linked_xforms(empty, studio):
    page = empty
    vary(page, "julian", power=3, dist=-1)
    step(page, "Move step", 0.5, "Move right")
    act(page, "Link after")
    vary(page, "sinusoidal")
    for way in "left", "right":
        act(page, "Blank")
        type_in(page, "Weight", 2)
        type_in(page, "Colour pull", 0)
        step(page, "Move step", 2, f"Move {way}")
    click(page, "Xaos")
    for cell in "From 3 to 4", "From 4 to 3":
        number(page, cell).press("Space")
    frame(page, SIDE / 6)

    moved = {"weight": 2, "color": 0, "color_speed": 0, "linear": 1}
    _, wanted = check(
        page,
        studio,
        julian(1, 0, 1, 3, "1 0 0 1 0.5 0") | {"opacity": 0, "chaos": "0 1 0 0"},
        {"weight": 1, "color": 0, "color_speed": 0, "sinusoidal": 1, "coefs": IDENTITY, "chaos": "1 0 1 1"},
        moved | {"coefs": "1 0 0 1 -2 0", "chaos": "1 0 1 0"},
        moved | {"coefs": "1 0 0 1 2 0", "chaos": "1 0 0 1"},
    )
    left, right = (wanted.crop((x, 0, x + SIDE // 3, SIDE)) for x in (0, 2 * SIDE // 3))
    assert distance(left, right) < 3 < distance(left, left.rotate(180))
