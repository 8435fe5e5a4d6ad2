"""The static site: its build, its size, and its speed in Chromium beside a bare page and lecture mode"""

import tempfile
import time
from pathlib import Path

import numpy as np

from tests.browser.driver import PATIENCE_MS, chromium
from tests.lessons import LESSONS
from tests.servers import serving
from tests.site import build, hosted

BARE = (
    """<figure><input type="range" oninput="this.nextSibling.textContent = this.value"><p>50</p></figure>"""
)

# From the key's own time stamp to the end of the frame that shows the change.
WATCH = """slider => {
  const figure = slider.closest("figure");
  let start;
  slider.addEventListener("keydown", event => (start = event.timeStamp));
  window.times = [];
  const note = () => times.push(performance.now() - start);
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(note)))
    .observe(figure.querySelector(".panels, p"), {childList: true, subtree: true});
}"""


def time_keys(slider, moves=14):
    page, keys = slider.page, ["ArrowLeft", "ArrowRight"][:: 1 if int(slider.input_value()) else -1]
    slider.focus()
    slider.evaluate(WATCH)
    for move in range(moves):
        # Uneven pauses, so that the keys do not fall in step with the screen.
        page.wait_for_timeout(30 + move * 7 % 17)
        page.keyboard.press(keys[move % 2])
        page.wait_for_function("count => times.length > count", arg=move, polling=30)
    return page.evaluate("times.slice(2)")


def open_on_site(page, url):
    """Seconds until the first slider has moved its picture, with the votes skipped."""
    start = time.perf_counter()
    page.goto(url)
    page.evaluate("document.querySelector('.skip.all')?.click()")
    figure = page.locator(".explorer:has([type=range])").first
    before = figure.locator(".caption").text_content()
    figure.locator("[type=range]").first.press("End")
    page.wait_for_function(
        "([caption, before]) => caption.textContent !== before",
        arg=[figure.locator(".caption").element_handle(), before],
    )
    return time.perf_counter() - start


def open_in_lecture(page, server, name):
    """Seconds until the first slider exists. Paging to its slide is not counted."""
    address, token = server
    start = time.perf_counter()
    page.goto(f"{address}/voila/render/{name}?token={token}", wait_until="commit", timeout=PATIENCE_MS)
    page.locator(".noUi-handle").first.wait_for(state="attached", timeout=PATIENCE_MS)
    return time.perf_counter() - start


def fresh(browser):
    return browser.new_context(viewport={"width": 1280, "height": 900}, device_scale_factor=2)


def first_load(browser, url):
    """Bytes with nothing compressed on the way, for a reader who has been nowhere else on the site."""
    with fresh(browser) as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        return page.evaluate(
            "performance.getEntries().reduce((sum, got) => sum + (got.transferSize ?? 0), 0)"
        )


def measure_keys(browser, host):
    bare, ours = [], {}
    for path in LESSONS:
        with fresh(browser) as context:
            page = context.new_page()
            page.set_content(BARE)
            bare += time_keys(page.locator("input"))
            page.goto(f"{host}/{path.stem}.html")
            page.evaluate("document.querySelector('.skip.all')?.click()")
            for place, figure in enumerate(page.locator(".explorer:has([type=range])").all(), start=1):
                figure.scroll_into_view_if_needed()
                figure.and_(page.locator("[data-state=ready]")).wait_for()
                ours[f"lesson {path.name[:2]}, explorer {place}"] = time_keys(
                    figure.locator("[type=range]").first
                )
    slowest = max(ours, key=lambda name: np.median(ours[name]))
    for name, times in {
        "bare page": bare,
        "all explorers": sum(ours.values(), []),
        slowest: ours[slowest],
    }.items():
        both = np.percentile(times, [50, 95])
        print(f"  key to picture, {name}: median, p95 = {both.round(1)} ms;", end=" ")
        print(f"{(both / np.percentile(bare, [50, 95])).round(2)}x the bare page", flush=True)


def measure_opening(browser, host):
    with tempfile.TemporaryDirectory() as folder, serving(folder, "--lecture") as server:
        for path in [LESSONS[0], LESSONS[1], LESSONS[9]]:
            with fresh(browser) as context:
                site = open_on_site(context.new_page(), f"{host}/{path.stem}.html")
                lecture = open_in_lecture(context.new_page(), server, path.name)
            print(f"  first slider of lesson {path.name[:2]}: {site:.2f} s;", end=" ")
            print(f"lecture mode {lecture:.1f} s; {lecture / site:.0f}x faster", flush=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder, start = Path(scratch), time.perf_counter()
        build(folder)
        seconds, size = time.perf_counter() - start, sum(file.stat().st_size for file in folder.rglob("*.*"))
        print(f"  build: {seconds:.0f} s; whole site: {size / 1e6:.1f} MB")
        largest = max(folder.glob("frames/*"), key=lambda file: file.stat().st_size)
        print(f"  largest frames: {largest.stat().st_size / 1e3:.0f} kB ({largest.stem})")
        with hosted(folder) as host, chromium() as browser:
            loads = {path.stem: first_load(browser, f"{host}/{path.stem}.html") for path in LESSONS}
            print(f"  largest first load: {max(loads.values()) / 1e3:.0f} kB ({max(loads, key=loads.get)})")
            measure_keys(browser, host)
            measure_opening(browser, host)
