"""Xforms, layers and xaos."""

import re
from xml.etree import ElementTree

import pytest
from actions import add_variation, click, drag, drag_handle, number, picture, row, save, type_in
from client import api
from conftest import flame_text, in_both_browsers
from PIL import Image
from playwright.sync_api import expect


def expect_rows(page, *titles):
    expect(page.locator(".chip .title")).to_have_text([re.compile(f"^{title}") for title in titles])


def saved(page, studio, tag="xform", name="one.flame"):
    save(page)
    return [each.attrib for each in ElementTree.parse(studio.folder / name).iter(tag)]


def numbers(text):
    return [float(each) for each in text.split()]


def xaos(xforms):
    return [(numbers(each.get("chaos", "")) + [1] * len(xforms))[: len(xforms)] for each in xforms]


def affines(page, studio):
    return [numbers(each["coefs"]) for each in saved(page, studio)]


def middle(locator):
    area = locator.bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


def reopen(page, studio, name, text):
    picture(page)
    (studio.folder / name).write_text(text)
    studio.start(name)
    page.goto(studio.address)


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
    page.locator(".chip").first.click()
    click(page, "Duplicate")
    page.locator(".chip").first.click()
    click(page, "Delete")
    expect(page.locator(".chip")).to_have_count(3)
    click(page, "Xaos")
    assert [number(page, f"From 2 to {to}").input_value() for to in (1, 2, 3)] == ["7", "1", "0"]


def test_a_half_typed_number_goes_to_its_own_xform(page):
    number(page, "Weight").fill("3")
    page.set_viewport_size({"width": 910, "height": 600})
    picture(page)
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


def test_far_triangles_are_reached_and_what_changes_nothing_is_no_edit(page):
    type_in(page, "Origin x", 9)
    save(page)
    handle = page.locator(".chosen .x circle")
    expect(handle).not_to_be_in_viewport()
    click(page, "Step back")
    expect(handle).to_be_in_viewport()
    type_in(page, "Origin x", "9.0")
    expect(page.locator("#bar .name")).to_have_text("one.flame")


@in_both_browsers
def test_a_chain_outlasts_adding_duplicating_and_deleting(page, studio):
    row(page, 2).click()
    click(page, "Link after")
    expect(page.locator(".chip .links")).to_have_text(["", "•→4", "", "2→•"])
    add_variation(page, "spherical")
    click(page, "Add")
    xforms = saved(page, studio)
    usual = [1, 1, 1, 0, 1]
    assert xaos(xforms) == [usual, [0, 0, 0, 1, 0], usual, usual, usual]
    assert [float(each.get("opacity", 1)) for each in xforms] == [1, 0, 1, 1, 1]
    row(page, 4).click()
    click(page, "Duplicate")
    expect(page.locator(".chip .links")).to_have_text(["", "•→4", "", "2→•", "", "•→7", "6→•"])
    row(page, 4).click(modifiers=["Control"])
    page.keyboard.press("Delete")
    expect_rows(page, "linear", "swirl", "linear", "linear", "swirl")
    assert all("chaos" not in each and float(each.get("opacity", 1)) == 1 for each in saved(page, studio))


def test_keys_that_come_faster_than_the_server_are_applied_in_turn(page, studio):
    picture(page)
    page.evaluate(
        """() => {
          const press = (key, more) => dispatchEvent(new KeyboardEvent("keydown", { key, ...more }));
          const first = document.querySelector(".chip");
          for (const key of ["a", "a", "d", "Delete", "j", "ArrowRight", "a"]) press(key);
          press("z", { ctrlKey: true });
          first.click();
          press("J", { shiftKey: true });
        }"""
    )
    expect(page.locator(".chip .links")).to_have_text(["7→•", "", "", "", "•→6", "5→•", "•→1"])
    assert affines(page, studio)[5] == [1, 0, 0, 1, 0.1, 0]


def test_a_slider_that_moves_while_the_server_works_loses_nothing(page):
    picture(page)
    page.evaluate(
        """async () => {
          const store = await import("./store.js");
          dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
          await new Promise(setTimeout);
          store.edit((flame) => Object.assign(flame.layers[0].xforms[0], { weight: 7 }));
        }"""
    )
    expect(page.locator(".chip .weight")).to_have_text(["7", "1", "1", "1"])


@in_both_browsers
def test_xforms_are_renamed_and_reordered_with_their_curves(page, studio):
    click(page, "Key Weight")
    click(page, "Rename")
    page.keyboard.type("<b>dash</b>\n")
    expect(row(page, 1)).to_be_focused()
    page.keyboard.press("Alt+ArrowDown")
    expect_rows(page, "swirl", "<b>dash</b>", "linear")
    expect(row(page, 2)).to_be_focused()
    page.keyboard.press("F2")
    page.keyboard.type("no")
    page.keyboard.press("Escape")
    page.keyboard.press("Shift+ArrowUp")
    drag(page, *middle(row(page, 1)), 0, 55)
    expect_rows(page, "linear", "swirl", "<b>dash</b>")
    expect(page.get_by_role("listbox").get_by_role("option", selected=True)).to_have_count(2)
    expect(page.locator(".tracks button")).to_have_text(["Xform 3 Weight"])
    assert saved(page, studio)[2]["name"] == "<b>dash</b>"
    click(page, "Undo")
    expect_rows(page, "swirl", "<b>dash</b>", "linear")


def test_tools_take_a_tutorials_numbers(page, studio):
    click(page, "Blank")
    type_in(page, "Rotate step", 45)
    for name in ("Rotate anticlockwise", "+", "Move right", "Move right", "Move right", "Move up"):
        click(page, name)
    expect(number(page, "Angle")).to_have_value("45")
    expect(number(page, "Size")).to_have_value("125")
    side = 1.25 / 2**0.5
    assert affines(page, studio)[3] == pytest.approx([side, -side, side, side, 0.3, -0.1])
    type_in(page, "Angle", 90)
    type_in(page, "Size", 50)
    assert affines(page, studio)[3] == pytest.approx([0, -0.5, 0.5, 0, 0.3, -0.1])
    page.get_by_label("Pivot", exact=True).select_option("world origin")
    click(page, "Flip vertically")
    assert affines(page, studio)[3] == pytest.approx([0, 0.5, 0.5, 0, 0.3, 0.1])
    page.get_by_label("Pivot", exact=True).select_option("point")
    type_in(page, "Pivot x", 1)
    type_in(page, "Rotate step", 180)
    click(page, "Rotate clockwise")
    assert affines(page, studio)[3] == pytest.approx([0, -0.5, -0.5, 0, 1.7, -0.1])
    page.reload()
    expect(number(page, "Rotate step")).to_have_value("180")


@in_both_browsers
def test_gestures_and_keys_move_all_the_chosen_and_snap(page, studio):
    picture(page)
    page.keyboard.down("Shift")
    page.mouse.click(*middle(page.locator(".triangle:not(.chosen) .origin circle").last))
    page.keyboard.up("Shift")
    page.keyboard.press("s")
    expect(page.locator(".snap-grid")).to_be_attached()
    unit = page.locator("#frame").bounding_box()["width"] * 70 / 320
    drag_handle(page, "origin", 0.22 * unit, 0.02 * unit)
    moved = [[0, -0.2], [0.4, -0.4], [-0.2, 0.4]]
    assert [each[4:] for each in affines(page, studio)] == moved
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    assert [each[4:] for each in affines(page, studio)] == [[0, 0.1], [0.4, -0.4], [-0.2, 0.7]]
    page.keyboard.press("Control+z")
    assert [each[4:] for each in affines(page, studio)] == moved

    page.get_by_label("Pivot", exact=True).select_option("point")
    drag(page, *middle(page.locator(".pivot circle")), -0.5 * unit, -0.6 * unit)
    expect(number(page, "Pivot y")).to_have_value("-0.6")
    pivot, handle = middle(page.locator(".pivot circle")), middle(page.locator(".chosen .scale circle"))
    drag_handle(page, "scale", (pivot[0] - handle[0]) / 2, (pivot[1] - handle[1]) / 2)
    first, _, third = affines(page, studio)
    assert first + third == pytest.approx([0.4, 0.05, -0.05, 0.4, 0, -0.4, 0.25, 0, 0, 0.25, -0.1, -0.1])


def test_copied_xforms_reach_another_studio_with_all_that_they_use(page, studio):
    Image.new("RGB", (4, 4), "red").save(studio.folder / "map.png")
    field = 'swirl="1" flambeau_field_type="image_map" flambeau_field_image="map.png"'
    reopen(page, studio, "from.flame", flame_text().replace('swirl="1"', field))
    row(page, 2).click()
    click(page, "Key Weight")
    click(page, "Link after")
    click(page, "Write a formula")
    page.get_by_label("Name").fill("twirl")
    click(page, "Apply")
    expect(row(page, 4)).to_contain_text("twirl")
    page.keyboard.press("Escape")
    row(page, 2).click(modifiers=["Control"])
    page.keyboard.press("Control+c")
    expect(page.locator("#toasts")).to_contain_text("2 xforms are on the clipboard")

    (studio.folder / "map.png").unlink()
    reopen(page, studio, "to.flame", flame_text())
    picture(page)
    page.keyboard.press("Control+v")
    expect_rows(page, "linear", "swirl", "linear", "swirl", "twirl")
    expect(page.locator(".chip .links")).to_have_text(["", "", "", "•→5", "4→•"])
    expect(page.locator(".tracks button")).to_have_text(["Xform 4 Weight"])
    picture(page)
    expect(page.locator("#fault")).to_be_hidden()
    assert saved(page, studio, name="to.flame")[3]["flambeau_field_image"] == "map.png"


def test_finals_are_several_and_can_be_copied_alone(page, studio):
    click(page, "Final")
    add_variation(page, "spherical")
    click(page, "Link before")
    row(page, 5).dblclick()
    page.keyboard.type("lens\n")
    click(page, "Copy")
    click(page, "Paste")
    expect(page.locator(".chip .badge")).to_have_text(["1", "2", "3", "F1", "F2", "F3"])
    expect(row(page, 6)).to_contain_text("lens")
    assert ["spherical" in each for each in saved(page, studio, "finalxform")] == [False, True, True]
    page.evaluate("navigator.clipboard.writeText('no flame')")
    click(page, "Paste")
    expect(page.locator("#toasts .error")).to_contain_text("the clipboard")
    click(page, "Delete")
    expect(page.locator(".chip")).to_have_count(5)


def test_a_hidden_layer_is_saved_with_its_weight(page, studio):
    alone = picture(page)
    click(page, "Add layer")
    type_in(page, "Weight of layer 2", 0.4)
    click(page, "Key Weight")
    click(page, "Rename layer")
    page.keyboard.type("mist\n")
    both = picture(page)
    assert both != alone
    click(page, "Show layer 2")
    expect(page.get_by_role("button", name="Show layer 2")).to_have_attribute("aria-pressed", "false")
    assert picture(page) != both
    click(page, "Show layer 1")
    expect(page.locator("#toasts")).to_contain_text("one layer must stay shown")
    save(page)
    reopen(page, studio, "again.flame", (studio.folder / "one.flame").read_text())
    expect(page.get_by_role("button", name="Show layer 2")).to_have_attribute("aria-pressed", "false")
    click(page, "Delete layer")
    expect(page.locator(".tracks button")).to_have_text(["Xform 1 Weight"])
    (layer,) = saved(page, studio, "layer", "again.flame")
    assert (layer["name"], layer["weight"], layer["density"]) == ("mist", "0.4", "1")


def test_a_layer_that_jwildfire_hid_is_shown_and_hidden_again(page, studio):
    inside = f'<palette count="256" format="RGB">{"FF4020" * 256}</palette></layer>'
    reopen(
        page,
        studio,
        "jw.flame",
        f"""<jwf-flame version="JWildfire V9.00" size="80 50" scale="20" quality="1">
        <layer weight="1" visible="1"><xform weight="1" blur="1" coefs="1 0 0 1 0 0"/>{inside}
        <layer weight="0.7" density="0.5" visible="0" layer_name="halo">
        <xform weight="1" bubble="1" coefs="1 0 0 1 0 0"/>{inside}</jwf-flame>""",
    )
    click(page, "Show halo")
    expect_rows(page, "bubble")
    expect(number(page, "Weight of layer 2")).to_have_value("0.7")
    click(page, "Link after")
    for density in ("0", "0.5"):
        click(page, "Show layer 2")
        layers = saved(page, studio, "layer", "jw.flame")
        assert [(each["weight"], each.get("density", "1")) for each in layers] == [("1", "1"), ("0.7", density)]
        assert 'version="JWildfire' in (studio.folder / "jw.flame").read_text()


def test_a_flame_for_apophysis_is_the_layer_that_shows(page, studio):
    click(page, "Duplicate layer")
    type_in(page, "Weight", 5)
    click(page, "Show layer 1")
    save(page)
    studio.run("convert", "one.flame", "-o", "apo.flame", "--to", "apophysis")
    assert ElementTree.parse(studio.folder / "apo.flame").find(".//xform").get("weight") == "5"


@in_both_browsers
def test_the_matrix_and_the_graph_are_worked_at_thirty_xforms(page, studio):
    more = '<xform weight="1" linear="1" coefs="0.1 0 0 0.1 0 0"/>' * 26
    reopen(page, studio, "many.flame", flame_text(quality=1).replace("<palette", more + "<palette"))
    click(page, "Xaos")
    click(page, "Link after")
    expect(page.get_by_role("img", name="Chains: 1 → 30")).to_be_visible()
    assert page.locator(".xaos").evaluate("(grid) => grid.scrollWidth <= grid.clientWidth")
    number(page, "From 3 to 4").click()
    for key in ("5", "ArrowDown", "Space", "ArrowRight", "2", "r", "ArrowDown", "0", "c"):
        page.keyboard.press(key)
    expect(page.locator(".node.lit text")).to_have_text(["5"])
    page.locator(".xaos-graph").scroll_into_view_if_needed()
    start, end = (middle(page.locator(f".node[data-index='{index}'] circle")) for index in (9, 19))
    drag(page, *start, end[0] - start[0], end[1] - start[1])
    click(page, "Choose xform 12")
    type_in(page, "Fill value", 3)
    click(page, "Fill row")
    rows = xaos(saved(page, studio, name="many.flame"))
    assert rows[2] == [1, 1, 1, 5, 0, *[1] * 24, 0]
    assert rows[3] == [2, 2, 2, 2, 0, *[2] * 25]
    assert (rows[9][19], rows[19][9], rows[11]) == (0, 1, [3] * 30)


@pytest.mark.parametrize(
    "asked, cause", [({"xforms": [3]}, "no xform 3"), ({"xforms": []}, "no xform"), ({"layer": 1}, "no layer 1")]
)
def test_an_edit_of_what_is_not_there_is_refused(studio, flame, asked, cause):
    status, answer, _ = api(studio, "delete_xforms", {"flame": flame, "layer": 0, "xforms": [0]} | asked)
    assert status == 400
    assert cause in str(answer)


def test_keys_on_a_layers_row_are_the_layers(page, studio):
    click(page, "Add layer")
    page.get_by_role("button", name="Layer 2", exact=True).press("F2")
    page.get_by_label("Layer name").fill("mist")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="mist", exact=True).press("Delete")
    expect(page.get_by_role("button", name="mist", exact=True)).to_have_count(0)
    assert len(saved(page, studio)) == 3
