"""Every lesson's pictures. Learners' saved notebooks call these by name, so the names must last."""

from lib.explore.baselines import room, scoreboard, zero_r
from lib.explore.blind_scores import against_blind, blind_curves, cheat
from lib.explore.coin_flip import area, simulation, two_baselines
from lib.explore.forms import from_file, from_matrix
from lib.explore.harmonic import averages, poles
from lib.explore.imbalance import detector, many_classes, resampled
from lib.explore.luck import interval, luck, shuffles
from lib.explore.multiclass import editable, matrices, one_class, winner
from lib.explore.own_model import another_ratio
from lib.explore.thresholds import costs, curves, threshold

__all__ = [
    "against_blind",
    "another_ratio",
    "area",
    "averages",
    "blind_curves",
    "cheat",
    "costs",
    "curves",
    "detector",
    "editable",
    "from_file",
    "from_matrix",
    "interval",
    "luck",
    "many_classes",
    "matrices",
    "one_class",
    "poles",
    "resampled",
    "room",
    "scoreboard",
    "shuffles",
    "simulation",
    "threshold",
    "two_baselines",
    "winner",
    "zero_r",
]
