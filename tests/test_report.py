import json
import re

import numpy as np
import pytest

from lib import Confusion, report

KEYS = """n accuracy zero_r random_rate balanced_accuracy macro_precision macro_recall macro_f1 weighted_f1
f1_of_macro_averages kappa mcc ci_low ci_high p_value beats_zero_r p_value_blind beats_blind"""


def test_the_dictionary_has_the_promised_keys_and_repeats():
    confusion = Confusion([[7, 2], [3, 2]])
    figures = report(confusion).to_dict()
    assert set(figures) == set(KEYS.split())
    assert json.loads(json.dumps(figures)) == report(confusion).to_dict()


@pytest.mark.parametrize(
    ("counts", "above", "learned", "words"),
    [
        ([[90, 10], [10, 90]], True, True, "^The model beats the baseline"),
        ([[800, 100], [10, 90]], False, True, "learned something, but its accuracy does not beat"),
        ([[195, 5], [24, 6]], False, True, "is not shown to beat.*a lead that could be luck"),
        ([[64, 16], [16, 4]], False, False, "no good evidence"),
        ([[26, 24], [24, 26]], False, False, "no good evidence.*a lead that could be luck"),
        ([[7, 0], [0, 2]], False, True, "too few rows.*does tell the classes apart"),
        ([[2, 1], [0, 1]], False, False, "too few rows.*Collect more rows"),
        ([[3, 1], [0, 0]], False, False, 'every case in it is "0"'),
        ([[5, 45], [45, 5]], False, False, "worse than guessing"),
        ([[400, 597], [1, 1]], False, False, "no good evidence"),
        ([[4]], False, False, 'every case in it is "0"'),
        ([[403, 0], [47, 0]], False, False, 'answers "0" every time'),
        ([[90, 0, 0], [0, 90, 0], [9, 9, 0]], True, True, 'beats the baseline.*never predicts "2"'),
        ([[65, 25, 10], [25, 65, 10], [1, 0, 0]], True, False, "evidence on this model is mixed"),
    ],
)
def test_the_verdict_fits_each_situation(counts, above, learned, words):
    result = report(Confusion(counts))
    assert (result.to_dict()["beats_zero_r"], result.to_dict()["beats_blind"]) == (above, learned)
    assert re.search(words, result.verdict)
    assert len(re.findall(r"\.(?: |$)", result.verdict)) in (2, 3)
    assert " ".join(str(result).split()).startswith(result.verdict)
    assert "nan" not in str(result)


def test_close_scores_are_printed_with_enough_digits_to_differ():
    assert (
        "99.992% of 100,000 test rows, against a baseline of 99.990%"
        in report(Confusion([[99990, 0], [8, 2]])).verdict
    )


def test_two_classes_each_get_an_f1_by_name_beside_its_blind_score():
    text = str(report(Confusion([[212, 0], [0, 357]], ["malignant", "benign"])))
    assert re.search(r'F1 of "malignant" +1.000 +0.543', text)
    assert re.search(r'F1 of "benign" +1.000 +0.771', text)


def test_notes_point_out_what_could_mislead():
    text = " ".join(str(report(Confusion.from_labels(["C", "C", "c"], ["C", "x", "C"]))).split())
    assert '"C", "c" differ only in case' in text
    assert 'Never predicted: "c"' in text
    assert 'never the actual class: "x"' in text
    assert '"cat", "cat.", "ｃａｔ" differ' in str(report(Confusion(np.eye(3), ["cat", "cat.", "ｃａｔ"])))
    assert "swapped" in str(report(Confusion([[2, 40], [40, 3]])))


def test_the_saved_page_is_self_contained_and_labels_stay_text(tmp_path):
    report(Confusion([[5, 1], [2, 2]], ["<script>$5$</script>", "고양이"])).save(tmp_path / "보고서.html")
    page = (tmp_path / "보고서.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;$5$" in page and "고양이" in page
    assert not re.search(r"src=|href=|url\(", page)


def test_saving_cannot_land_on_a_notebook(tmp_path):
    with pytest.raises(ValueError, match=".html"):
        report(Confusion([[1]])).save(tmp_path / "mine.ipynb")


def test_a_thousand_classes_give_a_page_of_sensible_size():
    counts = np.eye(1000, dtype=int) * 4_000_000_000
    counts[3, 977] = 55
    result = report(Confusion(counts))
    assert result.to_dict()["n"] == 4_000_000_000_055
    assert result.to_dict()["beats_blind"]
    assert re.search(r"Commonest mistakes\n.*\n3 +977 +55", str(result))
    assert len(result.to_html()) < 500_000


def test_no_rows_is_refused():
    with pytest.raises(ValueError, match="no rows"):
        report(Confusion([[0, 0], [0, 0]]))
