"""Xforms, layers and xaos."""

from actions import click, number, picture, save, type_in
from playwright.sync_api import expect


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
