import itertools
import re
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from lib import vote
from lib.practice import bank
from lib.practice.exercises import exercise
from tests.lessons import LESSONS, code_cells, labels_of

EXERCISES, VOTES = list(bank.entries("exercise")), list(bank.entries("vote"))

# The marker trusts each solution, so here are the same answers reached another way.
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
}


def mark(name, code):
    return exercise(name).mark(code, {"np": np, "sk": sk, "stats": stats, "labels_of": labels_of})


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_each_mistake_gets_its_own_message(name):
    problem = exercise(name)
    assert mark(name, problem.solution).state == "Right"
    assert len({message for _, message in problem.mistakes}) == len(problem.mistakes) >= 2
    for code, message in problem.mistakes:
        feedback = mark(name, code)
        assert feedback.state == "Not yet" and feedback.message.endswith(message), code


@pytest.mark.parametrize("name", SECOND_OPINIONS)
def test_solutions_agree_with_a_second_opinion(name):
    assert mark(name, SECOND_OPINIONS[name]).state == "Right"


@pytest.mark.parametrize(
    ("name", "code", "state", "words"),
    [
        ("01 help-desk", "answer = ...", "Not attempted", "three dots"),
        ("01 help-desk", "answer = 60", "Not yet", "You gave a percentage"),
        ("01 help-desk", "answer = '60%'", "Not yet", "plain number"),
        ("01 help-desk", "answer = np.ones(3)", "Not yet", "plain number"),
        ("01 help-desk", "answer = 10**400", "Not yet", "Try again"),
        ("01 help-desk", "answer = float('nan')", "Not yet", "Try again"),
        ("01 help-desk", "result = 0.6", "Not yet", "Keep the name answer"),
        ("01 help-desk", "x = 1\nanswer = x / 0", "Not yet", "line 3 with ZeroDivisionError"),
        ("01 help-desk", "answer = 60%", "Not yet", "line 2 with SyntaxError"),
        ("05 spam", "answer = 0.533", "Right", ""),
        ("05 spam", "answer = 0.53", "Not yet", "Close"),
        ("01 prize", "answer = ' b'", "Right", ""),
        ("01 prize", "answer = B", "Not yet", "quotes"),
        ("02 from-counts", "def random_rate(c): return ...", "Not attempted", "three dots"),
        ("02 from-counts", "def random_rate(c): pass", "Not yet", "with return"),
        (
            "02 from-counts",
            "def random_rate(c): return 0.625",
            "Not yet",
            "random_rate([357, 212]) gave 0.625",
        ),
        ("02 from-counts", "def random_rate(c): return c[2]", "Not yet", "random_rate([3, 1]) stopped"),
        ("02 from-counts", "def random_rate(c): return ((c / c.sum()) ** 2).sum()", "Right", ""),
        ("02 museum", "answer = 0.5^2", "Not yet", "powers with **"),
        ("07 p-value", "answer = 10**400", "Not yet", "Try again"),
        ("02 from-counts", "random_rate = 3", "Not yet", "must be a function"),
    ],
)
def test_feedback(name, code, state, words):
    feedback = mark(name, code)
    assert feedback.state == state and words in feedback.message


def test_an_earlier_answer_is_not_marked_again():
    assert exercise("01 help-desk").mark("# to do", {"answer": 0.6}).state == "Not attempted"


def test_lessons_use_every_question_once_and_have_enough():
    sources = {path.name[:2]: "\n".join(cell.source for cell in code_cells(path)) for path in LESSONS}
    votes = {number: re.findall(r'vote\("(.*)"\)', source) for number, source in sources.items()}
    checks = {number: re.findall(r"%%check (.*)", source) for number, source in sources.items()}
    assert sorted(itertools.chain(*votes.values())) == sorted(VOTES)
    assert sorted(itertools.chain(*checks.values())) == sorted(EXERCISES)
    assert all(len(found) >= 2 for found in votes.values())
    assert all(len(found) >= 3 for number, found in checks.items() if number != "09")


def test_hints_solutions_and_answers_are_folded_away():
    for shown, secrets in [
        *[(vote(name), ["Right.", *(option.why[:25] for option in vote(name).options)]) for name in VOTES],
        *[(mark(name, ""), [exercise(name).hint[:25], exercise(name).why[:25]]) for name in EXERCISES],
    ]:
        visible = repr(shown) + re.sub(r"(?s)</summary>.*?</details>", "", shown._repr_html_())
        assert not any(secret in visible for secret in secrets)
        assert " open" not in re.findall(r"<details[^>]*>", shown._repr_html_())[0]


def test_neither_place_nor_length_gives_the_answer_away():
    places, lengths = Counter(), Counter()
    for name in VOTES:
        options = vote(name).options
        (right,) = [option for option in options if option.right]
        others = [len(option.text) for option in options if not option.right]
        assert len({option.why for option in options}) == len(options) >= 3
        assert 0.75 * min(others) <= len(right.text) <= 1.25 * max(others), name
        places[right.letter] += 1
        lengths["longest"] += len(right.text) > max(others)
        lengths["shortest"] += len(right.text) < min(others)
    assert max(places.values()) <= 0.4 * len(VOTES), places
    assert max(lengths.values()) <= 0.34 * len(VOTES), lengths


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="01 eyes-shut"):
        vote("01 nonsense")
