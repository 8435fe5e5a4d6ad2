import re
import shutil
import time

import nbformat
import pytest

from lib.commands import lessons
from tests.browser.driver import PATIENCE_MS
from tests.lessons import LESSONS, ROOT
from tests.servers import serving

pytestmark = pytest.mark.browser
SHOWN = ".slide:not([inert])"
READY = """() => !document.querySelector("script[type*=voila]")
    && [...document.querySelectorAll(".live")].every(live => live.querySelector(".panels, .sources, textarea"))
    && [...document.querySelectorAll(".output > div")].every(output => output.offsetHeight > 5)"""
# Measured from the text itself, so as not to rest on the page's own idea of what fits.
CLIPPED = """slide => {
    const room = slide.querySelector(".room").getBoundingClientRect();
    return [...slide.querySelectorAll("p, li, pre, td, summary, img, .caption, .panels > svg, .control")]
        .filter(part => part.checkVisibility())
        .filter(part => {
            const box = part.getBoundingClientRect();
            return box.top < room.top - 2 || box.bottom > room.bottom + 2 || box.left < 0 || box.right > innerWidth;
        }).map(part => part.textContent.slice(0, 40));
}"""


def present(page, server, name, query=""):
    """Open a lecture, and give the list of its requests to the outside."""
    outside, local = [], r"(blob:)?http://127.0.0.1:|data:"
    page.on("request", lambda request: re.match(local, request.url) or outside.append(request.url))
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{server[0]}/voila/render/{name}?token={server[1]}{query}")
    page.wait_for_function(READY)
    return outside


def clipped(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator(SHOWN).evaluate(CLIPPED)


def check_every_slide(page, expect):
    expect(page.locator("#status")).to_be_empty()
    count = page.locator(".slide").count()
    for number in range(1, count + 1):
        expect(page.locator("#counter")).to_have_text(f"{number} / {count}")
        slide = page.locator(SHOWN)
        expect(slide).not_to_contain_text("$$")
        assert clipped(page) == [], number
        size = slide.locator(".room").evaluate("room => parseFloat(getComputedStyle(room).fontSize)")
        assert size >= page.viewport_size["height"] / 40 - 0.1, number
        for option in slide.locator(".vote details").all():
            option.locator("summary").press("Enter")
            assert clipped(page) == [], number
            expect(option.locator("p")).to_be_visible()
        for handle in slide.locator(".noUi-handle").all()[:1]:
            before = slide.locator(".panels").evaluate("panels => panels.outerHTML")
            handle.press("Home" if float(handle.get_attribute("aria-valuenow")) else "End")
            expect(slide.locator(".panels")).not_to_have_js_property("outerHTML", before)
            assert clipped(page) == [], number
        page.keyboard.press("PageDown")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_slide_is_whole_live_and_offline(page, lecture, expect, path):
    outside = present(page, lecture, path.name)
    check_every_slide(page, expect)
    for following in LESSONS[LESSONS.index(path) + 1 :][:1]:
        expect(page.locator("#next")).to_have_attribute("href", re.compile(following.name))
    assert outside == []


def test_the_binder_address_on_a_large_screen(page, lab, expect):
    page.set_viewport_size({"width": 1920, "height": 1080})
    outside = present(page, lab, LESSONS[1].name, "&template=lecture")
    check_every_slide(page, expect)
    page.locator(".end .menu").click()
    expect(page.locator("a.lesson")).to_have_count(len(LESSONS))
    assert outside == []


def test_a_hall(page, expect, tmp_path):
    """An earlier edition with a broken cell in it, a reload, a closed tab, and a server that stops."""
    name = LESSONS[0].name
    shutil.copy(ROOT / "tests/released" / name, tmp_path)
    notebook = lessons.read(tmp_path / name)
    notebook.cells.insert(2, nbformat.v4.new_code_cell("scratch < 1"))
    nbformat.write(notebook, tmp_path / name)
    with serving(tmp_path, "--lecture") as (address, token):
        for path in ["", "lecture", f"voila/render/{name}"]:
            assert "/login" in page.request.get(f"{address}/{path}").url
        page.goto(f"{address}/?token={token}")
        page.get_by_role("link", name="01 Baselines").click(no_wait_after=True)
        expect(page.locator("#counter")).to_contain_text("1 /")
        page.keyboard.press("PageDown")
        expect(page.locator("#counter")).to_contain_text("2 /")
        expect(page.locator("#status")).to_contain_text("Cell 3 failed: scratch < 1", timeout=PATIENCE_MS)
        page.reload(timeout=PATIENCE_MS)
        page.wait_for_function(READY, timeout=PATIENCE_MS)
        expect(page.locator("#counter")).to_contain_text("2 /")
        expect(page.locator(".explorer")).to_have_count(3)

        # The kernel from before the reload goes, at once or when the server finds it idle.
        deadline = time.monotonic() + 120
        while len(page.request.get(f"{address}/api/kernels?token={token}").json()) != 1:
            assert time.monotonic() < deadline
            page.wait_for_timeout(500)
        expect(page.locator("#lost")).to_be_hidden()
    expect(page.locator("#lost")).to_be_visible()
