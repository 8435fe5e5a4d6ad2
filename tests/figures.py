"""The figures in a lesson's prose. A cell's metadata lists each as an f-string over its variables."""

import numpy as np

# Lesson 14 leaves its steps to the learner, so its model answer is checked against this working.
SOLVED = """
from sklearn.model_selection import StratifiedKFold, cross_val_predict

X, y = pd.get_dummies(shifts.drop(columns="class"), drop_first=True), shifts["class"] == 1
X_train, X_test, y_train, y_test = X[:1804], X[1804:], y[:1804], y[1804:]
later = {name: model.fit(X_train, y_train).predict_proba(X_test)[:, 1] for name, model in models.items()}
test_scores = later["one rule"]
assert np.array_equal(test_scores >= 1 / 11, X_test["nbumps"] >= 2)
assert cost(y_test, later["boosted"] >= 1 / 11) > cost(y_test, test_scores > 1)
rated = X_test["seismic_b"]
folds = StratifiedKFold(5, shuffle=True, random_state=0)
shuffled = cross_val_predict(models["one rule"], X, y, cv=folds, method="predict_proba")[:, 1]
"""


def names_for(cell, so_far, final):
    """A cell sees the variables as they stand there. The opening puzzle may also use later ones."""
    names = {"np": np, **final, **so_far}
    if cell.metadata.get("solved"):
        exec(SOLVED, names)
    return names


def written_out(template, names):
    return eval(f'f"""{template} """', names)[:-1]
