"""The studio as an artist uses it."""

import base64
import io

import pytest
from actions import add_variation, click, drag, drag_handle, drop, export, number, picture, save, slider, type_in
from conftest import flame_text
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect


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

    add_variation(page, "julian")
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
    difference = ImageChops.difference(Image.open(studio.folder / "one.png"), preview)
    assert max(ImageStat.Stat(difference).rms) < 0.5


def test_a_formula_reports_its_mistake_and_then_gets_sliders(page, studio):
    click(page, "Write a formula")
    page.get_by_role("textbox", name="Formula").fill("param k = 2\nreturn k * x, sine(y)")
    page.keyboard.press("Escape")
    click(page, "Write a formula")
    click(page, "Apply")
    expect(page.locator("dialog .mistake")).to_contain_text("2:15")
    page.get_by_role("textbox", name="Formula").fill("param k = 2\nreturn k * x, sin(y)")
    click(page, "Apply")
    expect(page.locator("dialog .mistake")).to_be_empty()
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


def test_the_only_variation_made_pre_leaves_a_linear_to_sum(page):
    page.locator(".chip").nth(1).click()
    page.get_by_label("Stage").select_option("pre")
    expect(page.locator(".card .name")).to_have_text(["pre_swirl", "linear"])


def test_a_random_flame_is_added_and_replaces_none(page):
    click(page, "Explore")
    click(page, "Random")
    page.locator(".explore .ready").first.click()
    expect(page.locator("#strip .item")).to_have_count(2)
    expect(page.locator("#strip .item").first).to_contain_text("first")


def test_a_bad_flame_shows_its_message_and_changes_nothing(page):
    before = picture(page)
    drop(page, "bad.flame", flame_text().replace('swirl="1"', 'swirl="x"'))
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


def test_save_asks_before_it_loses_anything(page, studio):
    path = studio.folder / "one.flame"
    type_in(page, "Weight", 3)
    path.write_text(flame_text("from elsewhere"))
    click(page, "Save")
    expect(page.locator("dialog")).to_contain_text("another program")
    click(page, "Cancel")
    assert "from elsewhere" in path.read_text()
    click(page, "Revert")
    click(page, "Discard")
    expect(number(page, "Weight")).to_have_value("1")
    click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("3")

    (studio.folder / "broken.flame").write_text(flame_text() + flame_text().replace("swirl", "swril"))
    studio.start("broken.flame")
    page.goto(studio.address)
    type_in(page, "Weight", 5)
    save(page)
    assert all(text in (studio.folder / "broken.flame").read_text() for text in ("swril", 'weight="5"'))


def test_starting_values_and_counts_are_of_real_parameters(page):
    strangers = page.evaluate(
        """async () => {
          const [page, { studio }] = await Promise.all([import("./starters.js"), import("./api.js")]);
          const known = new Set(studio.variations.flatMap((v) => v.parameters.map((p) => `${v.name} ${p.name}`)));
          const started = Object.entries(page.starters).map(([v, values]) => [v, Object.keys(values)]);
          const used = [...started, ...Object.entries(page.counts)].flatMap(([v, all]) => all.map((p) => `${v} ${p}`));
          return used.filter((each) => !known.has(each));
        }"""
    )
    assert strangers == []


def test_a_count_slides_in_whole_steps_and_a_widened_range_stays(page):
    add_variation(page, "julian")
    slider(page, "power").press("ArrowRight")
    expect(number(page, "power")).to_have_value("4")
    slider(page, "power").click(position={"x": 0.8 * slider(page, "power").bounding_box()["width"], "y": 5})
    assert int(number(page, "power").input_value()) > 4
    type_in(page, "power", 2.5)
    expect(number(page, "power")).to_have_value("2.5")
    for name in ("power", "Amount"):
        type_in(page, name, 40)
        slider(page, name).press("Home")
        slider(page, name).press("End")
        expect(number(page, name)).to_have_value("40")


def test_a_run_of_keys_on_one_control_is_one_step(page):
    for control in (slider(page, "Opacity"), number(page, "Origin x")):
        for _ in range(31):
            control.press("ArrowDown")
    expect(number(page, "Origin x")).to_have_value("-31.2")
    click(page, "Undo")
    expect(number(page, "Origin x")).to_have_value("-0.2")
    expect(number(page, "Opacity")).to_have_value("0.69")
    click(page, "Undo")
    expect(number(page, "Opacity")).to_have_value("1")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_messages_count_as_the_page_does(page):
    click(page, "New")
    page.locator(".chip").nth(1).click()
    type_in(page, "Weight", -1)
    message = "xform 2: weight is -1; it must not be negative"
    expect(page.locator("#fault")).to_have_text(message)
    click(page, "Play")
    expect(page.locator("#status")).to_contain_text("Not drawn")
    expect(page.locator("#fault")).to_have_text(message)
    click(page, "Save")
    expect(page.locator("#toasts")).to_contain_text(f"flame 2: {message}")


def test_a_formula_is_used_on_other_xforms(page, studio):
    for index in (0, 1):
        page.locator(".chip").nth(index).click()
        click(page, "Write a formula")
        page.get_by_label("Name").fill("twirl")
        click(page, "Apply")
        expect(page.locator(".chip").nth(index)).to_contain_text("twirl")
        page.keyboard.press("Escape")
    page.locator(".chip").nth(2).click()
    add_variation(page, "twirl")
    type_in(page, "twist", 2)
    save(page)
    text = (studio.folder / "one.flame").read_text()
    assert (text.count("<formula"), text.count(' twirl="1"')) == (1, 3)


def test_a_refused_name_can_be_mended_and_a_slow_save_shows(page, studio):
    click(page, "Save as")
    page.get_by_label("File", exact=True).fill("nodir/two")
    click(page, "Save")
    expect(page.locator("dialog .mistake")).to_contain_text("does not exist")
    expect(page.get_by_label("File", exact=True)).to_have_value("nodir/two")
    (studio.folder / "nodir").mkdir()
    held = []
    page.route("**/api/save", lambda route: held.append(route))
    click(page, "Save")
    expect(page.get_by_role("progressbar", name="Saving")).to_be_visible()
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#bar .name")).to_have_text("two.flame")
    expect(page.get_by_role("progressbar", name="Saving")).to_be_hidden()


def test_the_quick_preview_has_the_flames_shape(page):
    picture(page)
    page.set_viewport_size({"width": 1440, "height": 900})
    drop(page, "wide.flame", flame_text().replace("320 200", "1280 720"))
    expect(page.locator("#bar .name")).to_have_text("wide.flame")
    picture(page)
    with page.expect_request("**/api/preview") as sent:
        type_in(page, "Weight", 3)
    assert [sent.value.post_data_json[side] for side in ("width", "height")] == [960, 540]
