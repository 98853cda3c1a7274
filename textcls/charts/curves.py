"""Scores against a parameter, against the number of documents, and against confidence."""

from collections.abc import Mapping

import plotly.graph_objects as go

from textcls.charts.style import MODEL_COLOURS, NEUTRAL, figure
from textcls.evaluation.calibration import Reliability
from textcls.evaluation.learning import LearningCurve
from textcls.i18n import _
from textcls.models.family import FAMILIES, Name

_SYMBOLS = {"nb": "circle", "knn": "square", "svm": "diamond"}
_PERCENT = {"tickformat": ".1~%"}


def dial_curve(name: Name, curve: Mapping[float, float], chosen: float) -> go.Figure:
    """Macro-F1 along a slider, with a dot at its value and a star at the best."""
    colour, best = MODEL_COLOURS[name], max(curve, key=curve.__getitem__)
    hover = FAMILIES[name].dial + " = %{x}: %{y:.1%}<extra></extra>"
    marks = [(best, "star-open", 14), *([(chosen, "circle", 9)] if chosen in curve else [])]
    values, symbols, sizes = zip(*marks, strict=True)
    line = go.Scatter(
        x=list(curve), y=list(curve.values()), mode="lines", line_color=colour, hovertemplate=hover
    )
    points = go.Scatter(
        x=values,
        y=[curve[value] for value in values],
        mode="markers",
        marker={"symbol": symbols, "size": sizes, "color": colour},
        hoverinfo="skip",
        cliponaxis=False,
    )
    axis = {"type": "log", "dtick": 1, "tickformat": "~g"} if name == "nb" else {}
    return figure([line, points], 80, xaxis=axis, yaxis=_PERCENT | {"nticks": 3}, hovermode="x")


def learning_chart(curve: LearningCurve) -> go.Figure:
    lines = (
        go.Scatter(
            x=curve.documents,
            y=scores,
            name=str(FAMILIES[name].title),
            line_color=MODEL_COLOURS[name],
            marker={"symbol": _SYMBOLS[name], "size": 8},
            hovertemplate="%{x:,}: %{y:.1%}",
        )
        for name, scores in curve.macro_f1.items()
    )
    xaxis, yaxis = {"title": _("Training documents")}, {"title": _("Macro-F1 on validation"), **_PERCENT}
    return figure(lines, 340, xaxis=xaxis, yaxis=yaxis, showlegend=True)


def reliability_chart(name: Name, bins: Reliability) -> go.Figure:
    ideal = go.Scatter(
        x=[0, 1], y=[0, 1], mode="lines", line={"color": NEUTRAL, "dash": "dot"}, hoverinfo="skip"
    )
    found = go.Scatter(
        x=bins.confidence.tolist(),
        y=bins.accuracy.tolist(),
        mode="lines+markers",
        line_color=MODEL_COLOURS[name],
        marker_size=(6 + 16 * (bins.documents / bins.documents.sum()) ** 0.5).tolist(),
        customdata=bins.documents.tolist(),
        hovertemplate="%{x:.0%} → %{y:.0%} (n = %{customdata:,})<extra></extra>",
    )
    xaxis, yaxis = {"title": _("Confidence"), **_PERCENT}, {"title": _("Accuracy"), **_PERCENT}
    return figure([ideal, found], 320, xaxis=xaxis, yaxis=yaxis)
