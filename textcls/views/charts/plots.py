"""Bars with intervals, lines with bands, and a table of colours."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from textcls.arrays import Floats
from textcls.views.charts.style import NEUTRAL, figure, literal, named_axis
from textcls.views.plots import Bars, Lines

_DASHES, _SYMBOLS = ("solid", "dash", "dot", "dashdot"), ("circle", "square", "diamond", "cross")
_MOST_TICKS = 24


def bars_chart(plot: Bars) -> go.Figure:
    values, lows, highs = (np.array(part) for part in (plot.values, plot.lows, plot.highs))
    bars = go.Bar(
        x=values.tolist(),
        orientation="h",
        marker_color=list(plot.colours),
        error_x={
            "array": (highs - values).tolist(),
            "arrayminus": (values - lows).tolist(),
            "color": NEUTRAL,
            "visible": bool((highs > lows).any()),
        },
        hovertext=[
            f"{literal(name)}: {v:.1%} ({100 * a:.1f}–{100 * b:.1f})"
            for name, v, a, b in zip(plot.names, values, lows, highs, strict=True)
        ],
        hoverinfo="text",
    )
    looks = {"showarrow": False, "xanchor": "left", "xshift": 4}
    numbers = [
        {"x": float(highs[at]), "y": at, "text": f"{value:.1%}", **looks} for at, value in enumerate(values)
    ]
    xaxis = {"tickformat": ".1~%", "showgrid": True, "range": [0, 1.15 * float(highs.max()) + 1e-3]}
    return figure(
        [bars],
        50 + max(26 * len(values), 130),
        xaxis=xaxis,
        yaxis=named_axis(plot.names, autorange="reversed"),
        annotations=numbers,
    )


def lines_chart(plot: Lines) -> go.Figure:
    """The lines come first, in their order, and then their bands."""
    lines, bands = [], []
    for place, one in enumerate(plot.series):
        known = [at for at, value in enumerate(one.values) if value is not None]
        shared = {"legendgroup": str(place), "name": literal(one.name)}
        hover = [
            f"{literal(one.name)} · {literal(plot.steps[at])}: "
            f"{one.values[at]:.1%} ({one.lows[at]:.1%}–{one.highs[at]:.1%})"
            for at in known
        ]
        looks = {
            "line": {"color": one.colour, "dash": _DASHES[one.style % 4]},
            "marker": {"size": 8, "symbol": _SYMBOLS[one.style % 4]},
        }
        lines.append(
            go.Scatter(
                x=known,
                y=[one.values[at] for at in known],
                mode="lines+markers",
                hovertext=hover,
                hoverinfo="text",
                **looks,
                **shared,
            )
        )
        edge = [*(one.highs[at] for at in known), *(one.lows[at] for at in known[::-1])]
        bands.append(
            go.Scatter(
                x=known + known[::-1],
                y=edge,
                mode="none",
                fill="toself",
                fillcolor=one.colour,
                opacity=0.12,
                hoverinfo="skip",
                showlegend=False,
                zorder=-1,
                **shared,
            )
        )
    axis, every = named_axis(plot.steps, title=literal(plot.x_title)), len(plot.steps) // _MOST_TICKS + 1
    axis |= {name: axis[name][::every] for name in ("tickvals", "ticktext")}
    return figure(
        [*lines, *bands],
        400,
        xaxis=axis,
        yaxis={"title": plot.y_title, "tickformat": ".1~%"},
        showlegend=True,
    )


def colour_table(
    rows: Sequence[str], columns: Sequence[str], shares: Floats, usual: Floats, hover: Sequence[str]
) -> go.Figure:
    """Orange lies above a column's usual share and blue below.

    Each cell has a point, row by row, for clicks.
    """
    gaps = (shares - usual) / np.sqrt(usual * (1 - usual) + 1e-6)
    scale = [
        [0, "rgba(59, 125, 216, .65)"],
        [0.499, "rgba(59, 125, 216, .03)"],
        [0.501, "rgba(224, 129, 42, .03)"],
        [1, "rgba(224, 129, 42, .75)"],
    ]
    shade = go.Heatmap(
        z=gaps.round(3).tolist(),
        zmin=-0.6,
        zmax=0.6,
        colorscale=scale,
        showscale=False,
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    y, x = np.divmod(np.arange(shares.size), len(columns))
    points = go.Scatter(
        x=x.tolist(),
        y=y.tolist(),
        mode="markers+text",
        marker={"symbol": "square", "size": 26, "color": "rgba(0, 0, 0, 0)"},
        text=[f"{share:.0%}" for share in shares.ravel()],
        hovertext=list(map(literal, hover)),
        hoverinfo="text",
    )
    xaxis = named_axis(columns, side="top", range=[-0.5, len(columns) - 0.5])
    return figure(
        [shade, points],
        70 + 30 * len(rows),
        xaxis=xaxis,
        yaxis=named_axis(rows, range=[len(rows) - 0.5, -0.5]),
        hoverdistance=120,
    )
