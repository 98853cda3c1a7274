"""The confusion matrix."""

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from textcls.evaluation.metrics import Scores
from textcls.i18n import _
from textcls.views.charts.style import NEUTRAL, figure, literal, named_axis, tick_width
from textcls.views.wording import outcome_names

_MOST_WRITTEN = 20  # classes; with more, the numbers show on hover
_MOST_NAMED = 40
_NARROWEST_PLOT = 480  # pixels, in half of a window of 1280


def confusion_matrix(scores: Scores, colour: str) -> go.Figure:
    """Each filled cell has a point, which carries its number: x is predicted, y is true."""
    size, names = len(scores.classes), list(map(literal, scores.classes))
    shares = scores.confusion / scores.support.clip(min=1)[:, None]
    tint = "rgba({}, {}, {}, {{}})".format(*hex_to_rgb(colour))
    shade = go.Heatmap(
        z=np.sqrt(shares).round(3).tolist(),  # the root keeps small mistakes visible beside the diagonal
        zmin=0,
        zmax=1,
        # Never opaque, so that the theme's text colour stays readable.
        colorscale=[[0, tint.format(0.04)], [1, tint.format(0.65 if size <= _MOST_WRITTEN else 1)]],
        showscale=False,
        xgap=int(size <= _MOST_NAMED),
        ygap=int(size <= _MOST_NAMED),
        hoverinfo="skip",
    )
    true, predicted = (places.tolist() for places in np.nonzero(scores.confusion))
    cells = [(t, p, scores.confusion[t, p], shares[t, p]) for t, p in zip(true, predicted, strict=True)]
    height = int(np.clip(60 + 24 * size, 170, 480))
    points = go.Scatter(
        x=predicted,
        y=true,
        mode="markers+text" if size <= _MOST_WRITTEN else "markers",
        marker={"symbol": "square", "size": min(0.95 * height / size, 44), "color": "rgba(0, 0, 0, 0)"},
        text=[str(count) for *_cell, count, _share in cells],
        textfont={"size": 13 if size <= 10 else 9},
        hovertext=[f"{names[t]} → {names[p]}: {count:,} ({share:.1%})" for t, p, count, share in cells],
        hoverinfo="text",
    )
    # Fixed margins: Plotly would draw the chart twice to find its own.
    room = max(map(tick_width, scores.classes)) if size <= _MOST_NAMED else 0
    upright = room * size > _NARROWEST_PLOT - room
    below = 42 + (room if upright else 14)
    axis = named_axis(scores.classes, showticklabels=bool(room), automargin=False)
    return figure(
        [shade, points],
        height + below,
        hoverdistance=max(20, _NARROWEST_PLOT // size // 2),  # the whole cell answers, not only its middle
        margin={"l": 46 + room, "r": 4, "t": 4, "b": below},
        xaxis=axis | {"title": _("Predicted class"), "range": [-0.5, size - 0.5], "tickangle": -90 * upright},
        yaxis=axis | {"title": _("True class"), "range": [size - 0.5, -0.5]},
    )


def outcome_bars(scores: Scores, colour: str) -> go.Figure:
    """What stands in for the matrix with several labels: each one's hits, misses and false alarms."""
    order = np.argsort(-scores.support, kind="stable")[:_MOST_NAMED].tolist()
    looks = (
        {"color": colour},
        {"color": NEUTRAL},
        {"color": NEUTRAL, "opacity": 0.6, "pattern": {"shape": "/"}},
    )
    bars = (
        go.Bar(x=counts.tolist(), name=name, orientation="h", marker=marker)
        for name, counts, marker in zip(outcome_names(), scores.outcomes[order].T, looks, strict=True)
    )
    axis = named_axis([scores.classes[number] for number in order], autorange="reversed")
    legend = {"orientation": "h", "y": 0, "yref": "container", "yanchor": "bottom", "traceorder": "normal"}
    return figure(bars, 120 + 17 * len(order), yaxis=axis, barmode="stack", showlegend=True, legend=legend)
