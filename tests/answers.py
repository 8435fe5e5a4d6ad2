"""What every vote and exercise should accept, stated apart from the files that the marker reads."""

# How the right option of each vote begins.
RIGHT_OPTIONS = {
    "01 eyes-shut": "About 63%, by calling every one benign",
    "01 two-teams": "North, which left fewer",
    "02 bent-coins": "82%",
    "02 always-lower": "It is never higher",
    "03 alarm": "Less than 1 in 10",
    "03 mirror": "It makes more mistakes",
    "04 five-items": "False positives, found in A's column",
    "04 which-model": "Model 1 names the right disease",
    "05 ropes": "At half the harmonic mean",
    "05 why-f1": "The small classes count as much",
    "06 cheat-f1": "One that always says positive",
    "06 cheat-macro": "Random rate",
    "07 how-often": "About 1 test in 3",
    "07 not-significant": "This test cannot tell",
    "08 rare": "ROC AUC stays",
    "08 which-threshold": "0.20",
    "09 manager": "It is less accurate",
    "09 leak": "It praises",
}

# The marker trusts each solution, so here are the same answers reached another way.
# Each may use np, sk (sklearn.metrics), stats, labels_of and whatever its exercise's `given` defines.
SECOND_OPINIONS = {
    "01 help-desk": "answer = sk.accuracy_score(*labels_of([[0, 120, 0], [0, 300, 0], [0, 80, 0]]))",
    "01 commonest-share": "commonest_share = lambda x: np.unique(x, return_counts=True)[1].max() / len(x)",
    "01 prize": "answer = 'ABC'[np.argmin([3 / 4, 12 / 30, 45 / 90])]",
    "02 museum": "answer = sk.accuracy_score(*labels_of(np.outer([5, 3, 2], [5, 3, 2])))",
    "02 from-counts": "random_rate = lambda c: sk.accuracy_score(*labels_of(np.outer(c, c)))",
    "03 fraud": "answer = sk.precision_score(*labels_of([[1870, 90], [10, 30]]))",
    "03 move-it": "accuracy_at = lambda s, a, b: np.average([a, b], weights=[s, 1 - s])",
    "04 rain": "answer = sk.multilabel_confusion_matrix(*labels_of([[40,6,1],[9,25,4],[2,5,12]]))[1, 0, 1]",
    "04 precision": "precision_of = lambda m, i: sk.precision_score(*labels_of(m), average=None)[i]",
    "04 caret": "answer = sk.recall_score(*labels_of([[18, 42], [6, 134]])[::-1], pos_label=0)",
    "05 spam": "answer = sk.f1_score(*labels_of([[890, 10], [60, 40]]))",
    "05 macro": "macro_f1 = lambda p, r: stats.hmean([p, r]).mean()",
    "06 fake-reviews": "answer = sk.f1_score([1, 0, 0, 0], [1, 1, 1, 1])",
    "06 kappa": "kappa_from = lambda a, p, q: 1 - (1 - a) / (1 - np.outer(p, q).trace())",
    "07 p-value": "answer = stats.binom.pmf(range(152, 201), 200, 0.7).sum()",
    "07 fewest-rows": "fewest_rows = lambda b: int(stats.geom.isf(0.05, 1 - b))",
    "08 pump": "answer = min(np.arange(101) / 100, key=lambda s: abs(s * 1900 - (1 - s) * 100))",
    "08 blind-cost": "blind_cost = lambda p, n, m, a: min(q * n * a + (1 - q) * p * m for q in (0, 0.5, 1))",
    "08 parcels": "answer = 'ABCD'[np.argmin(np.array([[12, 3], [3, 80], [0, 300], [20, 0]]) @ [50, 2])]",
    "02 vendor": "answer = 'C' if 0.7**2 + 0.3**2 < 0.66 < 0.7 else None",
    "03 factory": "answer = 'B'",
    "05 birds": "answer = 'D'",
    "06 boasts": "answer = 'ABCD'[np.argmax([0.3 - 1 / 8, 0.9 - stats.hmean([0.85, 1]), -0.02, -0.05])]",
    "07 forty": "answer = 'C'",
    "09 email": "answer = 'C'",
}
