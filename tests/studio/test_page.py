"""The studio as an artist uses it."""

import base64
import io
import json
import shutil
from pathlib import Path

import pytest
from conftest import flame_text
from PIL import Image
from playwright.sync_api import expect


def click(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def number(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True)


def type_in(page, name, value):
    number(page, name).fill(str(value))
    number(page, name).press("Tab")


def picture(page):
    """The finished preview."""
    expect(page.locator("#status[data-done]")).to_be_attached()
    return page.evaluate("document.getElementById('picture').toDataURL()")


def drag(page, x, y, right, down, **options):
    page.mouse.move(x, y)
    page.mouse.down(**options)
    page.mouse.move(x + right, y + down, steps=3)
    page.mouse.up(**options)


def drag_handle(page, name, right, down):
    area = page.locator(f".chosen .{name} circle").bounding_box()
    drag(page, area["x"] + area["width"] / 2, area["y"] + area["height"] / 2, right, down)


def drop(page, name, text):
    page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [name, text],
    )


def save(page):
    page.keyboard.press("Control+s")
    expect(page.locator("#bar .name")).not_to_contain_text("•")


def export(page, name, **numbers):
    click(page, "Export")
    page.get_by_label("File", exact=True).fill(name)
    page.get_by_label("File", exact=True).press("Tab")
    for label, value in numbers.items():
        page.locator("dialog").get_by_role("spinbutton", name=label, exact=True).fill(str(value))
    click(page, "Render")


def test_from_opening_to_an_export_that_equals_the_command_lines(page, studio):
    opened = picture(page)
    drag_handle(page, "origin", 40, 25)
    assert float(number(page, "Origin x").input_value()) > 0.1
    dragged = picture(page)
    assert dragged != opened
    page.keyboard.press("Control+z")
    assert picture(page) == opened
    page.keyboard.press("Control+Shift+z")
    assert picture(page) == dragged

    click(page, "Add variation")
    page.get_by_role("searchbox").fill("julian")
    page.keyboard.press("Enter")
    type_in(page, "power", 5)
    varied = picture(page)
    assert varied != dragged
    save(page)
    assert 'julian_power="5"' in (studio.folder / "one.flame").read_text()

    click(page, "Explore")
    page.locator(".explore .tile:not(.own) .ready").first.click()
    page.keyboard.press("Control+z")
    expect(page.locator("#bar .name")).not_to_contain_text("•")
    page.locator(".explore .tile:not(.own) .ready").first.click()
    click(page, "Done")
    assert picture(page) != varied
    save(page)
    export(page, "studio.png", Width=160)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    studio.run("render", "one.flame", "--size", "160x100", "--device", "cpu", "-o", "command.png")
    wanted = (studio.folder / "command.png").read_bytes()
    assert (studio.folder / "studio.png").read_bytes() == wanted
    assert download.value.path().read_bytes() == wanted
    assert studio.files() == ["command.png", "one.flame", "studio.png"]


def test_the_preview_is_the_final_render_after_moving_the_camera_and_regrading(page, studio):
    picture(page)
    drag(page, 60, 400, 30, -20)
    page.mouse.wheel(0, -200)
    drag(page, 60, 400, 0, -60, button="right")
    click(page, "Camera")
    assert float(number(page, "Turn").input_value()) > 5
    assert float(number(page, "Zoom").input_value()) == pytest.approx(70 / 320 * 2**0.4, rel=1e-3)
    picture(page)
    click(page, "Tone")
    type_in(page, "Gamma", 2)
    area = page.locator(".curve").bounding_box()
    drag(page, area["x"] + 150, area["y"] + 85, 0, -30)
    preview = Image.open(io.BytesIO(base64.b64decode(picture(page).split(",")[1]))).convert("RGB")
    save(page)
    studio.run("render", "one.flame", "--size", f"{preview.width}x{preview.height}", "--device", "cpu")
    assert Image.open(studio.folder / "one.png").tobytes() == preview.tobytes()


def test_xaos_follows_its_xforms_and_solo_is_not_an_edit(page):
    whole = picture(page)
    click(page, "Solo")
    assert picture(page) != whole
    click(page, "End solo")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    click(page, "Xaos")
    type_in(page, "From 3 to 1", 0)
    type_in(page, "From 3 to 2", 7)
    click(page, "Xforms")
    click(page, "Duplicate")
    page.locator(".chip").first.click()
    click(page, "Delete")
    click(page, "Xaos")
    assert [number(page, f"From 2 to {to}").input_value() for to in (1, 2, 3)] == ["7", "1", "0"]


def test_a_formula_reports_its_mistake_and_then_gets_sliders(page, studio):
    click(page, "Write a formula")
    page.get_by_role("textbox", name="Formula").fill("param k = 2\nreturn k * x, sine(y)")
    page.keyboard.press("Escape")
    click(page, "Write a formula")
    click(page, "Apply")
    expect(page.locator(".mistake")).to_contain_text("2:15")
    page.get_by_role("textbox", name="Formula").fill("param k = 2\nreturn k * x, sin(y)")
    click(page, "Apply")
    expect(page.locator(".mistake")).to_be_empty()
    page.keyboard.press("Escape")
    type_in(page, "k", 0.5)
    save(page)
    assert "sin(y)" in (studio.folder / "one.flame").read_text()
    assert studio.run("render", "one.flame", "--device", "cpu").returncode == 0


def test_edits_outlast_a_reload_and_a_restart(page, studio):
    type_in(page, "Weight", 3)
    page.reload()
    expect(number(page, "Weight")).to_have_value("3")
    studio.start("one.flame")
    type_in(page, "Weight", 4)
    expect(page.locator("#fault")).to_contain_text("stopped")
    page.goto(studio.address)
    expect(number(page, "Weight")).to_have_value("4")
    click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("3")
    assert studio.files() == ["one.flame"]


def test_a_half_typed_number_goes_to_its_own_xform(page):
    number(page, "Weight").fill("3")
    page.set_viewport_size({"width": 910, "height": 600})
    area = page.locator(".triangle:not(.chosen) .origin circle").last.bounding_box()
    page.mouse.click(area["x"] + 9, area["y"] + 9)
    expect(page.get_by_role("heading", name="Xform 3")).to_be_visible()
    expect(number(page, "Weight")).to_have_value("1")
    page.locator(".chip").first.click()
    expect(page.locator(".chip").first).to_be_focused()
    expect(number(page, "Weight")).to_have_value("3")
    number(page, "Weight").fill("12345")
    page.reload()
    expect(number(page, "Weight")).to_have_value("12345")


def test_a_picture_that_is_slow_to_decode_does_not_cover_a_newer_one(page):
    before = picture(page)
    page.evaluate(
        """() => {
          const decode = createImageBitmap;
          window.createImageBitmap = async (blob, options) => {
            const bitmap = await decode(blob, options);
            if (blob.type === "image/png" && !window.release) await new Promise((go) => { window.release = go; });
            return bitmap;
          };
        }"""
    )
    type_in(page, "Weight", 3)
    page.wait_for_function("() => Boolean(window.release)")
    click(page, "Undo")
    assert picture(page) == before
    page.evaluate("release()")
    assert picture(page) == before


def test_two_tabs_share_their_edits(page, studio):
    picture(page)
    other = page.context.new_page()
    other.goto(studio.address)
    type_in(other, "Weight", 3)
    picture(other)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(number(page, "Weight")).to_have_value("3")


def test_save_as_outlasts_a_reload_and_a_restart_opens_the_named_file(page, studio):
    type_in(page, "Weight", 3)
    click(page, "Save as")
    page.get_by_label("File", exact=True).fill("v1.2")
    page.keyboard.press("Enter")
    expect(page.locator("#bar .name")).to_have_text("v1.2.flame")
    page.reload()
    expect(page.locator("#bar .name")).to_have_text("v1.2.flame")
    studio.start("one.flame")
    page.goto(studio.address)
    expect(page.locator("#bar .name")).to_have_text("one.flame")


def test_far_triangles_are_reached_and_what_changes_nothing_is_no_edit(page):
    type_in(page, "Origin x", 9)
    save(page)
    handle = page.locator(".chosen .x circle")
    expect(handle).not_to_be_in_viewport()
    click(page, "Step back")
    expect(handle).to_be_in_viewport()
    type_in(page, "Origin x", "9.0")
    expect(page.locator("#bar .name")).to_have_text("one.flame")


def test_the_only_variation_made_pre_leaves_a_linear_to_sum(page):
    page.locator(".chip").nth(1).click()
    page.get_by_label("Stage").select_option("pre")
    expect(page.locator(".card .name")).to_have_text(["swirl", "linear"])


def test_a_random_flame_is_added_and_replaces_none(page):
    click(page, "Explore")
    click(page, "Random")
    page.locator(".explore .ready").first.click()
    expect(page.locator("#strip .item")).to_have_count(2)
    expect(page.locator("#strip .item").first).to_contain_text("first")


def test_a_session_of_version_1_opens(page, studio):
    picture(page)
    session = json.loads((Path(__file__).parents[1] / "data/studio_session1.json").read_text())
    page.goto(studio.address + "icon.svg")
    page.evaluate(
        """([session, key]) => new Promise((done) => {
          const opening = indexedDB.open("flambeau");
          opening.onsuccess = () => {
            const writing = opening.result.transaction("sessions", "readwrite");
            writing.objectStore("sessions").put(session, key);
            writing.oncomplete = () => done();
          };
        })""",
        [session, str(studio.folder / "one.flame")],
    )
    page.goto(studio.address)
    expect(number(page, "Weight")).to_have_value("3")
    picture(page)
    click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("1")


def test_a_bad_flame_shows_its_message_and_changes_nothing(page):
    before = picture(page)
    drop(page, "bad.flame", flame_text().replace("swirl", "swril"))
    expect(page.locator("#toasts")).to_contain_text("bad.flame:3")
    assert picture(page) == before
    type_in(page, "Weight", -1)
    expect(page.locator("#fault")).to_contain_text("weight")
    click(page, "Undo")
    assert picture(page) == before
    expect(page.locator("#fault")).to_be_hidden()


def test_packs_have_thumbnails_and_names_stay_text(page):
    picture(page)
    name = "<img src=x onerror=alert(1)>"
    drop(page, "<b>.flame", flame_text("a") + flame_text(name.replace("<", "&lt;")))
    expect(page.locator("#strip .ready")).to_have_count(2)
    click(page, name)
    expect(page.locator("#bar .name")).to_contain_text("<b>.flame")
    expect(page.locator("#strip img, #bar b")).to_have_count(0)
    click(page, "Copy XML")
    expect(page.locator("#toasts")).to_contain_text("clipboard")
    page.keyboard.press("Control+v")
    expect(page.get_by_role("button", name=name)).to_have_count(2)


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


def test_save_asks_before_it_loses_anything(page, studio):
    path = studio.folder / "one.flame"
    type_in(page, "Weight", 3)
    path.write_text(flame_text("from elsewhere"))
    click(page, "Save")
    expect(page.locator("dialog")).to_contain_text("another program")
    click(page, "Cancel")
    assert "from elsewhere" in path.read_text()
    click(page, "Revert")
    expect(number(page, "Weight")).to_have_value("1")
    click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("3")

    (studio.folder / "broken.flame").write_text(flame_text() + flame_text().replace("swirl", "swril"))
    studio.start("broken.flame")
    page.goto(studio.address)
    click(page, "Save")
    page.get_by_label("File", exact=True).fill("mended")
    page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_contain_text("mended.flame")
    assert "swril" in (studio.folder / "broken.flame").read_text()


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="there is no ffmpeg")
def test_a_loop_plays_and_is_exported_or_cancelled(page, studio):
    picture(page)
    click(page, "Play loop")
    expect(page.locator("#status")).to_contain_text("Loop")
    click(page, "Play loop")
    export(page, "long.mp4", Width=64, Seconds=10000)
    click(page, "Cancel export")
    expect(page.locator("#toasts")).to_contain_text("cancelled")
    export(page, "loop.gif", Width=64, Seconds=0.1)
    expect(page.locator("#toasts")).to_contain_text("Exported")
    assert Image.open(studio.folder / "loop.gif").n_frames == 3
    export(page, "odd.mp4", Width=33, Seconds=0.1)
    expect(page.locator("#toasts")).to_contain_text("odd.mp4")
    assert studio.files() == ["loop.gif", "odd.mp4", "one.flame"]


def test_starting_values_are_of_real_parameters(page):
    strangers = page.evaluate(
        """async () => {
          const [{ starters }, { studio }] = await Promise.all([import("./starters.js"), import("./api.js")]);
          const known = new Set(studio.variations.flatMap((v) => v.parameters.map((p) => `${v.name} ${p.name}`)));
          const used = Object.entries(starters).flatMap(([v, values]) => Object.keys(values).map((p) => `${v} ${p}`));
          return used.filter((each) => !known.has(each));
        }"""
    )
    assert strangers == []
