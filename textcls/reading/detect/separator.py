"""What parts the cells of a text file's lines, if anything does."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from textcls.reading.detect.columns import filled, is_number, profile
from textcls.reading.detect.header import TITLE_ROWS, Expectation
from textcls.reading.sources.quoting import ONE_COLUMN, dialect_for, records

SEPARATORS = ("\t", ",", ";", "|", "_!_", "|||", "---", "\x01", "，", "；", " ")
_IN_PROSE = (",", ";", "，", "；", " ")
_MOST_HEAD_LINES, _FEWEST_RECORDS = 100_000, 5
_TAG = re.compile(r"[一-鿿]{2,4}|\w+_\w+")  # unlike the first word of an English sentence


@dataclass(frozen=True)
class Division:
    separator: str
    evidence: float
    width: int | None = None  # where unquoted separators make the rows' lengths differ
    well_formed: bool = False

    @property
    def has_header(self) -> bool:
        return self.evidence > 2


def find_division(name: str, head: Sequence[str], expected: Expectation) -> Division:
    """The separator with the best evidence, or `ONE_COLUMN`."""
    if well_formed := _well_formed(head, expected):
        return well_formed
    present = [separator for separator in SEPARATORS if any(separator in line for line in head)]
    best = Division(ONE_COLUMN, 0)
    first = next((line.strip().strip('"') for line in head if line.strip()), "")
    one_name = expected.count_names([first]) == 1  # the header of one column, unless it is a title
    for separator in present:
        division = judge(name, head[:300], separator, expected)
        if division.evidence > max(best.evidence, 2 * one_name):
            best = division
    return best


def whole_records(lines: Iterator[str], count: int) -> list[str]:
    """About this many lines, and more while a quoted cell is open or few records have ended."""
    head, is_open, ended = [], False, 0
    for line in islice(lines, _MOST_HEAD_LINES):
        head.append(line)
        is_open ^= line.count('"') % 2 == 1
        ended += not is_open
        if len(head) >= count and ended >= _FEWEST_RECORDS and not is_open:
            break
    return head


def _well_formed(head: Sequence[str], expected: Expectation) -> Division | None:
    """As a program writes it. Two of three will do: a header, rows of one length, cells of several lines."""
    for separator in "\t,;|":
        with suppress(csv.Error):
            rows = [row for row in csv.reader(head, delimiter=separator, strict=True) if filled(row)]
            has_header = any(expected.count_names(row) > 1 for row in rows[:TITLE_ROWS])
            is_even = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
            if has_header + is_even + any("\n" in cell for row in rows for cell in row) > 1:
                return Division(separator, 3 if has_header else 2, well_formed=True)
    return None


def judge(name: str, head: Sequence[str], separator: str, expected: Expectation) -> Division:
    """Evidence above 2 is a header, above 1 rows of equal length, and above 0 labels at one end."""
    if not any(separator in line for line in head):
        return Division(separator, 0)
    rows = [cells for _, cells in records(name, head, dialect_for(name, head, separator)) if filled(cells)]
    if not rows:
        return Division(separator, 0)
    body = rows[min(len(rows) // 3, 20) :]  # below any titles
    widths = Counter(len(cells) for cells in body if len(cells) > 1)
    width, count = widths.most_common(1)[0] if widths else (1, 0)
    even = count / len(body)
    divided = widths.total() / len(body)
    has_header = any(_is_header(cells, separator, expected) for cells in rows[:TITLE_ROWS])
    is_no_accident = divided >= 0.5 or separator not in _IN_PROSE or expected.count_names(rows[0]) > 1
    if has_header and is_no_accident and (divided or len(rows) < 20):
        return Division(separator, 2.1 + even)
    if separator not in _IN_PROSE and divided >= (0.5 if separator == "\t" else 0.8):
        return Division(separator, 1.1 + max(even, 0.9 * (separator == "\t")), _narrowest(body, width, even))
    if even >= 0.9 and _has_columns(name, [cells for cells in body if len(cells) == width], separator):
        return Division(separator, 1 + even / (1 if separator in ",;" else 10))
    if divided >= 0.95 and len(body) >= 4 and any(_is_label_edge(body, end, separator) for end in (0, -1)):
        return Division(separator, 0.5, _narrowest(body, width, 0) if separator != " " else 2)
    return Division(separator, 0)


def _narrowest(rows: Sequence[Sequence[str]], usual: int, even: float) -> int:
    return usual if even >= 0.7 else min(len(cells) for cells in rows if len(cells) > 1)


def _is_header(cells: Sequence[str], separator: str, expected: Expectation) -> bool:
    names = expected.count_names(cells)
    if separator in ("，", "；", " "):
        return names == len(cells) > 1
    is_named = expected.is_sure_of(cells) if separator in _IN_PROSE else names > 0
    return len(cells) > 1 and is_named and all(len(cell) < 40 for cell in cells)


def _has_columns(name: str, rows: Sequence[Sequence[str]], separator: str) -> bool:
    """Sentences can hold the same number of commas by chance, but not labels or numbers between them."""
    columns = [profile(cells) for cells in zip(*rows, strict=True)]
    if separator == " " and len(columns) > 2:
        return sum(column.numbers > 0.9 for column in columns) >= len(columns) - 1
    if separator in ",;":
        labels = [c for c in columns if c.is_classes and (c.distinct > 1 or not c.is_prose)]
        return name.lower().endswith(".csv") or bool(labels) or any(c.words < 0.5 for c in columns)
    return len(rows) >= 4 and any(_is_label_edge(rows, end, separator) for end in (0, -1))


def _is_label_edge(rows: Sequence[Sequence[str]], end: int, separator: str) -> bool:
    edge = filled([cells[end] for cells in rows if len(cells) > 1])
    column = profile(edge)
    if not (column.is_classes and 1 < column.distinct <= min(30, column.filled / 2)):
        return (
            column.distinct == 1
            and column.filled >= 50
            and column.breadth <= 16
            and (separator == "," or end == 0)
        )
    if column.numbers == 1 and all(map(is_number, edge)):
        return True
    # Sentences share their first and last words too, so a word counts only where little else explains it.
    bare = column.breadth <= 16 and not any(text[-1] in ".!?。！？" for text in edge)
    if separator in ",;":
        return bare
    stands_apart = all(len(cells) <= 2 for cells in rows) or all(map(_TAG.fullmatch, edge))
    return bare and (separator != " " or stands_apart) and column.distinct <= 15
