"""Times the studio from a drag of a triangle, and from a move of the playhead, to the new picture."""

import argparse
import http.client
import json
import os
import shutil
import statistics
import subprocess
import time
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from playwright.sync_api import Page

# From the event's own time until the canvas has been drawn.
TIMER = """() => {
  const canvas = document.getElementById("picture");
  window.timed = new Promise((resolve) => addEventListener("pointerrawupdate", (move) => {
    const stop = () => resolve([performance.now() - move.timeStamp, canvas.width, canvas.height]);
    canvas.addEventListener("drawn", stop, { once: true });
  }, { once: true, capture: true }));
}"""


def report(what: str, milliseconds: list[float]) -> None:
    first, *rest = milliseconds
    spread = f"median {statistics.median(rest):.0f} ms, longest {max(rest):.0f} ms, of {len(rest)} moves"
    print(f"{what}: {spread}, after a first of {first:.0f} ms")


def scattered(count: int) -> list[float]:
    """Places from 0 to 1, none of them near the one before."""
    return [0.618034 * (i + 1) % 1 for i in range(count)]


def time_moves(page: "Page", what: str, places: list[tuple[float, float]]) -> None:
    """The button goes down at the first place."""
    page.mouse.move(*places[0])
    page.mouse.down()
    page.wait_for_selector("#status:has-text('Quality')")
    page.wait_for_timeout(200)
    milliseconds = []
    for place in places[1:]:
        page.evaluate(TIMER)
        page.mouse.move(*place)
        elapsed, width, height = page.evaluate("window.timed")
        milliseconds.append(elapsed)
    page.mouse.up()
    report(f"{what} at {width}x{height}, {page.inner_text('#status')}", milliseconds)


def time_browser(address: str, moves: int) -> None:
    from playwright.sync_api import sync_playwright  # noqa: PLC0415

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        page.wait_for_selector("#status:has-text('Quality')")
        handle, ruler = (page.locator(each).bounding_box() for each in (".chosen .origin circle", "#ruler"))
        assert handle is not None
        assert ruler is not None
        x, y = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
        time_moves(page, "dragging", [(x + 5 * move % 13, y + 5 * move % 11) for move in range(moves + 2)])
        along = [ruler["x"] + ruler["width"] * share for share in scattered(moves + 2)]
        time_moves(page, "scrubbing", [(x, ruler["y"] + 20) for x in along])


def time_server(address: str, moves: int) -> None:
    """Sends what the page does as it drags a triangle and scrubs a loop, and waits for each JPEG."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc)

    def post(route: str, body: dict[str, object]) -> bytes:
        connection.request("POST", f"{parts.path}api/{route}", json.dumps(body).encode())
        response = connection.getresponse()
        content = response.read()
        if response.status != http.client.OK:
            raise SystemExit(content.decode())
        return content

    start = json.loads(post("start", {}))
    flame = start["entries"][0]["flame"]
    reel = {"flames": [flame], "play": 1, "fps": 30}
    frames = json.loads(post("layout", {"key": "timed", "reel": reel}))["frames"]
    width, height = (640, 360) if start["device"].startswith("cpu") else (960, 540)
    quality = start["quick_samples"] / 960 / 540
    order = {"width": width, "height": height, "quality": quality, "strips": min(os.cpu_count() or 1, 8)}

    def drag(share: float) -> None:
        flame["layers"][0]["xforms"][0]["affine"]["e"] = share / 10
        post("preview", order | {"flame": flame | {"supersample": 1}})

    def scrub(share: float) -> None:
        post("moment", order | {"key": "timed", "most_quality": 2000, "supersample": 1, "frame": int(share * frames)})

    for what, move in ("dragging", drag), ("scrubbing", scrub):
        milliseconds = []
        for share in scattered(moves + 1):
            began = time.perf_counter()
            move(share)
            milliseconds.append(1000 * (time.perf_counter() - began))
        report(f"{what} at {width}x{height}, quality {quality:.0f}, {start['device']}", milliseconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("flame", help="a file whose first flame is 16:9")
    parser.add_argument("--binary", default="build/flambeau")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--moves", type=int, default=41)
    parser.add_argument("--no-browser", action="store_true", help="time only the server's part")
    given = parser.parse_args()
    command = [given.binary, "studio", given.flame, "--device", given.device, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            (time_server if given.no_browser else time_browser)(server.stdout.readline().strip(), given.moves)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
