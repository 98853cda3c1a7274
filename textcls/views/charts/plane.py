"""kNN on a plane: points, a query, its neighbours and the decision regions."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from textcls.learn.plane import Plane, Probe
from textcls.views.charts.style import NEUTRAL, class_colour, figure, literal

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "pentagon", "x")
_MOST_DRAWN = 2_000  # points of one class


def plane_chart(plane: Plane, probe: Probe, axes: Sequence[str]) -> go.Figure:
    """The first trace after the regions is a grid of unseen points, so that a click anywhere has a place."""
    size = len(plane.classes)
    regions = go.Heatmap(
        x=plane.xs.tolist(),
        y=plane.ys.tolist(),
        z=plane.regions.tolist(),
        zmin=-0.5,
        zmax=size - 0.5,
        colorscale=[
            [(number + edge) / size, class_colour(number)] for number in range(size) for edge in (0, 1)
        ],
        opacity=0.18,
        showscale=False,
        hoverinfo="skip",
    )
    xs, ys = (grid.ravel().tolist() for grid in np.meshgrid(plane.xs[::3], plane.ys[::3]))
    unseen = go.Scatter(
        x=xs, y=ys, mode="markers", marker_color="rgba(0, 0, 0, 0)", hoverinfo="none", showlegend=False
    )
    ends = [
        end for point in plane.points[probe.points].tolist() for end in (probe.query, point, (None, None))
    ]
    lines = go.Scatter(
        x=[end[0] for end in ends],
        y=[end[1] for end in ends],
        mode="lines",
        line={"color": NEUTRAL, "width": 1.5},
        hoverinfo="skip",
        showlegend=False,
    )
    groups = (
        go.Scatter(
            x=plane.points[plane.numbers == number, 0][:_MOST_DRAWN].tolist(),
            y=plane.points[plane.numbers == number, 1][:_MOST_DRAWN].tolist(),
            mode="markers",
            name=literal(name),
            marker={
                "color": class_colour(number),
                "symbol": _SYMBOLS[number % len(_SYMBOLS)],
                "size": 12 if len(plane.points) < 50 else 5,
            },
        )
        for number, name in enumerate(plane.classes)
    )
    query = go.Scatter(
        x=probe.query[:1],
        y=probe.query[1:],
        mode="markers",
        marker={
            "symbol": "star",
            "size": 20,
            "color": class_colour(plane.classes.index(probe.label)),
            "line": {"width": 1.5, "color": NEUTRAL},
        },
        hoverinfo="x+y",
        showlegend=False,
    )
    xaxis, yaxis = (
        {"title": literal(name), "range": [values[0], values[-1]], "showgrid": False, "zeroline": False}
        for name, values in zip(axes, (plane.xs, plane.ys), strict=True)
    )
    return figure([regions, unseen, lines, *groups, query], 480, xaxis=xaxis, yaxis=yaxis, showlegend=True)
