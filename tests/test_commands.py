
import pytest

from lib.commands import launch
from lib.commands.lecture import Trim
from tests.lessons import LESSONS, NOTEBOOKS, code_cells, picture_calls, read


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
