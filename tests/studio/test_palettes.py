"""Editing and choosing palettes."""

import io
import json

import pytest
from actions import choose_photo, click, drag, drop, number, picture, save, slider, type_in
from client import api
from conftest import in_both_browsers
from PIL import Image
from playwright.sync_api import expect


def stored(page, expression):
    # Firefox lets a test in while an edit waits for the server, but holds timers back.
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    return page.evaluate(f"import('./store.js').then((store) => store.{expression})")


def colors(page):
    return stored(page, "layer().palette.colors")


def levels(page):
    return [tuple(round(255 * color[key]) for key in "rgb") for color in colors(page)]


def steps(page):
    return stored(page, "session.undo.length")


def handle(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def drag_by(page, locator, right):
    area = locator.bounding_box()
    drag(page, area["x"] + area["width"] / 2, area["y"] + area["height"] / 2, right, 0)


def swatch(page, name):
    page.get_by_role("searchbox").fill(name)
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def dusk(page):
    click(page, "Palette")
    swatch(page, "dusk").click()
    return page


def test_another_palette_or_a_shift_keeps_the_previews_samples(page):
    pictures = [picture(page)]
    finished = page.inner_text("#status").split()[1]
    replies = []
    page.on("response", lambda reply: reply.url.endswith("api/preview") and replies.append(reply))
    click(page, "Palette")
    page.locator(".swatches button").nth(3).click()
    pictures.append(picture(page))
    type_in(page, "Shift", 0.4)
    pictures.append(picture(page))
    assert len(set(pictures)) == 3
    assert {reply.headers["quality"] for reply in replies} == {finished}
    assert all(reply.request.post_data_json["recolorable"] for reply in replies)


def test_palettes_are_imported_and_shifted(page):
    before = picture(page)
    drop(page, "two.ugr", "sea {\ngradient:\nindex=0 color=255\nindex=200 color=65280\n}\nsky {\nindex=0 color=9\n}")
    click(page, "sea")
    imported = picture(page)
    type_in(page, "Shift", 0.25)
    assert len({before, imported, picture(page)}) == 3
    type_in(page, "Shift", 0)
    assert picture(page) == imported
    drop(page, "more.xml", f'<palettes><palette number="0" name="moss" data="{"0000ff00" * 256}"/></palettes>')
    expect(page.get_by_role("button", name="moss")).to_be_visible()


def test_a_short_palette_shifts_by_less_than_an_entry(page):
    click(page, "Palette")
    before = colors(page)
    for entries in (2, 5):
        type_in(page, "Shift", entries / 256)
        assert colors(page)[entries::85][:3] == before[:3]
        assert colors(page)[entries - 1] == before[3]
    type_in(page, "Shift", 0)
    assert colors(page) == before


def test_sliders_give_the_colors_back_after_undo_and_a_reload(dusk):
    page, before = dusk, colors(dusk)
    amounts = {"Hue": 70, "Saturation": -1, "Brightness": 0.4, "Contrast": -0.5, "Shift": 0.2, "Blur": 0.6}
    seen = [before]
    for name, value in (amounts | {"Frequency": 3}).items():
        type_in(page, name, value)
        assert colors(page) not in seen
        seen.append(colors(page))
    click(page, "Undo")
    assert colors(page) == seen[-2]
    expect(number(page, "Frequency")).to_have_value("1")
    picture(page)
    page.reload()
    click(page, "Palette")
    for name in amounts:
        type_in(page, name, 0)
    assert colors(page) == before
    click(page, "Reverse")
    assert colors(page) == before[::-1]
    click(page, "Reset")
    assert colors(page) == before


def test_a_drag_is_one_step_and_is_what_is_saved(dusk, studio):
    page, before = dusk, steps(dusk)
    drag_by(page, slider(page, "Hue"), 40)
    assert steps(page) == before + 1
    save(page)
    assert studio.run("palette", "one.flame").stdout == "".join(f"{r} {g} {b}\n" for r, g, b in levels(page))


@in_both_browsers
def test_stops_are_moved_recolored_added_and_removed(dusk):
    page, before, count = dusk, levels(dusk), steps(dusk)
    stops = page.locator(".stops button")
    fitted = stops.count()
    handle(page, "Stop 3").click()
    assert (levels(page), steps(page)) == (before, count)
    left, own, right = (round(255 * float(stops.nth(i).get_attribute("aria-valuenow"))) for i in (1, 2, 3))
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert (levels(page)[own + 3], steps(page)) == (before[own], count + 1)
    page.get_by_label("Stop colour").fill("#00ff00")
    after = levels(page)
    assert after[own + 3] == (0, 255, 0)
    assert after[:left] + after[right:] == before[:left] + before[right:]
    handle(page, "Stop 3").press("+")
    expect(stops).to_have_count(fitted + 1)
    assert levels(page) == after
    page.keyboard.press("Delete")
    handle(page, "Stop 3").press("Delete")
    expect(stops).to_have_count(fitted - 1)
    assert (0, 255, 0) not in levels(page)
    count = steps(page)
    drag_by(page, page.locator(".unadjusted canvas"), 30)
    expect(stops).to_have_count(fitted)
    assert steps(page) == count + 1


def test_a_marker_moves_its_xforms_color(page):
    click(page, "Palette")
    marker = handle(page, "Colour of xform 2")
    drag_by(page, marker, page.locator(".markers").bounding_box()["width"] / 4)
    assert stored(page, "layer().xforms[1].color") == pytest.approx(0.75, abs=0.01)
    marker.press("Home")
    marker.press("ArrowRight")
    assert (stored(page, "layer().xforms[1].color"), steps(page)) == (0.01, 2)


@in_both_browsers
def test_a_palette_is_tried_without_an_edit(page):
    before = picture(page)
    click(page, "Palette")
    swatch(page, "neon").hover()
    tried = picture(page)
    expect(page.locator(".swatch .thumbnail.ready").first).to_be_visible()
    page.mouse.move(5, 5)
    assert picture(page) == before != tried
    page.get_by_role("searchbox").press("ArrowDown")
    assert (picture(page), steps(page)) == (tried, 0)
    page.keyboard.press("Escape")
    assert picture(page) == before
    page.keyboard.press("Enter")
    assert (picture(page), steps(page)) == (tried, 1)
    page.keyboard.press("Control+z")
    assert picture(page) == before


def test_thousands_of_palettes_are_searched_and_few_are_drawn(page):
    picture(page)
    drop(page, "many.ugr", "".join(f"<i>p{i} {{\nindex=0 color={i}\n}}\n" for i in range(3000)))
    page.get_by_label("Collection").select_option("many.ugr")
    page.get_by_role("searchbox").press("ArrowDown")
    page.keyboard.press("End")
    expect(page.locator(".swatch:focus")).to_have_text("<i>p2999")
    assert page.locator(".swatch").count() < 40
    page.get_by_role("searchbox").fill("P255")
    expect(page.locator(".swatch")).to_have_count(11)
    page.locator(".swatch").first.click()
    assert set(levels(page)) == {(255, 0, 0)}
    click(page, "Forget")
    expect(page.locator(".swatch")).to_have_count(0)
    click(page, "Bring back")
    expect(page.locator(".swatch")).to_have_count(11)


def test_flam3s_palettes_are_listed_or_it_says_how_to_get_them(page, studio, monkeypatch):
    picture(page)
    monkeypatch.setenv("flam3_palettes", "list.xml")
    studio.start("one.flame")
    page.goto(studio.address)
    click(page, "Palette")
    expect(page.locator(".palette-browser")).to_contain_text("install the package flam3-palette")
    (studio.folder / "list.xml").write_text(f'<palettes><palette name="moss" data="{"0000ff00" * 256}"/></palettes>')
    page.reload()
    click(page, "Palette")
    swatch(page, "0 moss").click()
    assert set(levels(page)) == {(0, 255, 0)}


@pytest.mark.parametrize("kind", ["jpeg", "webp"])
@in_both_browsers
def test_a_photograph_gives_its_colors(page, kind):
    photo, content = Image.new("RGB", (1600, 1200), (240, 200, 60)), io.BytesIO()
    photo.paste((40, 90, 220), (0, 0, 1600, 608))
    photo.save(content, kind, lossless=True)
    click(page, "Palette")
    choose_photo(page, "notes.jpg", b"hello")
    expect(page.locator("#toasts")).to_contain_text("notes.jpg: it is not a JPEG")
    choose_photo(page, f"beach.{kind}", content.getvalue())
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert levels(page)[0] == pytest.approx((240, 200, 60), abs=25)
    assert levels(page)[-1] == pytest.approx((40, 90, 220), abs=25)
    assert steps(page) == 1


def test_a_palette_is_downloaded_and_kept(dusk, studio):
    page = dusk
    type_in(page, "Hue", 50)
    mine = colors(page)
    for kind in ("ugr", "map", "ggr"):
        click(page, "Save palette")
        with page.expect_download() as downloading:
            click(page, f".{kind}")
        swatch(page, "neon").click()
        count = steps(page)
        drop(page, f"saved.{kind}", downloading.value.path().read_text())
        expect(page.get_by_role("searchbox")).to_have_value("")
        assert (colors(page), steps(page)) == (mine, count + 1)
    click(page, "Save palette")
    page.locator("dialog").get_by_label("Name").fill("Sea #2")
    page.keyboard.press("Enter")
    expect(page.locator(".swatch").first).to_have_text("Sea #2")
    studio.start("one.flame")
    page.goto(studio.address)
    click(page, "Palette")
    swatch(page, "neon").click()
    swatch(page, "Sea #2").press("Enter")
    assert colors(page) == mine
    page.keyboard.press("Delete")
    expect(page.locator(".swatch")).to_have_count(0)
    assert json.loads(api(studio, "my_palettes")[1]) == []
    click(page, "Bring back")
    expect(page.locator(".swatch")).to_have_text("Sea #2")


def test_palettes_that_an_earlier_release_imported_still_open(page):
    picture(page)
    record = {"time": 1, "json": json.dumps([{"name": "old", "colors": [{"r": 0.3, "g": 1, "b": 0, "a": 1}]}])}
    put = "(record) => import('./database.js').then((d) => d.commit((all) => all.put(record, ['palettes', 'a', 1, 2])))"
    page.evaluate(put, record)
    click(page, "Palette")
    expect(page.locator(".swatch").first).to_have_text("old")
    page.locator(".swatch").first.click()
    assert colors(page) == [{"r": 0.3, "g": 1, "b": 0, "a": 1}]
