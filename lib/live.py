"""The one mechanism behind every explorer.

Whatever is on the sheet when an Explorer is made is sent to the browser once, as its backdrop. After
that a control's move only calls `draw` and sends the marks it made, as SVG laid over the backdrop.
"""

from base64 import b64encode
from collections.abc import Callable
from functools import cached_property
from typing import Any

import ipywidgets as widgets

from lib import pages
from lib.drawing.palette import INK
from lib.drawing.sheet import FONTS, HEIGHT, WIDTH, Sheet

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Explorer:
    """A picture under controls. `draw` gets their values by name, adds marks and returns a caption."""

    def __init__(self, sheet: Sheet, draw: Callable[..., str], columns: int = 2, **controls: Any) -> None:
        self.sheet, self.controls = sheet, controls
        self._draw, self._columns = draw, columns
        self.backdrop = sheet.take_marks()
        self._drawn_for: dict[str, Any] | None = None
        self._update()
        for control in controls.values():
            control.observe(self._update, "value")

    def _update(self, _change: object = None) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        if values == self._drawn_for:
            return
        self._drawn_for = values
        self.caption = self._draw(**values)
        self.marks = self.sheet.take_marks()
        if self.controls:
            shapes = "".join(mark.svg() for mark in self.marks)
            self.view.value = pages.render(
                "frame.html", shapes=shapes, caption=self.caption, width=WIDTH, height=HEIGHT, fonts=FONTS
            )

    @cached_property
    def view(self) -> widgets.HTML:
        return widgets.HTML(layout={"grid_area": "1 / 1", "margin": "0", "min_width": "0"})

    @cached_property
    def widget(self) -> widgets.VBox:
        backdrop = widgets.Image(
            value=self.sheet.svg(self.backdrop),
            format="svg+xml",
            layout={"grid_area": "1 / 1", "width": "100%", "margin": "0", "align_self": "flex-start"},
        )
        picture = widgets.GridBox([backdrop, self.view], layout={"grid_template_columns": "100%"})
        columns = f"repeat({self._columns}, minmax(0, 1fr))"
        controls = widgets.GridBox(
            list(self.controls.values()), layout={"grid_template_columns": columns, "grid_gap": "0 12px"}
        )
        box = widgets.VBox([controls, picture], layout={"max_width": f"var(--explorer-width, {WIDTH}px)"})
        return box.add_class("explorer")

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        note = ["This is a still. Run the cell to get its controls."] if self.controls else []
        footer = [self.caption, *note] if self.controls else []
        png = self.sheet.png(self.backdrop + self.marks, footer)
        return bundle(png, self.caption, self.widget if self.controls else None)


def bundle(png: bytes, words: str, widget: widgets.Widget | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """A live widget, with a picture and words for wherever there is no kernel."""
    data: dict[str, Any] = {"image/png": b64encode(png).decode(), "text/plain": words}
    if widget is not None:
        data[WIDGET_VIEW] = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
    return data, {"image/png": {"width": WIDTH, "alt": words}}


def _look(label: str, **style: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial", **style},
        "layout": {"width": "auto"},
    }


def slider(label: str, value: float, low: float, high: float, step: float, shown: str) -> widgets.FloatSlider:
    return widgets.FloatSlider(
        value=value, min=low, max=high, step=step, readout_format=shown, **_look(label, handle_color=INK)
    )


def share_slider(label: str, value: float, low: float = 0, high: float = 1) -> widgets.FloatSlider:
    return slider(label, value, low, high, 0.01, ".0%")


def steps(label: str, value: Any, options: Any) -> widgets.SelectionSlider:
    return widgets.SelectionSlider(options=options, value=value, **_look(label, handle_color=INK))


def menu(label: str, options: Any, index: int | None = 0) -> widgets.Dropdown:
    return widgets.Dropdown(options=options, index=index, **_look(label))


def switch(label: str) -> widgets.Checkbox:
    return widgets.Checkbox(value=False, indent=False, **_look(label))


def count_box(label: str, value: int) -> widgets.BoundedIntText:
    return widgets.BoundedIntText(value=value, min=0, max=9999, **_look(label))
