"""Random flames, mutations and deep zooms."""

from actions import click, number, picture, pixels, stored
from conftest import ROOT
from PIL import ImageStat
from playwright.sync_api import expect


def tiles(page, count):
    expect(page.locator("dialog .thumbnail.ready")).to_have_count(count, timeout=90_000)
    return page.locator("dialog .tile:not(.own)")


def test_random_flames_are_of_the_chosen_family(page):
    click(page, "Explore")
    click(page, "Random")
    page.get_by_label("Family").select_option("gasket")
    assert {tile.get_attribute("title") for tile in tiles(page, 12).all()} == {"gasket"}


def test_what_is_kept_outlasts_generations(page):
    picture(page)
    first = stored(page)["layers"][0]
    click(page, "Explore")
    for name in ("Wild", "Keep the palette", "Keep xform 2"):
        click(page, name)
    for generation in range(3):
        tile = page.locator("dialog .tile:not(.own)").nth(generation)
        expect(tile.locator(".ready")).to_be_attached(timeout=90_000)
        tile.click()
    last = stored(page)["layers"][0]
    assert last != first
    assert last["palette"] == first["palette"]
    assert first["xforms"][1] in last["xforms"]


def test_a_deep_zoom_stays_full_and_can_be_exposed(page, studio):
    picture(page)
    text = (ROOT / "examples/tide.flame").read_text()
    (studio.folder / "tide.flame").write_text(text)
    settings = ["center=0.053977,-0.72465", "supersample=1", "quality=20"]
    assert studio.run("convert", "tide.flame", "--set", *settings, "-o", "deep.flame").returncode == 0
    studio.start("deep.flame")
    page.set_viewport_size({"width": 800, "height": 400})
    page.goto(studio.address)
    picture(page)
    click(page, "Triangles")
    page.locator("#stage").hover()
    page.evaluate("""() => {
      const canvas = document.getElementById("picture");
      window.shares = [];
      canvas.addEventListener("drawn", () => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        shares.push(data.filter((level, i) => i % 4 === 0 && level > 20).length / (data.length / 4));
      });
    }""")
    before = stored(page)["camera"]["scale"]
    for _ in range(8):
        page.mouse.wheel(0, -500)
        page.wait_for_timeout(100)
    assert stored(page)["camera"]["scale"] == 256 * before
    picture(page)
    # Plain sampling lights under a hundredth of the pixels there.
    assert min(page.evaluate("shares")) > 0.1

    burnt = ImageStat.Stat(pixels(page)).mean[0]
    click(page, "Tone")
    brightness = number(page, "Brightness").input_value()
    click(page, "Expose")
    expect(number(page, "Brightness")).not_to_have_value(brightness)
    picture(page)
    assert 0.2 * burnt < ImageStat.Stat(pixels(page)).mean[0] < 0.9 * burnt

    page.get_by_role("button", name="Use quality").click()
    assert stored(page)["quality"] > 100
