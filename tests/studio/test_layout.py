"""The panels' sizes, and the keyboard."""

import pytest
from actions import click, drag, picture
from conftest import in_both_browsers
from playwright.sync_api import expect

TABS = ("Xforms", "Xaos", "Palette", "Tone", "Camera", "Solid", "Find")


@in_both_browsers
def test_a_panel_is_resized_and_stays_so(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    picture(page)
    usual = page.locator("#right").bounding_box()
    drag(page, usual["x"], 400, -200, 0)
    page.get_by_label("Resize the right panel").press("ArrowLeft")
    page.reload()
    picture(page)
    assert page.locator("#right").bounding_box()["width"] == usual["width"] + 232
    page.get_by_label("Resize the right panel").press("Enter")
    assert page.locator("#right").bounding_box() == usual


@pytest.mark.parametrize("size", [(1366, 768), (3840, 2160)])
def test_nothing_overflows_and_every_control_has_a_name(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for drawer, tab in zip(("Library", "Queue") * 4, TABS, strict=False):
        click(page, drawer)
        click(page, tab)
        for part in ("html", "#bar", "main", "#panel", "#drawer"):
            assert page.locator(part).evaluate("(node) => node.scrollWidth <= node.clientWidth"), (tab, part)
        assert page.locator("#frame").bounding_box()["width"] > size[0] / 3
        roles = ("button", "slider", "spinbutton", "combobox", "checkbox", "textbox", "searchbox")
        lines = [line.strip(" -:") for line in page.locator("body").aria_snapshot().splitlines()]
        assert [line for line in lines if line.split(":")[0].split(" [")[0] in roles] == [], tab


def test_keys_reach_the_panels_and_are_listed(page):
    picture(page)
    page.keyboard.press("4")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Brightness slider")).to_be_focused()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Find a setting")
