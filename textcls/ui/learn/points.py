"""kNN on points: the textbook's four, or the user's table."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import streamlit as st

from textcls.corpus.corpus import Cell, File
from textcls.i18n import _
from textcls.learn.plane import (
    FEWEST_TO_SCORE,
    Plane,
    Points,
    held_out_scores,
    likely_label,
    plane_of,
    points_of,
)
from textcls.models.knn import MAX_K
from textcls.models.registry import MODELS
from textcls.reading.detect.columns import filled
from textcls.reading.read import read_table
from textcls.ui import session
from textcls.ui.actions import button, refusals
from textcls.ui.address import view
from textcls.ui.controls import listed, pick, uploader
from textcls.ui.escaping import plain
from textcls.ui.figures import chart, clicked_point, table
from textcls.ui.learn.dials import between, toggle
from textcls.ui.learn.editor import editable
from textcls.ui.text import headline, note
from textcls.views.charts.matrix import confusion_matrix
from textcls.views.charts.plane import plane_chart
from textcls.views.lessons import nearest_table


def lesson() -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        columns, label = _source()
    with right, refusals():
        points = points_of(columns, label)
        with left:
            most = min(MAX_K, len(points.numbers))
            k = between(st.slider, _("Neighbours, k"), "points-k", (1, most), 3)
            hint = _("Maps each column to 0–1, so that one with large numbers does not decide alone.")
            scale = toggle(_("Min-max scaling"), "scale", help=hint)
            axes = _axes(points)
            plane = plane_of(points, axes, k, scale)
            probe = plane.probe(*_query(plane, axes))
            table(nearest_table(plane, probe), "nearest-points", digits=3)
            if scale:
                across, up = (f"{span:g}" for span in np.ptp(plane.points, axis=0))
                note(
                    _(
                        "Each difference is first divided by its column's range: {across} and {up}.",
                        across=across,
                        up=up,
                    )
                )
        if len(points.numbers) >= FEWEST_TO_SCORE:
            _held_out(points, k, scale)
        headline(_("The query ★ gets the label {label}.", label=probe.label))
        if (votes := np.bincount(plane.numbers[probe.points])).tolist().count(votes.max()) > 1:
            note(_("The vote is tied. Distance decides first, and then the classes' sizes and names."))
        chart(
            plane_chart(plane, probe, axes),
            "points",
            _("Points and decision regions"),
            on_select=_move,
            selection_mode="points",
        )
        note(
            _(
                "Click to move the query. The shading shows the label that each place gets, by Euclidean "
                "distance."
            ),
            len(points.columns) > 2 and _("The picture uses two columns; the error rate uses all."),
        )


def _source() -> tuple[Mapping[str, Sequence[Cell]], str]:
    """A table, and the name of its label column."""
    held, viewing = session.kept(), view()

    def use(table: Mapping[str, Sequence[Cell]] | None) -> None:
        held.points = table
        viewing.update(x="", y="")

    def load(files: tuple[File, ...]) -> None:
        columns = read_table(files[0]).items()
        named = {
            _("Column {number}", number=name) if name.isdecimal() else name: cells for name, cells in columns
        }
        use(named)

    uploader(_("Your own table of numbers and labels"), "upload-points", load)
    if columns := held.points:
        button(_("Back to the four points"), "four-points", partial(use, None))
        return columns, pick(_("Label column"), "points-label", listed(columns), likely_label(columns))
    start: dict[str, list[Cell]] = {
        "x": [1.0, 1.0, 0.0, 0.0],
        "y": [1.1, 1.0, 0.0, 0.1],
        _("Label"): ["A", "A", "B", "B"],
    }
    rows = [
        row
        for row in zip(*editable("four-points", start, num_rows="dynamic").values(), strict=True)
        if filled(row)
    ]
    return {name: [row[place] for row in rows] for place, name in enumerate(start)}, _("Label")


def _axes(points: Points) -> tuple[str, str]:
    if len(points.columns) == 2:
        return points.columns[0], points.columns[1]
    with st.container(horizontal=True):
        across = pick(_("Across"), "points-x", listed(points.columns))
        return across, pick(_("Up"), "points-y", {name: name for name in points.columns if name != across})


def _query(plane: Plane, axes: Sequence[str]) -> tuple[float, float]:
    start = plane.points.mean(axis=0) if session.kept().points else (0, 0)

    def slider(place: int) -> float:
        grid, label = (plane.xs, plane.ys)[place], _("Query: {column}", column=plain(axes[place]))
        low, high = float(grid[0]), float(grid[-1])
        return float(
            between(st.slider, label, "xy"[place], (low, high), start[place], step=(high - low) / 140)
        )

    with st.container(horizontal=True):
        return slider(0), slider(1)


def _move() -> None:
    if point := clicked_point("points"):
        view().update(x=f"{point['x']:.10g}", y=f"{point['y']:.10g}")


def _held_out(points: Points, k: int, scale: bool) -> None:
    scores, method = held_out_scores(points, k, scale)
    errors = scores.total - int(scores.confusion.trace())
    headline(
        _(
            "{errors:,} errors in {total:,} held-out rows: an error rate of {rate:.1%}.",
            errors=errors,
            total=scores.total,
            rate=1 - scores.accuracy,
        )
    )
    note(method)
    chart(confusion_matrix(scores, MODELS["knn"].colour), "points-matrix", _("Confusion matrix"))
