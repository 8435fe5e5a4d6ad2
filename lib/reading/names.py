"""The usual names for "actual" and "predicted", in English and Korean."""

import re
import unicodedata

ACTUAL, PREDICTED = "actual", "predicted"
OPPOSITE = {ACTUAL: PREDICTED, PREDICTED: ACTUAL}
TOTALS = {"all", "total", "totals", "sum", "grandtotal", "합계", "총계", "전체"}

_CORE = {
    ACTUAL: "actuals?|true|truth|groundtruth|gt|gold|references?|ref|observed|obs|real|ytest|testy"
    "|실제|실측|정답|참값",
    PREDICTED: "predicted|predictions?|predicts?|preds?|yhat|ytestpred|예측|추정",
}
_FILLER = (
    "(y|label|labels|class|classes|value|values|category|target|model|값|치|결과|라벨|레이블|클래스|모델)*"
)
_PATTERNS = {name: re.compile(f"{_FILLER}({core}){_FILLER}") for name, core in _CORE.items()}
# Some tools call their prediction "label", so these mean the truth only beside a clear prediction.
_PROBABLY_ACTUAL = re.compile("y|labels?|class|targets?|expected|라벨|레이블|클래스|타깃|타겟")


def squeezed(name: object) -> str:
    """A name without its case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(name)).casefold())


def role(name: object) -> str | None:
    return next((side for side, pattern in _PATTERNS.items() if pattern.fullmatch(squeezed(name))), None)


def probably_actual(name: object) -> bool:
    return bool(_PROBABLY_ACTUAL.fullmatch(squeezed(name)))


def roles_in(text: str) -> list[str]:
    """The roles that a phrase mentions, in order: "Actual \\ Predicted" has both."""
    found = [role(piece) for piece in [*re.split(r"[\W_]+", text), text]]
    return list(dict.fromkeys(side for side in found if side))
