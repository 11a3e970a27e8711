"""What the browser keeps."""

import json
from pathlib import Path

from actions import click, drop, number, picture, type_in
from conftest import flame_text
from playwright.sync_api import expect

DATA = Path(__file__).parents[1] / "data"


def in_database(page, action, argument=None):
    """Runs `action` on the object store, and gives the result of the request that it returns."""
    return page.evaluate(
        f"""(argument) => new Promise((done) => {{
          const opening = indexedDB.open("flambeau");
          opening.onsuccess = () => {{
            const transaction = opening.result.transaction("sessions", "readwrite");
            const request = ({action})(transaction.objectStore("sessions"), argument);
            transaction.oncomplete = () => done(request?.result);
          }};
        }})""",
        argument,
    )


def second_tab(page, studio):
    picture(page)
    other = page.context.new_page()
    other.goto(studio.address)
    picture(other)
    return other


def test_a_tab_follows_the_other_without_being_focused(page, studio):
    other = second_tab(page, studio)
    for _ in range(3):
        click(page, "Add")
    picture(page)
    expect(other.locator(".chip")).to_have_count(6)
    expect(other.locator("#status")).to_contain_text("Paused")
    other.mouse.move(60, 300)
    other.mouse.wheel(0, 50)
    expect(page.locator("#status")).to_contain_text("Paused")
    page.reload()
    expect(page.locator(".chip")).to_have_count(6)
    click(page, "Undo")
    expect(page.locator(".chip")).to_have_count(6)
    picture(page)
    expect(other.get_by_role("button", name="Redo")).to_be_enabled()
    other.evaluate("dispatchEvent(new Event('focus'))")
    picture(other)


def test_edits_made_at_once_in_two_tabs_both_stay(page, studio):
    other = second_tab(page, studio)
    other.mouse.move(60, 300)
    other.mouse.down()
    other.mouse.move(80, 310)
    click(page, "Add")
    picture(page)
    other.mouse.up()
    expect(page.locator("#toasts")).to_contain_text("Two tabs")
    other.close()
    page.evaluate(
        "import('./store.js').then((store) => { for (let i = 0; i < 40; i++) store.edit((f) => f.quality++); })"
    )
    page.reload()
    expect(page.locator(".chip")).to_have_count(3)
    for _ in range(31):
        page.keyboard.press("Control+z")
    expect(page.locator(".chip")).to_have_count(4)


def test_unsaved_work_is_replaced_only_with_leave(page):
    type_in(page, "Weight", 3)
    drop(page, "two.flame", flame_text("second"))
    click(page, "Cancel")
    click(page, "Revert")
    click(page, "Cancel")
    click(page, "New")
    click(page, "Copy XML")
    expect(page.locator("#toasts")).to_contain_text("clipboard")
    page.keyboard.press("Control+v")
    expect(page.locator("#strip .item")).to_have_count(3)
    click(page, "first")
    expect(number(page, "Weight")).to_have_value("3")
    drop(page, "two.flame", flame_text("second"))
    click(page, "Discard")
    expect(page.locator("#bar .name")).to_have_text("two.flame")


def test_drafts_and_imported_palettes_outlast_a_reload(page):
    picture(page)
    drop(page, "two.ugr", "mine {\nindex=0 color=255\n}\nyours {\nindex=0 color=9\n}")
    expect(page.get_by_role("button", name="mine", exact=True)).to_be_visible()
    click(page, "Xforms")
    click(page, "Write a formula")
    page.get_by_label("Name").fill("half")
    page.get_by_role("textbox", name="Formula").fill("return y,")
    page.reload()
    click(page, "Write a formula")
    expect(page.get_by_label("Name")).to_have_value("half")
    expect(page.get_by_role("textbox", name="Formula")).to_have_value("return y,")
    page.keyboard.press("Escape")
    click(page, "Palette")
    expect(page.locator(".swatch").first).to_have_text("mine")
    click(page, "Forget")
    expect(page.locator(".swatch").first).not_to_have_text("mine")
    page.reload()
    click(page, "Palette")
    expect(page.locator(".swatch").first).not_to_have_text("mine")


def test_an_edit_stores_one_flame_of_a_pack_and_expired_ones_go(page):
    picture(page)
    drop(page, "pack.flame", "".join(flame_text(str(i)) for i in range(50)))
    expect(page.locator("#strip .item")).to_have_count(50)
    picture(page)
    page.evaluate(
        """() => {
          const { put } = IDBObjectStore.prototype;
          window.written = [];
          IDBObjectStore.prototype.put = function (value, key) {
            written.push(JSON.stringify(value));
            return put.call(this, value, key);
          };
        }"""
    )
    type_in(page, "Weight", 3)
    assert sum(text.count("camera") for text in page.evaluate("written")) == 1
    for weight in range(4, 44):
        type_in(page, "Weight", weight)
    picture(page)
    kinds = [key[0] for key in in_database(page, "(store) => store.getAllKeys()")]
    assert (kinds.count("session"), kinds.count("flame")) == (1, 50 + 30)
    page.reload()
    expect(page.locator("#strip .item")).to_have_count(50)
    expect(number(page, "Weight")).to_have_value("43")


def restore(page, studio, stored):
    picture(page)
    file = str(studio.folder / "one.flame")
    records = [[[kind, file, name], value] for (kind, _, name), value in stored]
    page.goto(studio.address + "icon.svg")
    in_database(page, "(store, all) => { store.clear(); for (const [k, v] of all) store.put(v, k); }", records)
    page.goto(studio.address)


def test_the_motions_of_a_stored_session_are_tracks(page, studio):
    nothing = dict.fromkeys("abcdef", 0)
    blur = {"name": "blur", "weight": 0.5, "parameters": {}, "stage": 0, "flavor": 0, "added": False, "formula": ""}
    motion = dict.fromkeys(["offset", "weight", "color", "color_speed", "direct_color", "opacity"], 0)
    motion |= {"wave": 2, "frequency": 3, "affine": nothing | {"e": 0.25}, "post": nothing, "variations": [blur]}
    motion["extras"] = {"attributes": [["note", "mine"]], "elements": []}
    stored = json.loads((DATA / "studio_session2.json").read_text())
    moving = f'"motions":[{json.dumps(motion)}]'
    restore(page, studio, [[k, v.replace('"motions":[]', moving, 1) if k[0] == "flame" else v] for k, v in stored])
    expect(number(page, "Weight")).to_have_value("3")
    picture(page)
    flame = page.evaluate("async () => (await import('./store.js')).session.work.flames[0]")
    assert [(track["path"], track["source"], track["amount"], track["frequency"]) for track in flame["tracks"]] == [
        ("xforms.0.affine.e", 3, 0.25, 3),
        ("xforms.0.pre_blur", 3, 0.5, 3),
    ]
    xform = flame["layers"][0]["xforms"][0]
    assert (xform["dormant"], xform["extras"]["elements"]) == ([blur | {"weight": 0}], ['<motion note="mine"/>'])


def test_a_stored_session_opens(page, studio):
    stored = json.loads((DATA / "studio_session2.json").read_text())
    restore(page, studio, stored)
    expect(number(page, "Weight")).to_have_value("3")
    click(page, "Camera")
    expect(number(page, "Turns")).to_have_value("1")
    click(page, "Xforms")
    type_in(page, "Weight", 4)
    page.reload()
    for weight in ("4", "3"):
        expect(number(page, "Weight")).to_have_value(weight)
        picture(page)
        click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("1")
