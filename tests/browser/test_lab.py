import pytest

from lib.explore.forms import UPLOAD_LIMIT_MB
from tests.browser.driver import open_notebook, run_all
from tests.lessons import INPUTS, LESSONS, picture_calls, run

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_pictures_before_running_and_independent_sliders_after(lab_page, lab, expect, path):
    page = lab_page
    open_notebook(page, lab, path.name)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(len(picture_calls(path)))
    expect(page.get_by_text("model not found")).to_have_count(0)

    run_all(page)
    live = sum(bool(getattr(build(), "controls", None)) for build in run(path)[1].values())
    pictures = page.locator(".explorer svg[role=img]")
    expect(pictures).to_have_count(live)
    for place, explorer in enumerate(page.locator(".explorer").all()):
        for handle in explorer.locator(".noUi-handle").all():
            before = [picture.evaluate("svg => svg.outerHTML") for picture in pictures.all()]
            handle.press("ArrowLeft" if float(handle.get_attribute("aria-valuenow")) else "ArrowRight")
            expect(pictures.nth(place)).not_to_have_js_property("outerHTML", before[place])
            after = [picture.evaluate("svg => svg.outerHTML") for picture in pictures.all()]
            assert [at for at in range(live) if before[at] != after[at]] == [place]
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_votes_and_hints_unfold_even_before_running(lab_page, lab, expect):
    open_notebook(lab_page, lab, LESSONS[0].name)
    for summary, hidden in [
        ("by flipping a fair coin", "A coin does score 50%"),
        ("by calling every one benign", "That answer is right for all 357"),
        ("Hint", "Which class would ZeroR always answer?"),
    ]:
        expect(lab_page.get_by_text(hidden)).to_be_hidden()
        lab_page.locator("summary", has_text=summary).first.click()
        expect(lab_page.get_by_text(hidden)).to_be_visible()


def test_a_slip_in_an_exercise_does_not_stop_run_all(lab_page, lab, expect):
    open_notebook(lab_page, lab, LESSONS[0].name)
    for name, code in [("help-desk", "answer = 60 %"), ("prize", "answer = 'B'")]:
        lab_page.locator(".jp-CodeCell .cm-content", has_text=name).fill(f"%%check 01 {name}\n{code}")
    run_all(lab_page)
    states = lab_page.locator(".feedback .state")
    expect(states).to_contain_text(["SyntaxError", "Not attempted", "Right."])


def test_an_upload_gives_its_verdict(lab_page, lab, expect, tmp_path):
    page = lab_page
    open_notebook(page, lab, LESSONS[-1].name)
    run_all(page)
    form = page.locator(".jp-OutputArea", has_text="Upload a file")

    def upload(file):
        with page.expect_file_chooser() as chooser:
            form.get_by_text("Upload a file").click()
        chooser.value.set_files(file)

    largest, too_large = tmp_path / "largest.csv", tmp_path / "too large.csv"
    for file, megabytes in [(largest, UPLOAD_LIMIT_MB), (too_large, UPLOAD_LIMIT_MB + 1)]:
        file.write_bytes(b"actual,predicted\n" + b"cat,cat\n" * (megabytes * 10**6 // 8))
    upload(largest)
    expect(form).to_contain_text("Read 1,250,000 rows of largest.csv")
    with page.expect_websocket():  # the server hangs up, and JupyterLab connects again
        upload(too_large)
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    form.get_by_role("button", name="Start again").click()
    expect(form).not_to_contain_text("largest.csv")
    form.get_by_placeholder("or type a path").fill(str(too_large))
    form.get_by_placeholder("or type a path").press("Enter")
    expect(form).to_contain_text("Read 1,375,000 rows of too large.csv")
    for name, words in [
        ("missing-prediction.csv", "Line 3 has no prediction"),
        ("korean-cp949.csv", 'always answering "고양이"'),
        ("markup-labels.csv", 'a baseline of 60.0% for always answering "<b>$5$</b>"'),
    ]:
        upload(INPUTS / name)
        expect(form).to_contain_text(words)
    with page.expect_download() as download:
        form.get_by_text("Save this report").click()
    assert "right on 70.0%" in download.value.path().read_text(encoding="utf-8")
