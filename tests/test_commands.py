import re
import subprocess
import sys

import pytest
from sklearn import metrics as sk

from lib.commands import launch, worksheet
from lib.commands.lecture import Trim
from tests.lessons import LESSONS, NOTEBOOKS, ROOT, code_cells, labels_of, picture_calls, read


def test_copying_keeps_a_learners_work(tmp_path, capsys):
    folder = tmp_path / "내 수업" / "week 1"
    assert launch.main([str(folder), "--copy-only"]) == 0
    assert sorted(file.name for file in folder.iterdir()) == [path.name for path in NOTEBOOKS]
    (folder / LESSONS[0].name).write_text("my answers")
    (folder / LESSONS[1].name).unlink()
    capsys.readouterr()
    launch.main([str(folder), "--copy-only"])
    said = capsys.readouterr().out
    assert f"kept    {LESSONS[0].name}" in said and f"copied  {LESSONS[1].name}" in said
    assert (folder / LESSONS[0].name).read_text() == "my answers"
    assert (folder / LESSONS[1].name).read_bytes() == LESSONS[1].read_bytes()


def test_a_folder_that_is_a_file_is_refused(tmp_path, capsys):
    (tmp_path / "notes").write_text("")
    with pytest.raises(SystemExit):
        launch.main([str(tmp_path / "notes"), "--copy-only"])
    assert "Choose another folder" in capsys.readouterr().err


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_lecture_mode_runs_all_the_code_and_shows_little_prose(path):
    cells = Trim().preprocess(read(path), {})[0].cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [c.source for c in code] == [c.source for c in code_cells(path) if not c.source.startswith("%%")]
    shown = [cell.source for cell in code if "backstage" not in cell.metadata.tags]
    assert sum("explore." in source for source in shown) == len(picture_calls(path))
    prose, whole = (
        "\n".join(cell.source for cell in some if cell.cell_type == "markdown")
        for some in (cells, read(path).cells)
    )
    assert prose.startswith(whole[:20]) and "Try it" in prose and "Exercise" not in prose
    assert prose.count("$$") == whole.count("$$") and len(prose) < len(whole) / 2


@pytest.mark.parametrize("seed", range(20))
def test_worksheet_answers_match_scikit_learn(seed):
    _, animals, clinic = worksheet.problems(seed)
    actual, predicted = labels_of(animals.confusion.counts)
    chosen = animals.confusion.labels.index(animals.parts[0][0].split()[-1])
    precision, recall, f1, _ = (
        v[chosen] for v in sk.precision_recall_fscore_support(actual, predicted, average=None)
    )
    expected = [
        recall,
        precision,
        f1,
        sk.accuracy_score(actual, predicted),
        sk.accuracy_score(actual, 0 * actual),
    ]
    expected += [sk.balanced_accuracy_score(actual, predicted), 1 / 3]
    actual, predicted = labels_of(clinic.confusion.counts)
    accuracies = [sk.accuracy_score(actual, guess) for guess in (predicted, 0 * actual + 1)]
    expected += [sk.recall_score(actual, predicted, pos_label=0), *accuracies]
    expected += [sk.f1_score(actual, guess, pos_label=0) for guess in (predicted, 0 * actual)]
    key = " ".join(answer for _, answer in animals.parts + clinic.parts)
    assert [float(value) for value in re.findall(r"= (\d\.\d+)", key)] == pytest.approx(expected, abs=0.00051)
    assert accuracies[0] < accuracies[1]


def test_worksheets_follow_their_seed_and_keep_the_answers_apart(tmp_path):
    for seed in "778":
        worksheet.main([seed, str(tmp_path)])
    pages = {file.stem: file.read_text(encoding="utf-8") for file in tmp_path.iterdir()}
    assert pages["worksheet-7"].partition("</h1>")[2] != pages["worksheet-8"].partition("</h1>")[2]
    assert " = 0." in pages["worksheet-7-answers"] and " = 0." not in pages["worksheet-7"]
    (tmp_path / "worksheet-7.html").write_text("edited by the teacher")
    with pytest.raises(SystemExit):
        worksheet.main(["7", str(tmp_path)])
    assert (tmp_path / "worksheet-7.html").read_text() == "edited by the teacher"


def test_the_site_is_whole_and_needs_nothing_outside_itself(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs/site/build.py", tmp_path], check=True)
    for page in tmp_path.glob("*.html"):
        html = page.read_text(encoding="utf-8")
        assert "$$" not in html and "<script" not in html
        assert all(
            (tmp_path / link).is_file() for link in re.findall(r'(?:href|src)="(?!data:)([^"]*)', html)
        )
    for lesson in LESSONS:
        html = (tmp_path / f"{lesson.stem}.html").read_text(encoding="utf-8")
        assert len(re.findall(r"<img alt=[^>]{20,} src=", html)) == len(picture_calls(lesson))
        assert "<details" in html
