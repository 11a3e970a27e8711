"""Save keeps what the artist wrote."""

import json
from pathlib import Path

import pytest
from actions import add_variation, click, drop, number, picture, save, type_in
from client import api
from playwright.sync_api import expect

KEPT = (Path(__file__).parents[1] / "data/faults/kept-on-save.flame").read_text()
PALETTE = f'<palette count="256" format="RGB">{"FF402040C0FF" * 128}</palette>'


def open_file(page, studio, content):
    picture(page)
    path = studio.folder / "theirs.flame"
    path.write_bytes(content.encode())
    studio.start(path.name)
    page.goto(studio.address)
    return path


def test_an_edit_is_all_that_changes(page, studio):
    path = open_file(page, studio, KEPT)
    type_in(page, "Weight", 3)
    save(page)
    assert path.read_text().split() == KEPT.replace('weight="0.5"', 'weight="3"', 1).split()


def test_a_dropped_file_is_saved_with_all_that_it_held(page, studio):
    picture(page)
    drop(page, "theirs.flame", KEPT)
    expect(page.locator("#bar .name")).to_have_text("theirs.flame")
    click(page, "Save as")
    click(page, "Save")
    expect(page.get_by_text("Saved ")).to_be_visible()
    assert (studio.folder / "theirs.flame").read_text() == KEPT


def test_a_variation_without_weight_comes_back_with_its_parameters(page, studio):
    open_file(page, studio, KEPT)
    add_variation(page, "julian")
    expect(number(page, "power")).to_have_value("7")


def test_what_its_program_lacks_is_saved_beside_the_original(page, studio):
    path = open_file(page, studio, KEPT)
    add_variation(page, "dragonfire")
    save(page)
    assert path.read_text() == KEPT
    beside = studio.folder / "theirs-edited.flame"
    assert all(text in beside.read_text() for text in ("dragonfire", "my pack", "last spring", "parked"))
    type_in(page, "Weight", 3)
    save(page)
    assert studio.files() == ["one.flame", "theirs-edited.flame", "theirs.flame"]
    assert 'weight="3"' in beside.read_text()


def test_a_large_pack_saves_and_only_the_edited_flame_is_sent(page, studio):
    flames = [
        f'<flame name="{i}" version="Apophysis 7x" size="40 30" scale="9" quality="1">\r\n'
        f'<xform weight="1.0" linear="1" coefs="0.5 0 0 0.5 0 0"/>\r\n{PALETTE}</flame>\r\n'
        for i in range(4200)
    ]
    rest = "".join(flames[1:]) + "</Flames>\r\n"
    path = open_file(page, studio, '<Flames name="large">\r\n' + flames[0] + rest)
    sent = []
    page.on("request", lambda r: r.url.endswith(("/save", "/shelve")) and sent.append(len(r.post_data)))
    type_in(page, "Weight", 3)
    save(page)
    assert path.read_bytes().endswith(rest.encode())
    assert b'weight="3"' in path.read_bytes()
    assert sum(sent) < 500_000


def test_a_loop_is_previewed_with_the_blur_and_the_length_of_its_export(page):
    picture(page)
    click(page, "Camera")
    type_in(page, "Turn time", 0.2)
    expect(number(page, "Length")).to_have_value("0.2")

    def first_frame():
        click(page, "Go to the end")
        click(page, "Go to the start")
        return picture(page)

    blurred = first_frame()
    assert first_frame() == blurred
    type_in(page, "Motion blur", 0)
    assert first_frame() != blurred


def test_an_export_may_leave_its_flame_out(page, studio):
    picture(page)
    click(page, "Export")
    page.get_by_label("Include flame").uncheck()
    click(page, "Render")
    expect(page.locator("#toasts")).to_contain_text("Exported")
    assert b"flam3_genome" not in (studio.folder / "one.png").read_bytes()


@pytest.mark.parametrize("typed", ['"{}"', " '{}' \n"])
def test_a_path_may_be_pasted_in_quotes(studio, typed):
    status, reply, _ = api(studio, "read", {"path": typed.format(studio.folder / "one.flame")})
    assert (status, json.loads(reply)["path"]) == (200, str(studio.folder / "one.flame"))


def test_a_flame_from_a_session_on_windows_is_saved_under_a_new_name(studio, flame):
    api(studio, "shelve", {"flames": {"a": flame}})
    asked = {"origin": r"C:\Users\me\old.flame", "flames": ["a"]}
    assert b"a path of Windows" in api(studio, "save", asked | {"path": asked["origin"]})[1]
    assert api(studio, "save", asked | {"path": "new.flame"})[0] == 200
    assert studio.files() == ["new.flame", "one.flame"]
