from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textcls.errors import InputError
from textcls.results.grouping import grouping_of

WRITINGS = [
    lambda day: day,
    lambda day: datetime(day.year, day.month, day.day, 23, 59),
    lambda day: f"{day} 08:30:00",
    lambda day: f"{day}T23:30:00+08:00",
    lambda day: f"{day.year}/{day.month}/{day.day} 9:05",
    lambda day: f"{day.year}.{day.month}.{day.day}",
    lambda day: f"{day.year}年{day.month}月{day.day}日 下午3:10",
    lambda day: f"{day.year}年{day.month}月{day.day}号".translate(str.maketrans("012", "０１２")),
    lambda day: int(f"{day:%Y%m%d}"),
    lambda day: (day - date(1899, 12, 30)).days,
    lambda day: f"{day:%d/%m/%Y}",
    lambda day: f"{day:%m/%d/%Y}",
    lambda day: f"{day:%b %d, %Y}",
]


def named(grouping):
    return [grouping.names[group] for group in grouping.groups]


@given(st.lists(st.dates(date(2024, 1, 1), date(2026, 1, 1)), max_size=20), st.sampled_from(WRITINGS))
def test_dates_read_alike_however_they_are_written(days, write):
    days = [*days, date(2025, 3, 28)]
    assert named(grouping_of("日期", list(map(write, days)), "day")) == list(map(str, days))


def test_a_day_that_may_be_a_month_is_refused():
    with pytest.raises(InputError, match="day or the month"):
        grouping_of("date", ["03/04/2026", "05/06/2026"])


@pytest.mark.parametrize(
    ("column", "cells", "kind", "names"),
    [
        ("月份", ["10月", "2月", "1月"], "dates", ("1月", "2月", "10月")),
        ("日期", ["2026-01-05", "2026-01-11", "2026-02-20"], "dates", ("2026-01-05", "2026-02-16")),
        ("shop", ["店10", "店2", None, " 店2"], "categories", ("店2", "店10", "(empty)")),
        ("门店", [10, 7], "categories", ("7", "10")),
        ("评分", ["5星", 4, "4.0"], "numbers", ("4", "5")),
    ],
)
def test_groups_stand_in_their_natural_order(column, cells, kind, names):
    found = grouping_of(column, cells)
    assert (found.kind, found.names) == (kind, names)


def test_a_column_of_ids_gives_a_bounded_table():
    found = grouping_of("user", [f"u{number}" for number in range(1_000)])
    assert (len(found.names), named(found)[-1]) == (201, "(other)")


@pytest.mark.parametrize("cells", [["1000231", "1000232"], ["8.1", "8.10"], ["4,5", "45"]])
def test_different_values_stay_apart(cells):
    assert sorted(grouping_of("item", cells * 3).names) == cells
