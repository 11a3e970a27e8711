"""Times the studio's library on flames that it makes: indexing them, opening it, searching and scrolling."""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Page, sync_playwright

VARIATIONS = ["linear", "sinusoidal", "spherical", "swirl", "horseshoe", "polar", "heart", "disc", "julia", "bubble"]

# From the key until a frame has been drawn in which every tile has its picture.
OPENING = """() => {
  window.timed = new Promise((resolve) => addEventListener("keydown", (key) => {
    const check = () => {
      const pictures = [...document.querySelectorAll(".library .flame > img")];
      if (!pictures.length || !pictures.every((each) => each.naturalWidth)) return requestAnimationFrame(check);
      requestAnimationFrame(() => resolve(performance.now() - key.timeStamp));
    };
    check();
  }, { once: true, capture: true }));
}"""
SEARCHING = """async (query) => {
  const [search, began] = [document.querySelector(".library [type=search]"), performance.now()];
  search.value = query;
  search.dispatchEvent(new Event("input"));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}"""
# The times between frames, and the share of the tiles in view that had no picture yet.
SCROLLING = """async ([speed, seconds]) => {
  const grid = document.querySelector(".library .flames");
  const [from, gaps] = [grid.scrollTop, []];
  let [seen, blank] = [0, 0];
  const began = await new Promise(requestAnimationFrame);
  for (let last = began; last - began < 1000 * seconds; ) {
    const now = await new Promise(requestAnimationFrame);
    for (const tile of grid.querySelectorAll(".flame")) {
      const top = Number.parseFloat(tile.style.top) - from - (speed * (last - began)) / 1000;
      if (top < 0 || top > innerHeight - 250) continue;
      seen += 1;
      blank += tile.firstChild.naturalWidth ? 0 : 1;
    }
    grid.scrollTop = from + (speed * (now - began)) / 1000;
    gaps.push(now - last);
    last = now;
  }
  return [gaps, blank / seen];
}"""


def flame_text(number: int) -> str:
    """It is small and of low quality, so that thousands of thumbnails are soon drawn."""
    chance = random.Random(number)
    xforms = "".join(
        f'<xform weight="1" color="{chance.random():.3f}" linear="0.5" {chance.choice(VARIATIONS[1:])}="0.5" '
        f'coefs="{" ".join(f"{chance.uniform(-1, 1):.5f}" for _ in range(6))}"/>\n'
        for _ in range(chance.randint(3, 6))
    )
    colors = [chance.randbytes(3).hex() for _ in range(8)]
    return (
        f'<flame name="Flame {number}" nick="artist{number % 37}" version="Apophysis 7x" size="192 128" scale="50" '
        f'quality="3" brightness="6" gamma="3">\n{xforms}'
        f'<palette count="256" format="RGB">{"".join(color * 32 for color in colors)}</palette></flame>\n'
    )


def write_flames(folder: Path, count: int) -> None:
    """A fifth have a file each, and the others are in packs of 100."""
    singles = count // 5
    firsts = [*range(singles), *range(singles, count, 100)]
    for first, end in zip(firsts, [*firsts[1:], count], strict=True):
        path = folder / f"year {first % 7}" / f"{first}.flame"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"<flames>{''.join(map(flame_text, range(first, end)))}</flames>")


@contextmanager
def studio(binary: str, home: Path) -> Iterator[str]:
    (home / "first.flame").write_text(flame_text(0))
    command = [binary, "studio", str(home / "first.flame"), "--device", "cpu", "--no-browser", "--port", "0"]
    own = {"XDG_STATE_HOME": str(home / "state"), "FLAMBEAU_CACHE": str(home / "cache")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | own) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def post(address: str, route: str, body: dict[str, object]) -> bytes:
    request = Request(f"{address}api/{route}", json.dumps(body).encode(), {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as response:
        return bytes(response.read())


def time_indexing(address: str, folder: Path) -> None:
    began = time.perf_counter()
    post(address, "library_add", {"path": str(folder)})
    while json.loads(post(address, "library", {}))["busy"]:
        time.sleep(0.05)
    keys = []
    for line in post(address, "library_list", {}).decode().splitlines():
        first, second, *_ = line.split("\t")
        if first:
            pack = first
        else:
            keys.append(f"{pack}:{second}")
    print(f"indexing {len(keys)} flames: {time.perf_counter() - began:.1f} s")
    while keys:
        reply = post(address, "library_pictures", {"keys": keys[:8], "width": 192})
        sizes = json.loads(reply.partition(b"\n")[0])
        keys[:8] = [key for key, size in zip(keys, sizes, strict=False) if size == 0]


def time_opening(page: Page, address: str) -> float:
    page.goto(address)
    page.wait_for_selector("#status:has-text('Quality')")
    page.evaluate(OPENING)
    page.keyboard.press("g")
    return float(page.evaluate("window.timed"))


def time_use(page: Page) -> None:
    page.wait_for_selector("#status[data-done]")
    searches = [page.evaluate(SEARCHING, query) for query in ("j", "julia", "julia artist3", "author:artist1", "")]
    print(f"searching: longest {max(searches):.0f} ms of {len(searches)}")
    # The processor time of the page's thread, which other programs hardly change.
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    for speed in (1500, 6000):
        before = worked()
        gaps, blank = page.evaluate(SCROLLING, [speed, 5])
        work = 1000 * (worked() - before) / len(gaps)
        late = sum(gap > 25 for gap in gaps)  # noqa: PLR2004
        spread = (
            f"median {statistics.median(gaps):.1f} ms, longest {max(gaps):.0f} ms, {late} of {len(gaps)} over 25 ms"
        )
        print(f"scrolling {speed} pixels a second: frames {spread}; {blank:.1%} of tiles blank")
        print(f"  the page's thread worked {work:.1f} ms a frame")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="build/flambeau")
    parser.add_argument("--flames", type=int, default=5000)
    parser.add_argument("--starts", type=int, default=5)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        home = Path(temporary)
        write_flames(home / "flames", given.flames)
        with studio(given.binary, home) as address:
            time_indexing(address, home / "flames")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        openings = []
        for start in range(given.starts):
            with studio(given.binary, home) as address:
                openings.append(time_opening(page, address))
                if start == given.starts - 1:
                    spread = f"median {statistics.median(openings):.0f} ms, longest {max(openings):.0f} ms"
                    print(f"opening in a studio that has just started: {spread}, of {len(openings)}")
                    time_use(page)


if __name__ == "__main__":
    main()
