"""What all charts share. Colours are mid-tones, which show on a light and on a dark page."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

NEUTRAL = "#7d8794"
_CLASS_COLOURS = (
    *("#1f9e89", "#d1566b", "#5b74d6", "#c2961c", "#9c62c4", "#5fa03c", "#2b9bc9", "#d86f38"),
    *("#c85fa8", "#8c7a5b", "#4f8f8f", "#a3a125", "#7f86b8", "#b5705f", "#3fae6b", "#b07c98"),
)
_LONGEST_TICK = 22


def class_colour(number: int) -> str:
    return NEUTRAL if number < 0 else _CLASS_COLOURS[number % len(_CLASS_COLOURS)]


def literal(text: str) -> str:
    """Plotly reads its labels as HTML, and Streamlit swaps strings like `#000001` for theme colours."""
    return escape(text, quote=False).replace("#", "&#35;")


def named_axis(names: Sequence[str], **more: Any) -> dict[str, Any]:
    """An axis of positions 0, 1, … with these names, which may look like numbers or dates, or repeat."""
    ticks = [literal(_shortened(name)) for name in names]
    plain = {
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
        "autotickangles": [0, -45, -90],
        "ticklabeloverflow": "allow",
    }
    return {"tickvals": list(range(len(names))), "ticktext": ticks, **plain, **more}


def figure(traces: Iterable[Any], height: int, **layout: Any) -> go.Figure:
    shared = {
        "height": height,
        "margin": {"l": 4, "r": 8, "t": 8, "b": 4},
        "dragmode": False,
        "showlegend": False,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
    }
    return go.Figure(list(traces), shared | layout)


def tick_width(name: str) -> int:
    """About how many pixels a name takes on an axis."""
    return sum(7 if character.isascii() else 13 for character in _shortened(name))


def _shortened(name: str) -> str:
    longest = _LONGEST_TICK if name.isascii() else _LONGEST_TICK // 2
    return name if len(name) <= longest else name[: longest - 1] + "…"


def on_paper(chart: go.Figure, title: str, subtitle: str) -> go.Figure:
    """Black on white, with room for a title."""
    return chart.update_layout(
        template="plotly_white",
        title={"text": title, "subtitle": {"text": subtitle}, "x": 0.5, "font": {"size": 15}},
        font={"color": "black"},
        paper_bgcolor="white",
        plot_bgcolor="white",
        height=chart.layout.height + 70,
        margin={"t": 70, "r": 16},
    )
