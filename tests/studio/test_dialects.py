"""An edited flame is saved for the program that it came from."""

import re

import pytest
from actions import add_variation, click, picture, save, type_in
from playwright.sync_api import expect

FLAME = f"""<flame version="{{version}}" size="80 50" scale="20" quality="1">
<xform weight="1" color="0" linear="1" coefs="0.8 0.1 -0.1 0.8 -0.2 -0.2"/>
<xform weight="1" color="1" spherical="1" pre_blur="1" coefs="0.5 0 0 0.5 0.4 -0.4"/>
<palette count="256" format="RGB">{"FF4020" * 128}{"40C0FF" * 128}</palette></flame>
"""


@pytest.mark.parametrize(
    "version, written",
    [
        ("FLAM3-3.1", "FLAM3"),
        ("EMBER-1.0", "EMBER"),
        ("Apophysis 7x", "Apophysis"),
        ("Apophysis 2.09", "Apophysis"),
        ("JWildfire V9.00", "JWildfire"),
    ],
)
def test_edits_keep_the_dialect(page, studio, version, written):
    picture(page)
    path = studio.folder / "theirs.flame"
    path.write_text(FLAME.format(version=version))
    studio.start(path.name)
    page.goto(studio.address)

    def check():
        save(page)
        assert re.search(r'<flame [^>]*version="(\w+)', path.read_text())[1] == written
        assert studio.files() == ["one.flame", "theirs.flame"]

    add_variation(page, "swirl")
    check()
    assert "linear=" not in path.read_text().replace("new_linear", "")
    page.locator(".chip").nth(1).click()
    for name in ("julian", "waves2"):
        add_variation(page, name)
        check()
    for name in ("Add", "Duplicate", "Final"):
        click(page, name)
        check()
    add_variation(page, "gaussian_blur")
    page.get_by_label("Stage").select_option("pre")
    expect(page.locator(".card .name")).to_have_text(
        ["pre_gaussian_blur" if written == "EMBER" else "pre_blur", "linear"]
    )
    check()
    type_in(page, "Colour pull", 0.1)
    check()
    click(page, "Xaos")
    type_in(page, "From 1 to 2", 0)
    check()
    click(page, "Palette")
    page.locator(".swatch").first.click()
    type_in(page, "Shift", 0.1)
    check()


def test_a_variation_made_pre_goes_before_the_summed_ones(page):
    page.locator(".chip").nth(1).click()
    add_variation(page, "julian")
    page.get_by_label("Stage").last.select_option("pre")
    expect(page.locator(".card .name")).to_have_text(["pre_julian", "swirl"])


def test_a_pack_is_saved_beside_its_original_only_once(page, studio):
    picture(page)
    one = FLAME.format(version="Apophysis 7x")
    (studio.folder / "theirs.flame").write_text(f"<flames>{one}{one}</flames>")
    studio.start("theirs.flame")
    page.goto(studio.address)
    for index in range(2):
        page.locator("#strip .tile").nth(index).click()
        click(page, "Add layer")
        save(page)
    assert studio.files() == ["one.flame", "theirs-edited.flame", "theirs.flame"]
