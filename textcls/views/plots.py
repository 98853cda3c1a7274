"""Charts as values, which the pages draw with Plotly and the reports with matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Bars:
    """Shares with their intervals, the first on top."""

    names: Sequence[str]
    colours: Sequence[str]
    values: Sequence[float]
    lows: Sequence[float]
    highs: Sequence[float]


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    values: Sequence[float | None]
    lows: Sequence[float | None]
    highs: Sequence[float | None]
    style: int = 0  # tells lines of one colour apart


@dataclass(frozen=True)
class Lines:
    """Shares or scores with their bands, along evenly spaced steps."""

    steps: Sequence[str]
    series: Sequence[Series]
    x_title: str
    y_title: str


Plot: TypeAlias = Bars | Lines
