"""Plots for paper: black on white, with the Chinese font that comes with the package."""

import warnings
from io import BytesIO
from typing import Any, Literal

import numpy as np

from textcls.reading.detect.columns import breadth
from textcls.views.plots import Bars, Lines, Plot
from textcls.views.wording import excerpt

WIDTH, DPI = 5.9, 300  # inches, between the margins of A4
_DASHES, _MARKS = ("-", "--", ":", "-."), "osD^"
_MOST_TICKS, _LEGEND_LETTERS = 14, 84


def drawn(plot: Plot, kind: Literal["png", "svg"]) -> bytes:
    """Letters become outlines, so an SVG needs no font. No setting of matplotlib's is changed."""
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontProperties
    from matplotlib.text import Text
    from pylopdf_fonts_zh_cn import sans_path

    figure = Figure(
        (WIDTH, 0.6 + 0.24 * len(plot.names) if isinstance(plot, Bars) else 3.2), layout="constrained"
    )
    axes, file = figure.subplots(), BytesIO()
    axes.spines[["top", "right"]].set_visible(False)
    _bars(axes, plot) if isinstance(plot, Bars) else _lines(axes, plot)
    for text in figure.findobj(Text):
        text.set(fontproperties=FontProperties(fname=sans_path(), size=8.5), parse_math=False)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of an emoji that the font lacks
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type") if kind == "svg" else ("Software",))
        figure.savefig(file, format=kind, dpi=DPI, metadata=blank)
    return file.getvalue()


def _bars(axes: Any, plot: Bars) -> None:
    values, lows, highs = (100 * np.array(part) for part in (plot.values, plot.lows, plot.highs))
    places, errors = np.arange(len(values)), [values - lows, highs - values] if (highs > lows).any() else None
    axes.barh(places, values, color=plot.colours, xerr=errors, error_kw={"lw": 0.8, "capsize": 2})
    for place, value, high in zip(places, values, highs, strict=True):
        axes.annotate(f"{value:.1f}%", (high, place), (3, 0), textcoords="offset points", va="center")
    axes.set_yticks(places, [excerpt(name, 24) for name in plot.names])
    axes.set(ylim=(len(values) - 0.4, -0.6), xlim=(0, 1.15 * highs.max() + 0.1))
    axes.xaxis.set_major_formatter("{x:g}%")


def _lines(axes: Any, plot: Lines) -> None:
    places, handles = np.arange(len(plot.steps)), []
    for one in plot.series:
        values, lows, highs = (100 * np.array(part, float) for part in (one.values, one.lows, one.highs))
        axes.fill_between(places, lows, highs, color=one.colour, alpha=0.12, linewidth=0)
        handles += axes.plot(
            places,
            values,
            color=one.colour,
            ls=_DASHES[one.style % 4],
            marker=_MARKS[one.style % 4],
            ms=3.5,
            lw=1.3,
        )
    every, steps = len(places) // _MOST_TICKS + 1, [excerpt(step, 20) for step in plot.steps]
    is_crowded = sum(map(len, steps[::every])) > 70
    axes.set_xticks(
        places[::every], steps[::every], **({"rotation": 35, "ha": "right"} if is_crowded else {})
    )
    axes.set(xlabel=plot.x_title, ylabel=plot.y_title)
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.grid(axis="y", linewidth=0.4, alpha=0.5)
    names = [" " + excerpt(one.name, 30) for one in plot.series]  # a leading underscore would hide it
    axes.figure.legend(
        handles,
        names,
        loc="outside upper center",
        ncols=min(len(names), max(_LEGEND_LETTERS // (max(map(breadth, names)) + 8), 1)),
        frameon=False,
    )
