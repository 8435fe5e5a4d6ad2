import re

import pytest

from tests.browser.driver import PATIENCE_MS
from tests.lessons import LESSONS, read

pytestmark = pytest.mark.browser


def check_lecture(page, expect, url, path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url, timeout=PATIENCE_MS)
    expect(page.locator(".explorer .noUi-handle").last).to_be_visible(timeout=PATIENCE_MS)
    formulas = sum(cell.source.count("$$") for cell in read(path).cells) // 2
    expect(page.locator("mjx-container[display=true]")).to_have_count(formulas)
    expect(page.get_by_text("|---|")).to_have_count(0)
    expect(page.locator("pre:visible")).to_have_count(0)
    for explorer in page.locator(".explorer").all():
        expect(explorer.locator("svg[role=img]")).to_be_visible()
        box = explorer.bounding_box()
        assert box["height"] <= 720 and 900 < box["width"] <= 1280
        before = explorer.locator(".caption").inner_text()
        control = explorer.locator(".noUi-handle, select").first
        control.press(
            "ArrowDown" if control.evaluate("element => element.tagName") == "SELECT" else "ArrowRight"
        )
        expect(explorer.locator(".caption")).not_to_have_text(before)
    page.locator(".vote summary").first.press("Enter")
    expect(page.locator(".vote details p").first).to_be_visible()
    assert [url for url in asked if not re.match(r"(blob:)?http://(127.0.0.1|localhost):|data:", url)] == []


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_lecture_mode_is_live_offline_and_fits_a_projector(page, lecture, expect, path):
    check_lecture(page, expect, f"{lecture}/voila/render/{path.name}", path)


def test_lecture_mode_inside_a_jupyter_server_as_on_binder(page, lab, expect):
    address, token = lab
    url = f"{address}/voila/render/{LESSONS[1].name}?template=lecture&token={token}"
    check_lecture(page, expect, url, LESSONS[1])
