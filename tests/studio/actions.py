"""What a user does on the page."""

import base64
import io

from PIL import Image
from playwright.sync_api import expect


def click(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def number(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True)


def type_in(page, name, value):
    """By keys, since in Firefox `fill` adds to a number in place of replacing it."""
    box = number(page, name)
    box.press("Control+a")
    box.press_sequentially(str(value))
    box.press("Tab")


def await_edits(page):
    """Those that the server makes."""
    expect(page.locator("#panel[aria-disabled]")).to_have_count(0)


def picture(page):
    """The finished preview."""
    await_edits(page)
    expect(page.locator("#status[data-done]")).to_be_attached()
    return page.evaluate("document.getElementById('picture').toDataURL()")


def stored(page):
    """The chosen flame."""
    return page.evaluate("import('./store.js').then((store) => store.storedFlame())")


def pixels(page):
    """The preview as it is now."""
    address = page.evaluate("document.getElementById('picture').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")


def drag(page, x, y, right, down, **options):
    page.mouse.move(x, y)
    page.mouse.down(**options)
    page.mouse.move(x + right, y + down, steps=3)
    page.mouse.up(**options)


def drag_handle(page, name, right, down):
    area = page.locator(f".chosen .{name} circle").bounding_box()
    drag(page, area["x"] + area["width"] / 2, area["y"] + area["height"] / 2, right, down)


def drop(page, name, text):
    page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [name, text],
    )


def save(page):
    await_edits(page)
    page.keyboard.press("Control+s")
    expect(page.locator("#bar .name")).not_to_contain_text("•")


def export(page, name, **numbers):
    click(page, "Export")
    page.get_by_label("File", exact=True).fill(name)
    page.get_by_label("File", exact=True).press("Tab")
    for label, value in numbers.items():
        page.locator("dialog").get_by_role("spinbutton", name=label, exact=True).fill(str(value))
    click(page, "Render")


def add_variation(page, name):
    click(page, "Add variation")
    page.get_by_role("searchbox").fill(name)
    page.keyboard.press("Enter")


def seek(page, seconds):
    type_in(page, "Playhead", seconds)


def add_sound(page, path):
    with page.expect_file_chooser() as choosing:
        click(page, "Add sound")
    choosing.value.set_files(path)
    expect(page.get_by_role("button", name=path.name)).to_be_visible()


def slider(page, name):
    return page.get_by_role("slider", name=f"{name} slider")


def row(page, place):
    """Counted from 1."""
    return page.get_by_role("listbox", name="Xforms").get_by_role("option").nth(place - 1)


def choose_photo(page, name, content):
    with page.expect_file_chooser() as choosing:
        click(page, "Photo")
    choosing.value.set_files({"name": name, "mimeType": "", "buffer": content})


def job(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def same_as_command(studio, name, *arguments):
    assert studio.run("render", *arguments, "--device", "cpu", "-o", "command.png", "--force").returncode == 0
    return (studio.folder / name).read_bytes() == (studio.folder / "command.png").read_bytes()
