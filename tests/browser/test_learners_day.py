"""A learner's day, under the launcher and under a bare `jupyter lab`, which is what Binder starts."""

import json
import shutil
import sys

import pytest

from lib.commands import lessons
from lib.live import WIDGET_VIEW
from tests.browser.driver import open_notebook, stop_kernels
from tests.lessons import LESSONS, ROOT
from tests.servers import serving

pytestmark = pytest.mark.browser
CURE = "Run > Run All Above Selected Cell"
RELEASED = ROOT / "tests/released" / LESSONS[0].name


@pytest.fixture(scope="module", params=["launcher", "binder"])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    bare = ["--allow-root", "--ip=127.0.0.1"]
    arguments, options = ([], {}) if request.param == "launcher" else (bare, {"command": jupyter_lab()})
    with serving(folder, *arguments, **options) as address:
        yield folder, address


def jupyter_lab():
    return shutil.which("jupyter-lab", path=sys.executable.rpartition("/")[0])


@pytest.fixture
def visit(server, page, request):
    folder, address = server

    def visit(notebook):
        path = folder / f"{request.node.originalname}.ipynb"
        path.write_text(json.dumps(notebook))
        open_notebook(page, address, path.name)
        return path

    yield visit
    stop_kernels(page, address)


def run(page, words):
    cell = page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=words)).first
    cell.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    return cell.locator(".jp-OutputArea")


def test_shift_enter_carries_a_learner_through_and_tomorrow_has_pictures(visit, server, page, expect):
    notebook = lessons.read(LESSONS[0])
    path = visit(notebook)
    pictures = page.locator(".jp-RenderedImage img").count()
    page.locator(".jp-CodeCell .cm-content").first.click()
    first = [cell.cell_type for cell in notebook.cells].index("code")
    for _ in notebook.cells[first:]:
        page.keyboard.press("Shift+Enter")
    explorers = sum(lessons.has(cell, lessons.Tag.EXPLORER) for cell in notebook.cells)
    expect(page.locator(".explorer .panels")).to_have_count(explorers, timeout=90_000)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "contents" in reply.url):
        page.keyboard.press("Control+s")
    assert WIDGET_VIEW not in path.read_text(encoding="utf-8")
    stop_kernels(page, server[1])
    open_notebook(page, server[1], path.name)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(pictures)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_notebook_saved_by_the_release_has_pictures_and_a_slip_leads_to_the_cure(visit, page, expect):
    notebook = lessons.read(RELEASED)
    stills = [o for c in notebook.cells for o in c.get("outputs", []) if "image/png" in o.get("data", {})]
    for output in stills:
        output.data[WIDGET_VIEW] = {"model_id": "gone", "version_major": 2, "version_minor": 0}
    visit(notebook)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(len(stills))

    for words in ["%%check", 'vote("01', "Counter(labels).most_common", "explore.zero_r"]:
        output = run(page, words)
        expect(output).to_contain_text(CURE)
        expect(output).not_to_contain_text("Traceback")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Run All Above Selected Cell").click()
    expect(output.locator(".explorer .panels")).to_be_visible(timeout=90_000)

    page.locator(".cm-content", has_text="explore.room").fill("explroe.room()")
    typo = run(page, "explroe")
    expect(typo).to_contain_text("NameError")
    expect(typo).not_to_contain_text(CURE)


def test_an_upload_of_30_mb_is_judged(visit, page, expect, tmp_path):
    notebook = lessons.read(LESSONS[0])
    notebook.cells = [next(cell for cell in notebook.cells if lessons.has(cell, lessons.Tag.SETUP))]
    notebook.cells[0].source = "from lib import explore\nexplore.from_file()"
    visit(notebook)
    form = run(page, "from_file")
    file = tmp_path / "large.csv"
    file.write_text("actual,predicted,note\n" + f"a,a,{'x' * 995}\nb,a,{'x' * 995}\n" * 15_000)
    with page.expect_file_chooser() as chooser:
        form.locator(".widget-upload:visible").last.click()
    chooser.value.set_files(file)
    expect(form).to_contain_text("30,000 rows", timeout=90_000)
