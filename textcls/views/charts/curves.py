"""Scores against a parameter, against the number of documents, and against confidence."""

from collections.abc import Mapping

import plotly.graph_objects as go

from textcls.evaluation.calibration import Reliability
from textcls.evaluation.learning_curve import LearningCurve
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.views.charts.style import NEUTRAL, figure

_SYMBOLS = ("circle", "square", "diamond", "cross", "star")
_PERCENT = {"tickformat": ".1~%"}


def tuning_chart(name: str, curve: Mapping[float, float]) -> go.Figure:
    line = go.Scatter(
        x=list(curve),
        y=list(curve.values()),
        mode="lines+markers",
        line_color=MODELS[name].colour,
        hovertemplate="%{x}: %{y:.1%}<extra></extra>",
    )
    scale = {"type": "log", "dtick": 1, "tickformat": "~g"} if max(curve) > 100 * min(curve) else {}
    xaxis, yaxis = {"title": MODELS[name].dial, **scale}, {"title": _("Macro-F1 on validation"), **_PERCENT}
    return figure([line], 300, xaxis=xaxis, yaxis=yaxis)


def learning_chart(curve: LearningCurve) -> go.Figure:
    lines = (
        go.Scatter(
            x=curve.documents,
            y=scores,
            name=str(MODELS[name].title),
            line_color=MODELS[name].colour,
            marker={"symbol": _SYMBOLS[list(MODELS).index(name) % len(_SYMBOLS)], "size": 8},
            hovertemplate="%{x:,}: %{y:.1%}",
        )
        for name, scores in curve.macro_f1.items()
    )
    xaxis, yaxis = {"title": _("Training texts")}, {"title": _("Macro-F1 on validation"), **_PERCENT}
    return figure(lines, 340, xaxis=xaxis, yaxis=yaxis, showlegend=True)


def reliability_chart(name: str, bins: Reliability) -> go.Figure:
    ideal = go.Scatter(
        x=[0, 1], y=[0, 1], mode="lines", line={"color": NEUTRAL, "dash": "dot"}, hoverinfo="skip"
    )
    found = go.Scatter(
        x=bins.confidence.tolist(),
        y=bins.accuracy.tolist(),
        mode="lines+markers",
        line_color=MODELS[name].colour,
        marker_size=(6 + 16 * (bins.documents / bins.documents.sum()) ** 0.5).tolist(),
        customdata=bins.documents.tolist(),
        hovertemplate="%{x:.0%} → %{y:.0%} (n = %{customdata:,})<extra></extra>",
    )
    xaxis, yaxis = {"title": _("Confidence"), **_PERCENT}, {"title": _("Accuracy"), **_PERCENT}
    return figure([ideal, found], 320, xaxis=xaxis, yaxis=yaxis)
