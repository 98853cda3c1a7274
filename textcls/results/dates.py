"""Dates, as people write them."""

import re
import warnings
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal, TypeAlias

from textcls.corpus.corpus import Cell, cell_text
from textcls.errors import InputError
from textcls.reading.detect.conventions import hints_at, key

Period: TypeAlias = Literal["day", "week", "month"]
_NAMES = frozenset({"date", "time", "day", "month", "created", "timestamp", "日期", "时间", "時間", "月"})
_TIME = re.compile(r"(?:[ T]+|(?<=[日号]))(?:[上下]午 ?)?\d{1,2}[:：时点]\d.*")
_YEAR_FIRST = re.compile(
    r"((?:19|20)\d\d) ?[-/.年] ?(\d\d?)(?: ?[-/.月] ?(\d\d?) ?[日号]?| ?月份?)?(?: ?(?:星期|周).)?"
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]((?:19|20)\d\d)")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)?")
_NO_YEAR = re.compile(r"(\d\d?|十?[一二]|[三四五六七八九十])月(?:份|(\d\d?)[日号])?")
_MONTHS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
_IN_WORDS = re.compile(r"(?=.*(19|20)\d\d).*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*")
NO_YEAR = 4  # a leap year, for dates that name none


def day_part(cell: Cell) -> Cell:
    """Without the time of day, so that a million moments are a few hundred values."""
    if isinstance(cell, datetime):
        return cell.date()
    return _TIME.sub("", cell, 1) if isinstance(cell, str) and len(cell) > 10 else cell


def read_dates(name: str, cells: Collection[Cell]) -> dict[Cell, date] | None:
    """Of distinct cells, if nearly all are dates. A column's name must vouch for bare numbers."""
    texts = {cell: text for cell in cells if (text := key(cell_text(cell)))}
    if not texts or len(texts) > 200_000:
        return None
    pairs = [match for text in texts.values() if (match := _YEAR_LAST.fullmatch(text))]
    day_first, month_first = (any(int(match[place]) > 12 for match in pairs) for place in (1, 2))
    is_named, found = hints_at(name, _NAMES), {}
    for tried, (cell, text) in enumerate(texts.items()):
        with suppress(ValueError, OverflowError, OSError):
            found[cell] = cell if isinstance(cell, date) else _parsed(text, day_first, is_named)
        if tried > 50 and not found:
            return None
    if len(found) < 0.8 * len(texts):
        return None
    if day_first == month_first and any(match[1] != match[2] for match in pairs):
        raise InputError(
            "In the column {name}, it is not plain whether {example} begins with the day or the month. Write "
            "the dates with the year first.",
            name=name,
            example=next(match[0] for match in pairs if match[1] != match[2]),
        )
    return found


def _parsed(text: str, day_first: bool, is_named: bool) -> date:
    if match := _YEAR_FIRST.fullmatch(text) or (is_named and _COMPACT.fullmatch(text)):
        if not (is_named or match[3] or "." not in text):  # 2019.5 may be an amount
            raise ValueError(text)
        return date(int(match[1]), int(match[2]), int(match[3] or 1))
    if match := _YEAR_LAST.fullmatch(text):
        return date(int(match[3]), int(match[1 + day_first]), int(match[2 - day_first]))
    if match := _NO_YEAR.fullmatch(text):
        return date(
            NO_YEAR,
            int(match[1]) if match[1].isdecimal() else _MONTHS.index(match[1]) + 1,
            int(match[2] or 1),
        )
    if len(text) < 40 and _IN_WORDS.fullmatch(text):
        from dateutil.parser import parse

        with warnings.catch_warnings(action="ignore"):
            parsed: datetime = parse(text, default=datetime(2000, 1, 1), ignoretz=True)
        return parsed.date()
    number = float(text) if is_named else 0
    if 25_000 < number < 60_000:  # as Excel counts days
        return date(1899, 12, 30) + timedelta(number)
    if 1e9 <= number < 3e9 or 1e12 <= number < 3e12:  # Unix time
        return datetime.fromtimestamp(number / (1000 if number > 1e11 else 1), UTC).date()
    raise ValueError(text)


def usual_period(days: Collection[date]) -> Period:
    span = (max(days) - min(days)).days
    return "month" if span > 90 or all(day.day == 1 for day in days) else "week" if span > 31 else "day"


def start_of(day: date, period: Period) -> date:
    return day.replace(day=1) if period == "month" else day - timedelta(day.weekday() * (period == "week"))


def period_name(start: date, period: Period) -> str:
    written = start.isoformat()[: 7 if period == "month" else 10]
    return written[5:] if start.year <= NO_YEAR else written
