from html import unescape

from lib import explore
from tests.lessons import INPUTS


def test_a_file_that_needs_a_choice_of_columns():
    form = explore.from_file()
    form.path.value = str(INPUTS / "which-columns.csv")
    assert "Cannot tell which columns" in form.message.value and not form.result.value
    assert form.actual.options == ("species", "forest", "svm")
    form.actual.value, form.predicted.value = "species", "forest"
    assert '"species" as actual and "forest" as predicted' in unescape(form.message.value)
    assert "right on 70.0% of 10" in form.result.value and form.ratio.children
    form.predicted.value = "species"
    assert "same column" in form.message.value and not form.result.value and not form.ratio.children
    form.predicted.value = "svm"
    assert "right on 100.0% of 10" in form.result.value


def test_the_next_try_works_after_any_refusal():
    form = explore.from_file()
    for name, cause in [("absent.csv", "no file"), ("scores-not-labels.csv", "scores")]:
        form.path.value = str(INPUTS / name)
        assert cause in form.message.value
    assert form.predicted.value == "predicted"
    form.path.value = str(INPUTS / "one-class.csv")
    assert "cannot show" in form.result.value and not form.ratio.children
    form.path.value = f'"{INPUTS / "markup-labels.csv"}"'
    assert "&lt;b&gt;$5$" in form.result.value


def test_a_pasted_matrix_and_its_switch():
    form = explore.from_matrix()
    form.text.value = "1 2 3"
    form.button.click()
    assert "square" in form.message.value
    form.text.value = "70 20\n0 10"
    form.button.click()
    assert "baseline of 90.0%" in form.result.value
    form.rows.value = "predicted"
    assert "baseline of 70.0%" in form.result.value
    form.text.value = "  Reference\nPrediction a b\na 70 20\nb 0 10"
    form.rows.value = "actual"
    assert "because the text says so" in form.message.value and "baseline of 70.0%" in form.result.value
