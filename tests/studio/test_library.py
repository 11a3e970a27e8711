"""The library of the user's folders."""

import io
import json
import os
import shutil
import time
from pathlib import Path

import pytest
from actions import click, number, picture, save, type_in
from client import api
from conftest import Studio, flame_text, in_both_browsers
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

BLUE = Path(__file__).parents[1] / "data/images/blue.png"
BROKEN = flame_text("torn").replace('coefs="0.8', 'coefs="x')


def shaped(name, turn):
    return flame_text(name).replace("0.8 0.1", f"0.8 0.1{turn}")


def pack(*names):
    return "<flames>" + "".join(shaped(name, ord(name[0])) for name in names) + "</flames>"


def ask(studio, route, **body):
    status, content, _ = api(studio, route, body)
    assert status == 200, content
    return json.loads(content)


def scan(studio):
    """The status once the scan is over, and each flame's file and name by its key."""
    status, deadline = ask(studio, "library", rescan=True), time.monotonic() + 60
    while status["busy"]:
        assert time.monotonic() < deadline
        time.sleep(0.02)
        status = ask(studio, "library")
    cards = {}
    for line in api(studio, "library_list")[1].decode(errors="replace").splitlines():
        fields = line.split("\t")
        if fields[0]:
            file = fields
        else:
            cards[f"{file[0]}:{fields[1]}"] = (Path(file[1]).name, fields[3])
    return status, cards


def names_in(studio):
    return sorted(scan(studio)[1].values())


def starred(studio):
    status, cards = scan(studio)
    return sorted(cards[key] for key in status["favourites"])


def key_of(studio, name, nth=0):
    return [key for key, (_, own) in scan(studio)[1].items() if own == name][nth]


def thumbnail(studio, name, **more):
    sizes, _, jpeg = api(studio, "library_pictures", {"keys": [key_of(studio, name)], "width": 192} | more)[
        1
    ].partition(b"\n")
    assert json.loads(sizes) == [len(jpeg)]
    return jpeg


@pytest.fixture
def art(studio):
    folder = studio.folder / "my art"
    folder.mkdir()
    (folder / "pack.flame").write_text(pack("ash", "birch", "cedar"))
    ask(studio, "library_add", path=str(folder))
    return folder


def tile(page, name):
    return page.get_by_role("listbox", name="Flames").get_by_role("option", name=name)


def tiles(page):
    return page.locator(".library .flame")


def show(page):
    picture(page)
    click(page, "Library")


def test_nothing_is_scanned_until_a_folder_is_added(page, studio):
    show(page)
    expect(page.get_by_role("button", name="Choose a folder")).to_be_visible()
    assert names_in(studio) == []
    click(page, "Add the studio's folder")
    expect(tile(page, "first").locator("img")).to_have_js_property("naturalWidth", 192)
    page.locator(".library summary").click()
    click(page, f"Remove {studio.folder} from the library")
    expect(tiles(page)).to_have_count(0)
    click(page, "Put back")
    expect(tiles(page)).to_have_count(1)


@in_both_browsers
def test_a_folder_is_completed_and_browsed(page, studio):
    (studio.folder / "Old work/2019").mkdir(parents=True)
    (studio.folder / "Old work/2019/a.flame").write_text(pack("ash"))
    show(page)
    click(page, "Add a folder")
    field = page.get_by_label("Folder", exact=True)
    field.fill("nowhere")
    field.press("Enter")
    expect(page.locator("dialog")).to_contain_text('nowhere" cannot be added')
    field.fill("old")
    expect(page.get_by_role("button", name="Old work")).to_be_visible()
    field.press("Tab")
    click(page, "2019")
    expect(field).to_have_value(f"{studio.folder}/Old work/2019/")
    field.press("Enter")
    expect(tiles(page)).to_have_text(["ash"])


@pytest.mark.parametrize("typed", ['"{}"', " {}/ ", "{}/../my art", "my art"])
def test_a_folder_is_the_same_however_it_is_typed(studio, art, typed):
    assert [each["path"] for each in ask(studio, "library_add", path=typed.format(art))["folders"]] == [str(art)]


def test_it_finds_packs_and_pictures_among_all_else(studio, art):
    assert studio.run("render", "one.flame", "--device", "cpu", "-o", "my art/print.PNG").returncode == 0
    shutil.copy(BLUE, art)
    (art / "deep").mkdir()
    (art / "deep/loop").symlink_to(art)
    (art / "outside").symlink_to(studio.folder)
    (art / "self.flame").symlink_to("self.flame")
    os.mkfifo(art / "pipe.flame")
    (art / "settings.xml").write_text("<settings/>")
    (art / "empty.flame").touch()
    (art / "deep/mixed.flam3").write_text(BROKEN + flame_text("a&#9;b").replace("swirl", "swril"))
    (art / os.fsdecode(b"caf\xe9\n.flame")).write_text(pack("elm"))
    ask(studio, "library_add", path=str(art / "deep"))
    assert [name for _, name in names_in(studio)] == ["elm", "", "a b", "torn", "ash", "birch", "cedar", "first"]
    assert not ask(studio, "library_file", key=key_of(studio, "elm"))["writable"]


def test_only_what_has_changed_is_read_again_also_by_the_next_studio(studio, art):
    (art / "other.flame").write_text(pack("elm"))
    (art / "gone.flame").write_text(pack("fir"))
    thumbnail(studio, "fir")
    drawn = thumbnail(studio, "elm")
    # A change that its stamp does not show.
    stamp = (art / "other.flame").stat().st_mtime_ns
    (art / "other.flame").write_text(pack("elm").replace("elm", "oak"))
    os.utime(art / "other.flame", ns=(stamp, stamp))
    (art / "gone.flame").unlink()
    (art / "pack.flame").write_text(pack("yew"))
    studio.start()
    assert names_in(studio) == [("other.flame", "elm"), ("pack.flame", "yew")]
    assert thumbnail(studio, "elm", draws=False) == drawn
    assert thumbnail(studio, "yew", draws=False) == b""
    assert len(list(Path(f"{studio.folder}-cache/library/thumbnails").iterdir())) == 1


def test_a_damaged_index_is_made_again(studio, art):
    before = names_in(studio)
    index = Path(f"{studio.folder}-cache/library/index")
    index.write_bytes(index.read_bytes()[:-70])
    studio.start()
    assert names_in(studio) == before


def test_a_favourite_stays_with_its_flame(studio, art):
    path = art / "pack.flame"
    ask(studio, "library_star", key=key_of(studio, "birch"), on=True)
    birch, others = shaped("birch", ord("b")), shaped("cedar", 1) + shaped("ash", 2)
    for text, name in [
        (others + birch, "birch"),
        (shaped("birch", 5) + others, "birch"),
        (others + shaped("beech", 5), "beech"),
        (shaped("beech", 6) + others, "beech"),
    ]:
        path.write_text(text)
        assert starred(studio) == [("pack.flame", name)]
    path.rename(art / "moved.flame")
    studio.start()
    assert starred(studio) == [("moved.flame", "beech")]
    (art / "moved.flame").write_text(others + shaped("beech", 7))
    assert starred(studio) == [("moved.flame", "beech")]
    ask(studio, "library_star", key=key_of(studio, "beech"), on=False)
    assert starred(studio) == []


def test_a_star_does_not_pass_to_a_namesake(studio, art):
    (art / "pack.flame").write_text(shaped("same", 1) + shaped("same", 2))
    ask(studio, "library_star", key=key_of(studio, "same", 1), on=True)
    (art / "pack.flame").write_text(shaped("same", 3) + shaped("same", 1))
    assert scan(studio)[0]["favourites"] == [key_of(studio, "same", 0)]
    (art / "pack.flame").write_text(shaped("same", 1))
    assert starred(studio) == []


def test_two_studios_keep_each_others_folders_and_favourites(studio, art):
    later = Path(f"{studio.folder}-state/flambeau/library/folders/later.json")
    later.write_text('{"version": 2}')
    other = Studio(studio.folder)
    other.start()
    try:
        keys = [key_of(studio, "ash"), key_of(other, "cedar")]
        ask(studio, "library_star", key=keys[0], on=True)
        ask(other, "library_star", key=keys[1], on=True)
        ask(other, "library_add", path=".")
        assert starred(studio) == starred(other) == [("pack.flame", "ash"), ("pack.flame", "cedar")]
        assert ("one.flame", "first") in names_in(studio)
    finally:
        other.stop()
    assert later.read_text() == '{"version": 2}'


def test_it_works_with_no_cache(studio, art):
    studio.start(FLAMBEAU_CACHE="")
    assert thumbnail(studio, "ash").startswith(b"\xff\xd8")
    assert thumbnail(studio, "ash", draws=False) == b""
    assert studio.files() == ["my art", "one.flame"]


@pytest.mark.parametrize("camera", ['scale="70" zoom="3"', 'scale="560"'])
def test_the_thumbnail_of_a_zoom_is_like_its_picture(studio, art, camera):
    text = flame_text("near", quality=2000).replace('scale="70"', camera + ' center="-0.45 0.1"')
    (art / "near.flame").write_text(text)
    small = Image.open(io.BytesIO(thumbnail(studio, "near")))
    quality = "100" if "zoom" in camera else "6400"
    arguments = ["--device", "cpu", "--size", "96x60", "--quality", quality, "-o", "near.png"]
    assert studio.run("render", "my art/near.flame", *arguments).returncode == 0
    truth = Image.open(studio.folder / "near.png").convert("RGB")
    light = sum(ImageStat.Stat(truth).mean)
    assert light > 30
    assert sum(ImageStat.Stat(ImageChops.difference(small.reduce(8), truth.reduce(4))).mean) < 0.15 * light


def test_search_and_favourites_narrow_the_grid(page, art):
    markup = "<img src=x>"
    (art / "Été.flame").write_text(
        flame_text(markup.replace("<", "&lt;")).replace("swirl", "bubble").replace("size=", 'nick="Zoë Ash" size=')
    )
    show(page)
    expect(tiles(page)).to_have_count(4)
    search = page.get_by_role("searchbox", name="Search the library")
    for query, found in [("ETE", [markup]), ("bubble", [markup]), ("name:ash", ["ash"]), ('author:"zoe a"', [markup])]:
        search.fill("no such")
        expect(page.get_by_text("No flame matches.")).to_be_visible()
        search.fill(query)
        expect(tiles(page)).to_have_text(found)
    search.fill("pack swirl")
    tile(page, "birch").hover()
    tile(page, "birch").locator(".star").click()
    expect(tile(page, "birch, favourite")).to_be_visible()
    page.reload()
    show(page)
    click(page, "Show only favourites")
    expect(tiles(page)).to_have_text(["birch"])


def test_a_flame_opens_in_its_file_and_is_saved_there(page, studio, art):
    path = art / "pack.flame"
    path.write_text(BROKEN + shaped("ash", 1) + shaped("birch", 2))
    type_in(page, "Weight", 2)
    show(page)
    tile(page, "birch").click()
    click(page, "Cancel")
    expect(page.locator("#bar .name")).to_contain_text("one.flame")
    click(page, "Open flame")
    click(page, "Discard")
    expect(page.locator("#strip [aria-pressed=true]")).to_have_text("birch")
    type_in(page, "Weight", 3)
    tile(page, "ash").click()
    expect(page.locator("#strip [aria-pressed=true]")).to_have_text("ash")
    page.reload()
    expect(page.locator("#bar .name")).to_have_text("pack.flame •")
    save(page)
    assert path.read_text().startswith(BROKEN + shaped("ash", 1))
    assert path.read_text().count('weight="3"') == 1
    assert (studio.folder / "one.flame").read_text() == flame_text()
    type_in(page, "Weight", 4)
    click(page, "Revert")
    click(page, "Discard")
    expect(page.locator("#bar .name")).to_have_text("pack.flame")


def test_an_added_flame_brings_its_image_along(page, studio, art):
    shutil.copy(BLUE, art)
    (art / "pack.flame").write_text(flame_text("sky").replace("size=", 'flambeau_backdrop_image="blue.png" size='))
    show(page)
    tile(page, "sky").hover()
    tile(page, "sky").locator(".add").click()
    expect(page.locator("#strip .item")).to_have_count(2)
    save(page)
    assert BLUE.read_bytes().hex().upper() in (studio.folder / "one.flame").read_text()
    click(page, "Undo")
    expect(page.locator("#strip")).to_be_hidden()


@in_both_browsers
def test_a_long_grid_has_few_elements_and_goes_by_keys(page, art):
    (art / "pack.flame").write_text("".join(flame_text(f"n{i}").replace('"1"', f'"{i + 1}"', 1) for i in range(600)))
    picture(page)
    page.keyboard.press("Shift+G")
    expect(page.locator(".library summary")).to_contain_text("600 flames")
    for key in ("ArrowDown", "End", "ArrowLeft", "s"):
        page.keyboard.press(key)
    expect(tile(page, "n598, favourite")).to_be_in_viewport()
    assert tiles(page).count() < 40
    # Within one frame.
    page.get_by_role("button", name="Library").evaluate("(button) => [button.click(), button.click()]")
    expect(tile(page, "n598")).to_be_in_viewport()
    page.get_by_role("listbox", name="Flames").press("Shift+Enter")
    expect(number(page, "Weight")).to_have_value("599")
    page.get_by_label("Tile size").select_option("Huge")
    page.reload()
    show(page)
    expect(tiles(page).first).to_be_visible()
    assert tiles(page).first.bounding_box()["width"] > 250


def test_thumbnails_take_one_connection(page, art):
    (art / "pack.flame").write_text("".join(flame_text(f"n{i}") for i in range(30)))
    page.evaluate("""() => {
      const plain = fetch;
      Object.assign(window, { now: 0, most: 0 });
      window.fetch = (address, options) => {
        if (!address.includes("library_pictures")) return plain(address, options);
        window.most = Math.max(window.most, ++window.now);
        return plain(address, options).finally(() => window.now--);
      };
    }""")
    show(page)
    tile(page, "n1").first.hover()
    page.mouse.wheel(0, 9000)
    expect(tile(page, "n29").locator("img")).to_have_js_property("naturalWidth", 192)
    assert page.evaluate("window.most") == 1


def test_unsaved_edits_to_a_file_from_the_library_come_back_with_that_file(page, studio, art):
    show(page)
    tile(page, "birch").dblclick()
    expect(page.locator("#bar .name")).to_have_text("pack.flame")
    type_in(page, "Weight", 7)
    picture(page)
    studio.start(str(art / "pack.flame"))
    page.goto(studio.address)
    expect(number(page, "Weight")).to_have_value("7")
    save(page)
    page.reload()
    click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("1")


def test_a_saved_flames_card_leads_back_to_it(page, art):
    show(page)
    tile(page, "ash").dblclick()
    expect(page.locator("#bar .name")).to_have_text("pack.flame")
    click(page, "Camera")
    page.get_by_label("Name", exact=True).fill("alder")
    save(page)
    click(page, "Look for changes")
    tile(page, "birch").dblclick()
    type_in(page, "Quality", 7)
    tile(page, "alder").dblclick()
    expect(page.get_by_label("Name", exact=True)).to_have_value("alder")
    expect(page.locator("#bar .name")).to_have_text("pack.flame •")


def test_other_users_can_read_nothing_that_is_kept(studio, art, flame):
    thumbnail(studio, "ash")
    ask(studio, "library_star", key=key_of(studio, "ash"), on=True)
    ask(studio, "keep_palette", palette=flame["layers"][0]["palette"], name="mine")
    kept = [
        path for kind in ("state", "cache") for path in Path(f"{studio.folder}-{kind}").rglob("*") if path.is_file()
    ]
    assert len(kept) >= 5
    assert {path.parent.stat().st_mode & 0o777 for path in kept} == {0o700}
