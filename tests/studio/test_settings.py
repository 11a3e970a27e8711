"""The controls that follow from the settings' declarations."""

import base64
import io
import re
from pathlib import Path

import pytest
from actions import add_variation, click, drag, picture, save, stored, type_in
from PIL import Image
from playwright.sync_api import expect


def test_a_setting_without_a_control_of_its_own_can_be_edited(page, studio):
    picture(page)
    click(page, "Camera")
    type_in(page, "Pitch", 90)
    page.get_by_text("Orbit settings").click()
    type_in(page, "Fuse", 40)
    page.get_by_text("Blending settings").click()
    page.get_by_label("Smooth", exact=True).last.select_option("smooth")
    save(page)
    saved = (studio.folder / "one.flame").read_text()
    assert all(text in saved for text in ('cam_pitch="1.5707963', 'fuse="40"', 'interpolation="smooth"'))


def test_every_setting_has_a_control_in_a_panel(page):
    """A control's title ends in its setting's path."""
    schema = page.evaluate("import('./api.js').then(({ studio }) => studio.schema)")
    titles = ""
    for tab in ("Xforms", "Palette", "Tone", "Camera", "Solid"):
        click(page, tab)
        page.eval_on_selector_all("#panel details", "(all) => all.forEach((each) => { each.open = true; })")
        expect(page.locator("#panel details:not(:has(> :nth-child(2)))")).to_have_count(0)
        titles += "".join(page.eval_on_selector_all("#panel [title]", "(all) => all.map((each) => each.title)"))
    missing = {each["path"] for each in schema if f"({each['path'].split('.')[-1]})" not in titles}
    with_editors = {"width", "height", "center_x", "center_y", "layers.0.palette_mode"}
    assert missing <= with_editors | {f"xforms.0.{name}" for name in ("affine", "post", "xaos")}


def test_a_setting_is_found_by_its_name_or_its_meaning(page, studio):
    picture(page)
    page.keyboard.press("/")
    page.keyboard.type("cam_dof")
    type_in(page, "Depth blur", 0.25)
    page.get_by_label("Find a setting").fill("post affine y")
    type_in(page, "Yz post e", 0.5)
    save(page)
    saved = studio.run("settings", "one.flame").stdout.splitlines()
    assert {"cam_dof=0.25", "xforms.0.yz_post=1 0 0 1 0.5 0"} <= set(saved)


def test_curves_are_bent_by_the_keyboard(page):
    straight = picture(page)
    click(page, "Tone")
    page.get_by_label("Curve", exact=True).focus()
    for key in ("Enter", *["ArrowUp"] * 10):
        page.keyboard.press(key)
    assert stored(page)["tone"]["curves"][0]["points"][1] == pytest.approx({"x": 0.5, "y": 0.6})
    assert picture(page) != straight
    click(page, "Undo")
    click(page, "Undo")
    assert picture(page) == straight

    page.get_by_text("Channel mixer").click()
    page.get_by_label("Mode", exact=True).select_option("rgb")
    plain = picture(page)
    page.get_by_label("Mixer curve").focus()
    for key in ("PageUp", *["ArrowDown"] * 20):
        page.keyboard.press(key)
    assert stored(page)["mixer"]["curves"][0]["keys"] == pytest.approx([0, 0, 1, 0.8])
    assert picture(page) != plain


def test_the_picker_takes_the_stage_from_a_name(page):
    for name in ("post_curl", "pre_blur"):
        add_variation(page, name)
        expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()
    variations = stored(page)["layers"][0]["xforms"][0]["variations"]
    assert [(each["name"], each["stage"]) for each in variations] == [("gaussian_blur", 0), ("linear", 1), ("curl", 2)]


def test_lamps_and_an_xforms_groups_can_be_edited(page, studio):
    picture(page)
    page.get_by_text("Weighting field settings").click()
    type_in(page, "Seed", -7)
    click(page, "Solid")
    page.get_by_label("Solid", exact=True).check()
    page.get_by_title("Delete Lamp 1").click()
    click(page, "Add material")
    page.get_by_role("spinbutton", name=re.compile("^azimuth$", re.IGNORECASE)).fill("-40")
    save(page)
    saved = studio.run("settings", "one.flame").stdout.splitlines()
    assert {"solid=true", "lamps.0.altitude=64", "lamps.0.azimuth=-40", "xforms.0.field_seed=-7"} <= set(saved)
    assert {line[:11] for line in saved if line.startswith("materials.")} == {"materials.0", "materials.1"}

    page.keyboard.press("Control+Shift+s")
    page.get_by_label("File", exact=True).fill("theirs")
    page.get_by_label("Format", exact=True).select_option("jwildfire")
    click(page, "Save")
    expect(page.get_by_text("Saved a copy")).to_be_visible()
    assert 'sld_render_enabled="1"' in (studio.folder / "theirs.flame").read_text()


def test_a_chosen_image_is_sent_once_and_outlives_the_server(page, studio):
    plain = picture(page)
    image = Path(__file__).parents[1] / "data/images/blue.png"
    bodies = []
    page.on("request", lambda sent: sent.url.endswith("api/preview") and bodies.append(sent.post_data_json))
    click(page, "Tone")
    page.get_by_text("Backdrop settings").click()
    with page.expect_file_chooser() as choosing:
        click(page, "Choose an image")
    with page.expect_response("**/api/image"):
        choosing.value.set_files(image)
    chosen = picture(page)
    assert chosen != plain
    assert (bodies[-1]["flame"]["images"], list(bodies[-1]["flame"]["image_ids"])) == ({}, ["blue.png"])

    studio.start("one.flame")
    page.goto(studio.address)
    assert picture(page) == chosen
    save(page)
    assert image.read_bytes().hex().upper() in (studio.folder / "one.flame").read_text()


def test_a_variations_text_can_be_typed(page, studio):
    picture(page)
    add_variation(page, "text_wf")
    usual = picture(page)
    page.get_by_label("text", exact=True).fill("Café <b>")
    page.get_by_label("text", exact=True).press("Tab")
    assert picture(page) != usual
    save(page)
    assert "Café <b>".encode().hex().upper() in (studio.folder / "one.flame").read_text()


def test_a_variations_mesh_can_be_chosen(page, studio, tmp_path):
    mesh = tmp_path / "sail.obj"
    mesh.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    picture(page)
    add_variation(page, "obj_mesh_wf")
    usual = picture(page)
    with page.expect_file_chooser() as choosing:
        click(page, "Choose a mesh")
    with page.expect_response("**/api/image"):
        choosing.value.set_files(mesh)
    assert picture(page) != usual


def test_triangles_and_dragging_follow_jwildfires_camera(page, studio):
    """One xform draws a dot at its triangle's origin."""
    picture(page)
    (studio.folder / "dot.flame").write_text(
        """<flame version="Flambeau 1" size="320 200" scale="70" center="0.6 0.1" rotate="50" quality="0.1"
        flambeau_camera_rule="jwildfire" flambeau_cam_pos_x="0.2" flambeau_cam_pos_z="0.25">
        <xform weight="1" linear="1" coefs="0 0 0 0 0.5 -0.7"/><palette count="1">FFFFFF</palette></flame>"""
    )
    studio.start("dot.flame")
    page.goto(studio.address)

    def place():
        shown = Image.open(io.BytesIO(base64.b64decode(picture(page).split(",")[1]))).convert("L")
        left, top, right, bottom = shown.getbbox()
        frame, handle = (page.locator(each).bounding_box() for each in ("#frame", ".origin circle"))
        middle = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
        assert middle == pytest.approx((frame["x"] + (left + right) / 2, frame["y"] + (top + bottom) / 2), abs=2)
        return middle

    x, y = place()
    drag(page, 60, 400, 30, -20)
    assert place() == pytest.approx((x + 30, y - 20), abs=1)
