"""What is pasted or dropped, and flames that cannot be drawn in full."""

import base64
import html
from pathlib import Path

import pytest
from actions import add_variation, click, drop, number, picture, save, stored, type_in
from conftest import flame_text
from playwright.sync_api import expect

BLUE = Path(__file__).parents[1] / "data/images/blue.png"
STRANGE = flame_text("strange").replace('linear="1"', 'linear="1" zorp="0.5" zorp_size="7"', 1)
BROKEN = flame_text("torn").replace('coefs="0.8', 'coefs="x')
NOTE = "Drawn without the unknown variation zorp"


def send_file(page, event, path, kind="image/png"):
    page.evaluate(
        """([event, name, content, type]) => {
          const data = new DataTransfer();
          data.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name, { type }));
          const Kind = event === "paste" ? ClipboardEvent : DragEvent;
          document.body.dispatchEvent(new Kind(event, { dataTransfer: data, clipboardData: data, bubbles: true }));
        }""",
        [event, path.name, base64.b64encode(path.read_bytes()).decode(), kind],
    )


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def copied(page):
    click(page, "Copy XML")
    expect(page.locator("#toasts")).to_contain_text("clipboard")
    return page.evaluate("navigator.clipboard.readText()")


def open_text(page, studio, text):
    picture(page)
    path = studio.folder / "theirs.flame"
    path.write_text(text)
    studio.start(path.name)
    page.goto(studio.address)
    return path


def test_a_post_from_a_forum_gives_the_clean_flame(page):
    picture(page)
    curly = flame_text("posted").replace('="', "=\u201c").replace('"', "\u201d").replace(" w", "&nbsp;w")
    quoted = "".join(f"> {line}\n" for line in html.escape(curly).splitlines())
    paste(page, f"Try this <flame> of mine!\n[quote=Ann][code]\n{quoted}[/code][/quote]\nCheers")
    expect(page.locator("#strip [aria-pressed=true]")).to_have_text("posted")
    assert flame_text("posted").strip() in copied(page)
    paste(page, "Just words")
    expect(page.locator("#toasts")).to_contain_text("there is no <flame>")


def test_a_drag_shows_where_to_drop_and_a_picture_opens_its_flame(page, studio):
    (studio.folder / "two.flame").write_text(flame_text("second"))
    assert studio.run("render", "two.flame", "--device", "cpu", "-o", "two.png").returncode == 0
    picture(page)
    target = page.get_by_role("heading", name="Drop to open")
    for last in ("dragleave", "drop"):
        send_file(page, "dragenter", studio.folder / "two.png")
        expect(target).to_be_visible()
        send_file(page, last, studio.folder / "two.png")
        expect(target).to_be_hidden()
    expect(page.locator("#bar .name")).to_have_text("two.png")
    assert 'name="second"' in copied(page)


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_a_picture_without_a_flame_becomes_the_palette(page, event):
    before = picture(page)
    send_file(page, event, BLUE)
    expect(page.locator("#bar .name")).to_have_text("one.flame •")
    assert picture(page) != before
    assert "FF4020" not in copied(page)


@pytest.mark.parametrize("version", ["Flambeau 1", "Apophysis 7x", "JWildfire V7.30"])
def test_an_unknown_variation_is_told_of_and_kept(page, studio, version):
    path = open_text(page, studio, STRANGE.replace("Flambeau 1", version) + flame_text())
    expect(page.locator("#unknown")).to_have_text(NOTE)
    assert page.evaluate("""async () => {
      const [{ unknownVariations }, { allXforms }] = await Promise.all([import("./unknown.js"), import("./store.js")]);
      return allXforms().map(unknownVariations);
    }""") == [["zorp"], [], []]
    add_variation(page, "julian")
    type_in(page, "Weight", 2)
    click(page, "Undo")
    page.reload()
    expect(page.locator("#unknown")).to_have_text(NOTE)
    assert all(text in copied(page) for text in ('zorp="0.5"', 'zorp_size="7"', "julian="))
    for weight in (3, 4):
        type_in(page, "Weight", weight)
        save(page)
        saved = path.read_text()
        assert [saved.count(text) for text in ("<flame ", 'zorp="0.5"', 'zorp_size="7"', f'weight="{weight}"')] == [
            2,
            1,
            1,
            1,
        ]
    click(page, "first")
    expect(page.locator("#unknown")).to_be_hidden()


def test_work_from_before_unknown_variations_opened_does_not_delete_them(page, studio):
    path = open_text(page, studio, STRANGE + flame_text())
    picture(page)
    page.evaluate("""import("./store.js").then(({ replace, session }) =>
      replace({ flames: session.work.flames.slice(1), hasUnknown: undefined }))""")
    save(page)
    assert STRANGE in path.read_text()


def test_flames_that_are_broken_or_lack_an_image_stay_in_their_pack(page, studio):
    imageless = flame_text("sky").replace("size=", 'flambeau_backdrop_image="lost.png" size=')
    path = open_text(page, studio, flame_text() + BROKEN + imageless)
    for weight in (3, 4):
        type_in(page, "Weight", weight)
        save(page)
        assert path.read_text().endswith(BROKEN + imageless)
        assert path.read_text().count("<flame ") == 3
    page.locator("#strip .tile").last.click()
    expect(page.locator("#fault")).to_contain_text("lost.png")


def test_a_dropped_pack_keeps_its_broken_flame_for_the_next_server(page, studio):
    picture(page)
    drop(page, "theirs.flame", BROKEN + flame_text())
    expect(page.locator("#bar .name")).to_have_text("theirs.flame")
    type_in(page, "Weight", 3)
    picture(page)
    studio.start("one.flame")
    page.goto(studio.address)
    expect(number(page, "Weight")).to_have_value("3")
    click(page, "Save as")
    click(page, "Save")
    expect(page.get_by_text(f"Saved {studio.folder}")).to_be_visible()
    assert (studio.folder / "theirs.flame").read_text().startswith(BROKEN)


def test_a_palette_that_is_dropped_with_a_flame_is_that_flames(page):
    picture(page)
    files = {"bad.map": "no colours", "teal.map": "0 128 128\n" * 256, "other.flame": flame_text("other")}
    page.evaluate(
        """(files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        files,
    )
    expect(page.locator("#bar .name")).to_have_text("other.flame •")
    expect(page.locator("#toasts")).to_contain_text("bad.map")
    assert {color["r"] for color in stored(page)["layers"][0]["palette"]["colors"]} == {0}


def test_a_pasted_gradient_becomes_the_palette(page):
    picture(page)
    paste(page, 'red {\ngradient:\n title="red" smooth=no\n index=0 color=255\n index=399 color=255\n}\n')
    expect(page.locator("#bar .name")).to_have_text("one.flame •")
    assert {color["g"] for color in stored(page)["layers"][0]["palette"]["colors"]} == {0}
