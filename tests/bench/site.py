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

# From the key's own time stamp until the browser has laid out and painted the change.
WATCH = """slider => {
  const figure = slider.closest("figure");
  let start;
  slider.addEventListener("keydown", event => (start = event.timeStamp));
  window.times = [];
  const note = () => times.push(performance.now() - start);
  const anyChange = {childList: true, attributes: true, characterData: true, subtree: true};
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(note)))
    .observe(figure.querySelector(".panels, p"), anyChange);
}"""

# Both openings are timed by the page's own clock, which starts when it is asked for.
SITE_OPENED = """addEventListener("DOMContentLoaded", () => {
  document.querySelector(".skip.all")?.click();
  const slider = document.querySelector(".explorer [type=range]"), figure = slider.closest("figure");
  const note = () => (window.opened ??= performance.now());
  const drawn = () => figure.dataset.state === "ready" && requestAnimationFrame(() => setTimeout(note));
  new MutationObserver(drawn).observe(figure, {attributes: true});
  figure.scrollIntoView();
  slider.value = Number(slider.value) ? 0 : slider.max;
  slider.dispatchEvent(new Event("input"));
});"""
LECTURE_OPENED = """new MutationObserver(() => {
  if (document.querySelector(".noUi-handle")) window.opened ??= performance.now();
}).observe(document, {childList: true, subtree: true});"""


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


def time_opening(browser, url, watch):
    with fresh(browser) as context:
        page = context.new_page()
        page.add_init_script(watch)
        page.goto(url, wait_until="commit", timeout=PATIENCE_MS)
        return page.wait_for_function("window.opened", polling=200, timeout=PATIENCE_MS).json_value() / 1000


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
    bare, inside, ours = [], [], {}
    for path in LESSONS:
        with fresh(browser) as context:
            page = context.new_page()
            page.set_content(BARE)
            # A tab that is still starting up doubles the bare page's time, which would flatter ours.
            page.wait_for_timeout(2000)
            bare += time_keys(page.locator("input"))
            page.goto(f"{host}/{path.stem}.html")
            page.evaluate("document.querySelector('.skip.all')?.click()")
            for place, figure in enumerate(page.locator(".explorer:has([type=range])").all(), start=1):
                figure.scroll_into_view_if_needed()
                figure.and_(page.locator("[data-state=ready]")).wait_for()
                ours[f"lesson {path.name[:2]}, explorer {place}"] = time_keys(
                    figure.locator("[type=range]").first
                )
            page.locator("#takeaways").evaluate("(heading, bare) => (heading.outerHTML = bare)", BARE)
            inside += time_keys(page.locator("input[oninput]"))
    slowest = max(ours, key=lambda name: np.median(ours[name]))
    for name, times in {
        "bare page": bare,
        "the bare slider inside a lesson": inside,
        "all explorers": sum(ours.values(), []),
        slowest: ours[slowest],
    }.items():
        both = np.percentile(times, [50, 95])
        print(f"  key to picture, {name}: median, p95 = {both.round(1)} ms;", end=" ")
        print(f"{(both / np.percentile(bare, [50, 95])).round(2)}x the bare page", flush=True)


def measure_opening(browser, host):
    with tempfile.TemporaryDirectory() as folder, serving(folder, "--lecture") as (address, token):
        for path in [LESSONS[0], LESSONS[1], LESSONS[9]]:
            rivals = [
                (f"{host}/{path.stem}.html", SITE_OPENED),
                (f"{address}/voila/render/{path.name}?token={token}", LECTURE_OPENED),
            ]
            runs = [[time_opening(browser, *rival) for rival in rivals] for _ in range(3)]
            site, lecture = np.median(runs, axis=0)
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
