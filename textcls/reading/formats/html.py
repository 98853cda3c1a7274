"""The HTML tables that web systems export under the name `.xls`."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from textcls.corpus.corpus import Cell
from textcls.errors import InputError
from textcls.reading.detect.grid import grid_tables
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.table import SourceTable, spanned

_START = re.compile(r"\s*<(!doctype html|\?xml|(html|head|body|meta|table)[\s>])", re.I)
_ANY_TAG = re.compile(r"\s*<(!--|[a-z][\w:]*[\s>])", re.I)
_MOST_SPANNED = 1_000
_ROW = re.compile(r"[^\n]*>[\t,][^<>\s][^<>\n]*\n")


def _recognises(given: Input) -> bool:
    """Not so a table whose first text is a web page, with a label after it."""
    start = "".join(given.head)
    is_markup = _START.match(start) or (_ANY_TAG.match(start) and re.search(r"<table[\s>]", start, re.I))
    return bool(is_markup) and not _ROW.match(start)


def _tables(given: Input) -> Iterator[SourceTable]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser("".join(given.all_lines()))
    for line_break in page.css("br"):
        line_break.replace_with("\n")
    # A page may be laid out with tables of its own. The data is the one with the most rows.
    tables = [
        [row for part in table.iter() for row in part.iter() if row.tag == "tr"]
        for table in page.css("table")
    ]
    rows = list(_cells(max(tables, key=len, default=[])))
    if not rows:
        raise InputError(
            "{name} is XML or HTML with no table in it. Save it as xlsx or CSV.", name=given.name
        )
    return grid_tables(
        given.name, enumerate(rows, 1), given.receipt("html"), given.expected, max(map(len, rows))
    )


def _cells(rows: Sequence[Any]) -> Iterator[list[Cell]]:
    """A cell that spans rows belongs to each of them, and one that spans columns to the first."""
    hanging: dict[int, tuple[int, Cell]] = {}  # per column: the row at which a span ends, and its cell
    for number, row in enumerate(rows):
        cells = {column: cell for column, (end, cell) in hanging.items() if end > number}
        free = (column for column in count() if column not in cells)
        for cell in (cell for cell in row.iter() if cell.tag in ("td", "th")):
            for text in [cell.text().strip(), *[""] * (min(_span(cell, "colspan"), _MOST_SPANNED) - 1)]:
                cells[column := next(free)] = text
                hanging[column] = number + _span(cell, "rowspan"), spanned(text)
        yield [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]


def _span(cell: Any, name: str) -> int:
    written = (cell.attributes.get(name) or "").strip()
    return int(written[:9]) if written.isdecimal() else 1


FORMAT = Format(_recognises, _tables, may_be_document=True)
