import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lib import Confusion, report, significance


@given(st.integers(1, 5000), st.floats(0, 1), st.floats(0.01, 1))
def test_binomial_test_and_interval_match_scipy(rows, accuracy, baseline):
    correct = round(accuracy * rows)
    expected = stats.binomtest(correct, rows, baseline, alternative="greater").pvalue
    assert significance.binomial_p(correct, rows, baseline) == pytest.approx(expected, abs=1e-12)
    interval = stats.binomtest(correct, rows).proportion_ci()
    assert significance.interval(correct, rows) == pytest.approx(tuple(interval), abs=1e-9)


@pytest.mark.parametrize(
    "counts", [[[7, 2], [3, 2]], [[7, 0], [0, 2]], [[50, 40], [38, 52]], [[1, 9], [8, 2]]]
)
def test_with_two_classes_the_shuffle_test_is_fishers(counts):
    exact = stats.fisher_exact(counts, alternative="greater").pvalue
    assert significance.shuffle_p(np.array(counts)) == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize(
    "counts",
    [
        [[198, 2, 0, 0], [7, 1, 0, 2], [0, 8, 1, 1], [2, 3, 4, 1]],
        [[3, 0, 2], [0, 0, 0], [4, 1, 6]],
        np.random.default_rng(0).integers(0, 9, (12, 12)),
    ],
)
def test_shuffles_are_distributed_as_scipys_random_tables(counts):
    counts = np.array(counts)
    rows = counts.sum(axis=1)
    tables = stats.random_table(rows, counts.sum(axis=0), seed=1).rvs(20_000)
    theirs = (tables.diagonal(axis1=1, axis2=2)[:, rows > 0] / rows[rows > 0]).mean(axis=1)
    ours = significance.shuffled_scores(counts, 20_000, np.random.default_rng(2))
    assert stats.ks_2samp(ours.round(9), theirs.round(9)).pvalue > 0.01


@pytest.mark.parametrize(
    "counts",
    [
        [[3_000_040_000, 2_000_000_000], [1_500_000_000, 1_000_000_000]],
        [[9_000_000_000, 1_000_000_000], [17, 3]],
        [[3, 17], [1_000_000_000, 9_000_000_000]],
    ],
)
def test_shuffles_of_billions_match_the_limiting_distribution(counts):
    counts = np.array(counts)
    (top, bottom), left, total = counts.sum(axis=1).tolist(), int(counts[:, 0].sum()), int(counts.sum())
    if min(top, bottom) < 100:
        expected = stats.binom.sf(2, 20, 0.1)
    else:
        spread = (top * bottom * left * (total - left) / total**3) ** 0.5
        expected = stats.norm.sf(counts[0, 0], top * left / total, spread)
    assert significance.shuffle_p(counts) == pytest.approx(expected, abs=0.012)


@pytest.mark.parametrize(
    ("shares", "guesses", "rows"),
    [
        ([0.5, 0.5], [0.5, 0.5], 200),
        ([0.8, 0.2], [0.8, 0.2], 100),
        ([0.95, 0.05], [0.5, 0.5], 60),
        ([0.7, 0.1, 0.1, 0.1], [0.25] * 4, 300),
    ],
)
def test_blind_models_are_praised_no_more_than_five_times_in_a_hundred(shares, guesses, rows, monkeypatch):
    # The test's level holds for any number of shuffles, so fewer will do here.
    monkeypatch.setattr(significance, "BATCH", 100)
    trials, size = 500, len(shares)
    draws = np.random.default_rng(0).multinomial(rows, np.outer(shares, guesses).ravel(), trials)
    reports = [report(Confusion(draw.reshape(size, size))) for draw in draws]
    praised = [r.verdict.startswith(("The model beats", "The model has learned")) for r in reports]
    most = stats.binom.ppf(0.975, trials, 0.05)
    assert sum(praised) <= most
    assert sum(r.to_dict()["beats_zero_r"] for r in reports) <= most
    assert 0 < sum(r.to_dict()["beats_blind"] for r in reports) <= most
