"""Times the studio from a drag of a triangle to the new picture, in headless Chromium."""

import argparse
import shutil
import statistics
import subprocess

from playwright.sync_api import Page, sync_playwright

# From the event's own time until the canvas has been drawn.
TIMER = """() => {
  const canvas = document.getElementById("picture");
  window.timed = new Promise((resolve) => addEventListener("pointermove", (move) => {
    const stop = () => resolve([performance.now() - move.timeStamp, canvas.width, canvas.height]);
    canvas.addEventListener("drawn", stop, { once: true });
  }, { once: true, capture: true }));
}"""


def time_drags(page: Page, moves: int) -> None:
    page.wait_for_selector("#status:has-text('Quality')")
    handle = page.locator(".chosen .origin circle").bounding_box()
    assert handle is not None
    x, y = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    milliseconds = []
    for move in range(moves):
        page.evaluate(TIMER)
        page.mouse.move(x + 1 + move % 9, y + move % 7)
        elapsed, width, height = page.evaluate("window.timed")
        milliseconds.append(elapsed)
    print(f"{width}x{height}, {page.inner_text('#status')}")
    print(f"median {statistics.median(milliseconds):.0f} ms, longest {max(milliseconds):.0f} ms, of {moves} moves")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("flame", help="a file whose first flame is 16:9")
    parser.add_argument("--binary", default="build/flambeau")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--moves", type=int, default=41)
    given = parser.parse_args()
    command = [given.binary, "studio", given.flame, "--device", given.device, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            assert server.stdout is not None
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(server.stdout.readline().strip())
            time_drags(page, given.moves)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
