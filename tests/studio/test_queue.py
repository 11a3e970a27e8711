"""The export dialog and the queue's panel."""

import pytest
from actions import click, export, job, number, picture, same_as_command, type_in
from conftest import flame_text, needs_ffmpeg
from PIL import Image
from playwright.sync_api import expect


def test_an_export_can_be_denoised(page, studio):
    click(page, "Export")
    page.get_by_label("Remove grain").check()
    click(page, "Render")
    expect(page.locator("#toasts")).to_contain_text("Exported")
    studio.run("render", "one.flame", "--denoise", "--device", "cpu", "-o", "command.png")
    (exported,) = set(studio.files()) - {"one.flame", "command.png"}
    assert (studio.folder / exported).read_bytes() == (studio.folder / "command.png").read_bytes()


@needs_ffmpeg
def test_a_loop_plays_and_is_exported_or_cancelled(page, studio):
    picture(page)
    click(page, "Play")
    expect(page.locator("#status")).to_contain_text("Playing")
    click(page, "Pause")
    export(page, "long.mp4", Width=64, Seconds=10000)
    page.get_by_title("Show the queue").click()
    click(page, "Cancel long.mp4")
    expect(job(page, "long.mp4")).to_contain_text("Cancelled")
    export(page, "loop.gif", Width=64, Seconds=0.1)
    expect(page.locator("#toasts")).to_contain_text("Exported")
    assert Image.open(studio.folder / "loop.gif").n_frames == 3
    export(page, "odd.mp4", Width=33, Seconds=0.1)
    expect(page.locator("#toasts")).to_contain_text("odd.mp4")
    assert studio.files() == ["loop.gif", "odd.mp4", "one.flame"]


@pytest.mark.parametrize(
    "name, cause",
    [
        ("a.jpg", "alpha"),
        ("nodir/a.png", "does not exist"),
        ("a.tif", ".tif"),
        ("a.mp4", "alpha"),
        pytest.param("nodir/a.gif", "does not exist", marks=needs_ffmpeg),
    ],
)
def test_a_refused_export_keeps_its_dialog(page, studio, name, cause):
    click(page, "Export")
    page.get_by_label("File", exact=True).fill(name)
    number(page, "Width").fill("64")
    page.get_by_label("Transparent").check()
    click(page, "Render")
    expect(page.locator("dialog .notes")).to_contain_text(cause)
    page.get_by_label("File", exact=True).fill("b.png")
    click(page, "Render")
    expect(page.locator("#toasts")).to_contain_text("Exported")
    with Image.open(studio.folder / "b.png") as exported:
        assert (exported.size, exported.mode) == ((64, 40), "RGBA")
    assert studio.files() == ["b.png", "one.flame"]


def test_a_print_is_sized_by_its_paper_and_carries_its_dpi(page, studio):
    click(page, "Export")
    page.get_by_label("Paper", exact=True).select_option("A4")
    expect(number(page, "Width")).to_have_value("3508")
    expect(number(page, "Height")).to_have_value("2480")
    page.get_by_label("Unit").select_option("in")
    expect(number(page, "Print width")).to_have_value("11.693")
    type_in(page, "Print width", 4)
    expect(number(page, "Print height")).to_have_value("2.5")
    click(page, "Swap width and height")
    number(page, "DPI").fill("")
    click(page, "Render")
    expect(page.locator("dialog .notes")).to_contain_text("needs a DPI")
    type_in(page, "DPI", 50)
    type_in(page, "Supersample", 3)
    click(page, "Render")
    expect(page.locator("#toasts")).to_contain_text("Exported")
    with Image.open(studio.folder / "one.png") as made:
        assert (made.size, made.info["dpi"]) == ((125, 200), pytest.approx((50, 50), abs=0.02))
    assert same_as_command(studio, "one.png", "one.flame", "--size", "125x200", "--dpi", "50", "--supersample", "3")


def test_all_flames_keep_their_own_sizes_and_the_user_is_asked_once(page, studio):
    second = flame_text("second", 7).replace("320 200", "90 120")
    (studio.folder / "pack.flame").write_text(f"<flames>{flame_text()}{second}</flames>")
    for name in ("pack-000.png", "pack-001.png"):
        (studio.folder / name).write_text("old")
    picture(page)
    studio.start("pack.flame")
    page.goto(studio.address)
    click(page, "Queue")
    click(page, "Export")
    page.get_by_label("All 2 flames").check()
    click(page, "Render")
    expect(page.get_by_role("dialog", name="Replace the file?")).to_contain_text("and 1 more")
    click(page, "Replace")
    for index in range(2):
        expect(job(page, f"pack-00{index}.png")).to_contain_text("Done")
        assert same_as_command(studio, f"pack-00{index}.png", "pack.flame", "--index", str(index))


def test_jobs_are_paused_moved_and_cancelled_by_keys_and_outlive_the_page(page, studio):
    click(page, "Queue")
    names = page.locator(".job-name")
    for name in ("a.png", "b.png", "c.png"):
        export(page, name, Quality=10**7 if name == "a.png" else 4)
        expect(names.last).to_have_text(name)
    expect(job(page, "a.png")).to_contain_text("left")
    expect(page.get_by_title("Show the queue")).to_contain_text("2 more")
    click(page, "Pause all")
    expect(page.get_by_title("Show the queue")).to_have_text("3 paused")
    page.reload()
    page.get_by_title("Show the queue").click()
    page.get_by_role("button", name="Move c.png up").focus()
    for order in ("acb", "cab"):
        page.keyboard.press("Enter")
        expect(names).to_have_text([f"{letter}.png" for letter in order])
    job(page, "b.png").drag_to(job(page, "c.png"))
    expect(names).to_have_text(["b.png", "c.png", "a.png"])
    page.get_by_role("button", name="Resume c.png").press("Enter")
    expect(job(page, "c.png")).to_contain_text("Done")
    expect(page.get_by_role("link", name="Download c.png").last).to_be_focused()
    click(page, "Cancel b.png")
    expect(job(page, "b.png")).to_contain_text("Cancelled")
    assert studio.files() == ["c.png", "one.flame"]
    click(page, "Retry b.png")
    expect(job(page, "b.png")).to_contain_text("Done")
    click(page, "Clear finished")
    click(page, "Clear")
    expect(names).to_have_text(["a.png"])
    assert studio.files() == ["b.png", "c.png", "one.flame"]


def test_each_job_keeps_its_download_and_its_flame(page, studio):
    click(page, "Queue")
    before = picture(page)
    export(page, "a.png", Width=64)
    expect(job(page, "a.png")).to_contain_text("Done")
    type_in(page, "Weight", 5)
    export(page, "<b>.png", Width=32)
    expect(job(page, "<b>.png")).to_contain_text("32 × 20")
    expect(job(page, "<b>.png")).to_contain_text("Done")
    with page.expect_download() as download:
        job(page, "a.png").get_by_role("link").click()
    assert download.value.suggested_filename == "a.png"
    assert download.value.path().read_bytes() == (studio.folder / "a.png").read_bytes()
    assert job(page, "a.png").locator("img").evaluate("picture => picture.naturalWidth") == 128

    (studio.folder / "a.png").unlink()
    (studio.folder / "<b>.png").write_text("other")
    expect(job(page, "a.png")).to_contain_text("The file has gone")
    expect(job(page, "<b>.png")).to_contain_text("has been changed")
    expect(page.get_by_role("link", name="Download")).to_have_count(0)
    click(page, "Open flame a.png")
    expect(number(page, "Weight")).to_have_value("1")
    click(page, "Undo")
    expect(number(page, "Weight")).to_have_value("5")
    click(page, "Undo")
    assert picture(page) == before
