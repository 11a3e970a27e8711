"""Editing and choosing palettes."""

from actions import click, drop, picture, type_in
from playwright.sync_api import expect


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
    def colors():
        return page.evaluate("import('./store.js').then((store) => store.layer().palette.colors)")

    click(page, "Palette")
    before = colors()
    for entries in (2, 5):
        type_in(page, "Shift", entries / 256)
        assert colors()[entries::85][:3] == before[:3]
        assert colors()[entries - 1] == before[3]
    type_in(page, "Shift", 0)
    assert colors() == before
