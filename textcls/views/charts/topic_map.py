"""The map of texts."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from textcls.arrays import Floats
from textcls.views.charts.style import class_colour, figure, literal

_MOST_NAMED = 30


def topic_map(places: Floats, groups: Sequence[tuple[int, str]], texts: Sequence[str]) -> go.Figure:
    """`groups` has each point's colour and the name of its group, which is written where the
    group is densest.
    """
    numbers, kinds = np.array([number for number, _name in groups]), dict(groups)
    order = {number: place for place, number in enumerate(sorted(kinds))}
    scale = [[place / max(len(order) - 1, 1), class_colour(number)] for number, place in order.items()]
    marker = {
        "color": [order[number] for number in numbers.tolist()],
        "colorscale": [*scale, [1, scale[-1][1]]],
    }
    points = go.Scattergl(
        x=places[:, 0].round(2),
        y=places[:, 1].round(2),
        mode="markers",
        marker=marker
        | {
            "size": 4 if len(places) > 1_000 else 7,
            "opacity": 0.7,
            "cmin": 0,
            "cmax": max(len(order) - 1, 1),
        },
        hovertext=[
            f"<b>{literal(name)}</b><br>{literal(text)}"
            for (_, name), text in zip(groups, texts, strict=True)
        ],
        hoverinfo="text",
    )
    looks = {
        "showarrow": False,
        "bgcolor": "rgba(255, 255, 255, .8)",
        "font": {"size": 12, "color": "#1d2530"},
    }
    names = [
        dict(zip("xy", _densest(places[numbers == number]), strict=True), text=literal(name[:24]), **looks)
        for number, name in kinds.items()
        if number >= 0 and len(kinds) <= _MOST_NAMED
    ]
    axis = {"visible": False}
    return figure([points], 520, xaxis=axis, yaxis=axis, annotations=names, dragmode="zoom")


def _densest(places: Floats) -> list[float]:
    some = places[:300]
    nearness = np.exp(-np.square(some[:, None] - some).sum(axis=2)).sum(axis=1)
    return [float(value) for value in some[nearness.argmax()]]
