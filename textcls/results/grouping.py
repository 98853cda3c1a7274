"""A column's cells as groups: periods, categories or ranges."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.corpus.corpus import Cell, cell_text, unused_name
from textcls.errors import InputError
from textcls.i18n import _
from textcls.reading.detect.columns import is_answer, spread
from textcls.reading.detect.conventions import CIRCUMSTANCES, hints_at
from textcls.results.dates import Period, day_part, period_name, read_dates, start_of, usual_period

MOST_GROUPS, MOST_PERIODS = 200, 1_000
_MOST_NUMBERS, _RANGES = 30, 5
_CODE = re.compile(r"\d{6,}")
_NUMBER = re.compile(r"[$¥￥]?([-+]?(?:\d{1,3}(?:,\d{3})+|\d+)\.?\d*) ?[分星元%]?")


@dataclass(frozen=True, eq=False)
class Grouping:
    column: str
    kind: Literal["dates", "categories", "numbers"]
    names: tuple[str, ...]
    groups: Ints  # per row
    regular: int  # how many of the groups are in order; the rest are the empty cells, and the rare values
    period: Period | None = None
    numbers: Floats | None = None  # per row, NaN without one


def grouping_of(column: str, cells: Sequence[Cell], period: Period | None = None) -> Grouping:
    short = [cell for cell in spread(cells, 100) if len(cell_text(cell)) < 40]
    if any(day_part(cell) != cell and re.search(r"\d{4}", cell_text(cell)) for cell in short):
        cells = list(map(day_part, cells))
    counts = Counter(cells)
    texts = {cell: text for cell in counts if is_answer(text := cell_text(cell).strip())}
    kind: Any = "categories"
    numbers, places = None, dict[Cell, tuple[Any, str]]()  # per cell: what orders its group, and its name
    if days := read_dates(column, texts):
        kind, period = "dates", period or usual_period(days.values())
        starts = {cell: start_of(day, period) for cell, day in days.items()}
        are_periods = period == "month" and len(set(starts.values())) == len(days) and starts == days
        places = {
            c: (day, texts[c] if are_periods and isinstance(c, str | int) else period_name(day, period))
            for c, day in starts.items()
        }
    elif values := _numbers(column, texts):
        kind, numbers = (
            "numbers",
            np.fromiter((values.get(cell, np.nan) for cell in cells), float, len(cells)),
        )
        places = (
            _ranges(values, numbers)
            if len(set(values.values())) > _MOST_NUMBERS
            else {c: (v, _number_name(v, texts[c])) for c, v in values.items()}
        )
    else:
        sizes: Counter[str] = Counter()
        for cell, text in texts.items():
            sizes[text] += counts[cell]
        kept = {text: _natural(text) for text, _size in sizes.most_common(MOST_GROUPS)}
        places = {cell: (kept[text], text) for cell, text in texts.items() if text in kept}
    ordered = list(dict.fromkeys(name for _order, name in sorted(set(places.values()))))
    if len(ordered) > MOST_PERIODS:
        raise InputError(
            "The column {name} spans over {most:,} periods. Choose a longer period.",
            name=column,
            most=MOST_PERIODS,
        )
    other, empty = unused_name(_("(other)"), ordered), unused_name(_("(empty)"), ordered)
    names = {
        cell: places[cell][1] if cell in places else other if cell in texts else empty for cell in counts
    }
    listed = [*ordered, *(name for name in (other, empty) if name in names.values())]
    number = {name: place for place, name in enumerate(listed)}
    groups = np.fromiter(
        map({cell: number[name] for cell, name in names.items()}.__getitem__, cells), np.int32, len(cells)
    )
    return Grouping(column, kind, tuple(listed), groups, len(ordered), period if days else None, numbers)


def _numbers(column: str, texts: dict[Cell, str]) -> dict[Cell, float]:
    """A shop's number is a name, and so is a long code."""
    if all(map(_CODE.fullmatch, texts.values())) and len(set(map(len, texts.values()))) == 1:
        return {}
    if hints_at(column, CIRCUMSTANCES - {"age"} | {"id", "编号"}) or not all(
        map(_NUMBER.fullmatch, texts.values())
    ):
        return {}
    return {cell: float(_NUMBER.sub(r"\1", text).replace(",", "")) for cell, text in texts.items()}


def _number_name(value: float, written: str) -> str:
    """4, 4.0 and 4星 are one group, but versions 8.1 and 8.10 are two."""
    return f"{value:.15g}" if value.is_integer() else written


def _ranges(values: dict[Cell, float], numbers: Floats) -> dict[Cell, tuple[Any, str]]:
    ordered = np.sort(numbers[np.isfinite(numbers)])
    lows = np.unique(ordered[len(ordered) * np.arange(_RANGES) // _RANGES])
    highs = ordered[np.append(ordered.searchsorted(lows[1:]), len(ordered)) - 1]
    named = [
        (place, f"{low:.10g}–{high:.10g}") for place, (low, high) in enumerate(zip(lows, highs, strict=True))
    ]
    found = lows.searchsorted(list(values.values()), "right") - 1
    return {cell: named[place] for cell, place in zip(values, found.tolist(), strict=True)}


def _natural(text: str) -> tuple[tuple[int, str], ...]:
    """Shop 2 stands before shop 10."""
    return tuple((len(part) if part.isdecimal() else 99, part) for part in re.split(r"(\d+)", text[:100]))
