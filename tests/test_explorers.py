"""What must hold for every picture in every lesson, wherever its controls stand."""

import itertools
import re
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text

from lib.drawing.sheet import HEIGHT, WIDTH
from tests.lessons import LESSONS, picture_calls, positions, run

PICTURES = [
    pytest.param(path, call, id=f"{path.name[:2]}-{call[8:30]}")
    for path in LESSONS
    for call in picture_calls(path)
    if not call.startswith("explore.from_")
]


def corners(explorer):
    """Each control at each end, in every combination; for many controls, all at one end."""
    ends = [[positions(control)[at] for at in (0, -1)] for control in explorer.controls.values()]
    return itertools.product(*ends) if len(ends) <= 3 else zip(*ends, strict=True)


def move(explorer, values):
    for control, value in zip(explorer.controls.values(), values, strict=True):
        control.value = value


@pytest.mark.parametrize(("path", "call"), PICTURES)
def test_every_position_of_every_control_draws_something_sound(path, call):
    explorer, twin = run(path)[1][call](), run(path)[1][call]()
    untouched = twin.caption, list(twin.marks)
    for control in explorer.controls.values():
        start, seen = control.value, set()
        for value in positions(control):
            control.value = value
            seen.add(explorer.view.value)
            assert not re.search(r"\b(nan|inf)\b|-0\.0+\b(?!\")", explorer.view.value)
            assert ElementTree.fromstring(explorer.view.value).find("div").text == explorer.caption
        assert len(seen) >= 0.95 * len(positions(control))
        control.value = start
    assert (twin.caption, twin.marks) == untouched
    assert (explorer.caption, explorer.marks) == untouched


@pytest.mark.parametrize(("path", "call"), PICTURES)
def test_no_text_is_clipped_or_overlaps(path, call):
    explorer = run(path)[1][call]()
    start = [control.value for control in explorer.controls.values()]
    for values in [start, *corners(explorer)]:
        move(explorer, values)
        with explorer.sheet.showing(explorer.backdrop + explorer.marks) as figure:
            figure.draw_without_rendering()
            texts = [artist for artist in figure.artists if isinstance(artist, Text)]
            for axis in [
                axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis) if axis.get_visible()
            ]:
                texts += [axis.label, *axis.get_ticklabels()]
            boxes = [
                (text.get_text(), text.get_window_extent().padded(-1)) for text in texts if text.get_text()
            ]
        for words, box in boxes:
            assert 0 <= box.x0 < box.x1 <= WIDTH and 0 <= box.y0 < box.y1 <= HEIGHT, (words, values)
        for (first, one), (second, other) in itertools.combinations(boxes, 2):
            assert not one.overlaps(other), (first, second, values)
