"""Counts and weights as bars."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from textcls.analysis.terms import Term
from textcls.arrays import Ints
from textcls.i18n import _
from textcls.prediction.shares import Shares
from textcls.views.charts.style import NEUTRAL, class_colour, figure, literal, named_axis

_MOST_NAMED = 40
_HOVER = "%{hovertext}: %{y:,}<extra></extra>"


def class_balance(counts: Mapping[str, int], classes: Sequence[str]) -> go.Figure:
    """The largest class first. With too many to name, the names show on hover."""
    names = sorted(counts, key=lambda name: -counts[name])
    bars = go.Bar(
        y=[counts[name] for name in names],
        marker_color=[class_colour(classes.index(name)) for name in names],
        hovertext=list(map(literal, names)),
        hovertemplate=_HOVER,
    )
    unnamed = {"showticklabels": False, "title": _("Classes")}
    axis = named_axis(names, **(unnamed if len(names) > _MOST_NAMED else {}))
    return figure([bars], 230, xaxis=axis, yaxis={"title": _("Number of texts")})


def text_lengths(lengths: Ints) -> go.Figure:
    """The last bar holds the longest hundredth, which would otherwise flatten the rest."""
    top = int(np.percentile(lengths, 99, method="higher")) if len(lengths) else 0
    step = top // 30 + 1
    counts = np.bincount(lengths.clip(max=top) // step)
    starts = [step * place for place in range(len(counts))]
    spans = [f"{start}–{start + step - 1}" if step > 1 else str(start) for start in starts[:-1]]
    bars = go.Bar(
        x=[start + (step - 1) / 2 for start in starts],
        y=counts.tolist(),
        marker_color=NEUTRAL,
        hovertext=[*spans, *(f"≥ {start}" for start in starts[-1:])],
        hovertemplate=_HOVER,
    )
    return figure(
        [bars], 230, xaxis={"title": _("Characters")}, yaxis={"title": _("Number of texts")}, bargap=0.08
    )


def term_bars(terms: Sequence[Term], colour: str, measure: str) -> go.Figure:
    names = [term.term for term in terms]
    bars = go.Bar(
        x=[term.weight for term in terms],
        orientation="h",
        marker_color=colour,
        hovertext=list(map(literal, names)),
        hovertemplate="%{hovertext}: %{x:.3g}<extra></extra>",
    )
    axis = named_axis(names, autorange="reversed")
    return figure(
        [bars], 70 + 19 * max(len(terms), 5), yaxis=axis, xaxis={"title": measure, "showgrid": True}
    )


def shares_chart(classes: Sequence[str], shares: Shares) -> go.Figure:
    names, hover = list(map(literal, classes)), "%{hovertext}: %{y:.1%}"
    counted = go.Bar(
        y=shares.counted.tolist(),
        name=_("Counted"),
        marker={"color": NEUTRAL, "opacity": 0.55, "pattern": {"shape": "/"}},
        hovertext=names,
        hovertemplate=hover,
    )
    corrected = go.Bar(
        y=shares.corrected.tolist(),
        name=_("Corrected"),
        marker_color=[class_colour(number) for number in range(len(classes))],
        error_y={
            "array": (shares.high - shares.corrected).tolist(),
            "arrayminus": (shares.corrected - shares.low).tolist(),
            "color": NEUTRAL,
        },
        hovertext=names,
        hovertemplate=hover,
    )
    axis = named_axis(classes, showticklabels=len(classes) <= _MOST_NAMED)
    return figure([counted, corrected], 300, xaxis=axis, yaxis={"tickformat": ".1~%"}, showlegend=True)
