"""The numbers that each explorer shows, swept against scikit-learn, SciPy or the textbook formula."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from lib.drawing.marks import Text
from tests.lessons import NOTEBOOKS, labels_of, positions, run

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def build(lesson, name):
    names, builders = run(NOTEBOOKS[lesson])
    return next(make for call, make in builders.items() if call.startswith(f"explore.{name}("))(), names


def sweep(explorer, inner=False, every=7):
    """Move each control in turn across its range, giving all the controls' values at each stop."""
    for control in explorer.controls.values():
        start, stops = control.value, positions(control)
        stops = stops[1:-1] if inner and len(stops) > 20 else stops
        for control.value in [*stops[:: every if len(stops) > 30 else 1], stops[-1]]:
            yield [other.value for other in explorer.controls.values()]
        control.value = start


def shown(explorer, name):
    """Every number that the picture writes after `name`."""
    words = [mark.words for mark in explorer.marks if isinstance(mark, Text)]
    found = [match for text in words if (match := re.match(rf"{name}:? (undefined|-?[\d.,]+)(%?)", text))]
    return [float(m[1].replace("undefined", "nan").replace(",", "")) / (100 if m[2] else 1) for m in found]


def near(*values, within=0.00051):
    return pytest.approx(list(values), abs=within, nan_ok=True)


def score(metric, matrix, **options):
    rows, columns = np.indices(np.shape(matrix)).reshape(2, -1)
    return metric(rows, columns, sample_weight=np.ravel(matrix), **options)


def at_share(confusion, share):
    rows = confusion.counts / confusion.counts.sum(axis=1, keepdims=True)
    return rows * np.array([share] + [(1 - share) / (len(rows) - 1)] * (len(rows) - 1))[:, None]


def test_zero_r_and_room():
    explorer, _ = build(1, "zero_r")
    for (share,) in sweep(explorer):
        assert f"scores {max(share, 1 - share):.0%}" in explorer.caption
        assert sum(getattr(mark, "words", "") == "B" for mark in explorer.marks) == round(100 * share)
    explorer, _ = build(1, "room")
    for share, accuracy in sweep(explorer):
        taken = 1 - (1 - accuracy) / (1 - share) if share < 1 else np.nan
        assert shown(explorer, "share of the room taken") == near(taken, within=0.0051)


def test_coin_flips():
    explorer, _ = build(2, "area")
    explorer.controls["q"].value = 0.7
    for p, q in sweep(explorer):
        assert shown(explorer, "This guesser") == near(
            score(sk.accuracy_score, np.outer([p, 1 - p], [q, 1 - q]))
        )
    explorer, _ = build(2, "simulation")
    for (p,) in sweep(explorer):
        assert shown(explorer, "formula") == near(1 - 2 * p * (1 - p))
        ends = re.findall(r"\d\.\d+", explorer.caption)[-3:]
        assert list(map(float, ends)) == near(*[1 - 2 * p * (1 - p)] * 3, within=0.02)
    explorer, _ = build(2, "two_baselines")
    for (p,) in sweep(explorer):
        assert shown(explorer, "Gap") == near(min(p, 1 - p) * abs(1 - 2 * p))


def test_imbalance():
    explorer, _ = build(3, "detector")
    for (share,) in sweep(explorer):
        matrix = [[0.8 * share, 0.2 * share], [0.1 * (1 - share), 0.9 * (1 - share)]]
        assert shown(explorer, "Accuracy") == near(score(sk.accuracy_score, matrix))
        assert shown(explorer, "Precision, malignant") == near(score(sk.precision_score, matrix, pos_label=0))
        assert shown(explorer, "Recall, malignant") == near(0.8 if share else np.nan)
    explorer, names = build(3, "resampled")
    for (share,) in sweep(explorer):
        expected = share * names["recall_malignant"] + (1 - share) * names["recall_benign"]
        assert shown(explorer, "Accuracy") == near(expected, within=0.04)
    explorer, _ = build(3, "many_classes")
    for share, classes in sweep(explorer):
        assert shown(explorer, "ZeroR") == near(max(share, (1 - share) / (classes - 1)))
        assert shown(explorer, "Random rate") == near(share**2 + (1 - share) ** 2 / (classes - 1))
        assert shown(explorer, "Uniform guess") == near(1 / classes)


def test_shaded_and_editable_matrices():
    explorer, names = build(4, "one_class")
    for (chosen,) in sweep(explorer):
        (tn, fp), (fn, tp) = sk.multilabel_confusion_matrix(*labels_of(names["example"].counts))[chosen]
        assert f"TP {tp}, FN {fn}, FP {fp}, TN {tn};" in explorer.caption
    explorer, _ = build(4, "editable")
    for *cells, chosen in sweep(explorer):
        (tn, fp), (fn, tp) = sk.multilabel_confusion_matrix(*labels_of(np.reshape(cells, (4, 4))))[chosen]
        assert f"TP {tp}, FN {fn}, FP {fp}, TN {tn};" in explorer.caption
    for control in explorer.controls.values():
        control.value = 0
    assert explorer.caption.count("undefined") == 4


def test_accuracy_changes_its_winner_between_61_and_62_percent():
    explorer, names = build(4, "winner")
    for (share,) in sweep(explorer, every=1):
        assert explorer.caption.endswith(f"Model {1 if share < 0.615 else 2} wins.")
        assert shown(explorer, "Model 1") == near(score(sk.accuracy_score, at_share(names["model_1"], share)))


def test_means():
    explorer, _ = build(5, "poles")
    for a, b, _ in sweep(explorer):
        assert shown(explorer, "Harmonic, H") == near(stats.hmean([a, b]))
        assert shown(explorer, "Geometric") == near(stats.gmean([a, b]) if a and b else 0)
        assert shown(explorer, "ropes cross at") == near(stats.hmean([a, b]) / 2)
    explorer, names = build(5, "averages")
    for (share,) in sweep(explorer, inner=True):
        matrix = at_share(names["model_2"], share)
        macro, weighted, micro = (
            score(sk.f1_score, matrix, average=a) for a in ["macro", "weighted", "micro"]
        )
        other = stats.hmean(
            [score(m, matrix, average="macro") for m in (sk.precision_score, sk.recall_score)]
        )
        assert shown(explorer, "Model 2") == near(macro, other, weighted, micro)


def test_blind_scores():
    explorer, _ = build(6, "cheat")
    for p, q, reveal in sweep(explorer, inner=True):
        matrix = np.outer([p, 1 - p], [q, 1 - q])
        assert shown(explorer, "F1") == near(score(sk.f1_score, matrix, pos_label=0))
        assert shown(explorer, "Macro F1") == near(score(sk.f1_score, matrix, average="macro"))
        assert shown(explorer, "Kappa") + shown(explorer, "MCC") == [0, 0]
        assert shown(explorer, "best") == (near(0.8, 0.2, 1 / 3, 0.5, 0.5, 0, 0) if reveal else [])
    explorer, _ = build(6, "blind_curves")
    for (p,) in sweep(explorer, inner=True):
        assert shown(explorer, "best") == near(max(p, 1 - p), 2 * p / (1 + p), 0.5)


def test_luck():
    explorer, _ = build(7, "luck")
    for rows, share, accuracy in sweep(explorer):
        exact = stats.binomtest(round(accuracy * rows), rows, share, alternative="greater").pvalue
        assert shown(explorer, "dark bars") == near(exact, within=0.015)
    explorer, _ = build(7, "interval")
    for share, accuracy in sweep(explorer, every=2):
        sizes = [100, 200, 500, 1000, 2000, 5000, 10000]
        clear = [n for n in sizes if stats.binomtest(round(accuracy * n), n).proportion_ci().low > share]
        assert explorer.caption.startswith(f"From {clear[0]:,} rows" if clear else "There is no size")


def test_thresholds():
    explorer, names = build(8, "threshold")
    actual, scores = names["y_val"], names["scores"]
    for (cut,) in sweep(explorer):
        expected = sk.precision_recall_fscore_support(
            actual, scores >= cut, average="binary", zero_division=np.nan
        )
        assert [shown(explorer, name)[0] for name in ["Precision", "Recall", "F1"]] == near(*expected[:3])

    def weights(share):
        return np.where(actual, share / actual.sum(), (1 - share) / (~actual).sum())

    explorer, _ = build(8, "curves")
    for share, cut in sweep(explorer, inner=True):
        average = sk.average_precision_score(actual, scores, sample_weight=weights(share))
        assert shown(explorer, "Average precision") == near(average)
        assert f"ROC area {sk.roc_auc_score(actual, scores):.3f}" in explorer.caption
        assert f"recall {sk.recall_score(actual, scores >= cut):.3f}" in explorer.caption
    explorer, _ = build(8, "costs")
    for cut, miss, share in sweep(explorer):
        (_, fp), (fn, _) = 100 * sk.confusion_matrix(actual, scores >= cut, sample_weight=weights(share))
        model, baseline = (float(n) for n in re.findall(r"(?:costs|, at) (\d+\.\d)", explorer.caption))
        assert [model, baseline] == near(fp + miss * fn, 100 * min(share * miss, 1 - share), within=0.051)


def test_another_ratio():
    explorer, names = build(9, "another_ratio")
    for chosen, share in sweep(explorer):
        matrix = at_share(names["confusion"], 1 - share if chosen else share)
        assert shown(explorer, "Accuracy") == near(score(sk.accuracy_score, matrix))
        assert shown(explorer, "Class's precision") == near(
            score(sk.precision_score, matrix, pos_label=chosen)
        )
        assert shown(explorer, "ZeroR") == near(max(share, 1 - share))
