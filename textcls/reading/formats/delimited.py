"""CSV, TSV and their kin, down to one text on each line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from textcls.reading.detect.grid import grid_tables
from textcls.reading.detect.separator import find_division, judge, whole_records
from textcls.reading.formats.protocol import Input
from textcls.reading.sources.quoting import ONE_COLUMN, dialect_for, records
from textcls.reading.table import SourceTable

_HEAD_LINES = 1000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*', re.I)


def tables(given: Input) -> Iterator[SourceTable]:
    """The separator is "" for a file of one column, and None to detect it."""
    name, lines, separator, expected = given.name, given.lines(), given.options.separator, given.expected
    head = whole_records(lines, _HEAD_LINES)
    first_number = 1
    if head and (hint := _EXCEL_HINT.fullmatch(head[0])):
        separator = hint[1] if separator is None else separator
        head, first_number = head[1:], 2
    if separator is None:
        division = find_division(name, head, expected)
    else:
        division = judge(name, head[:_HEAD_LINES], separator or ONE_COLUMN, expected)
    separator = division.separator.replace(ONE_COLUMN, "")
    format_name = {"\t": "tsv", "": "text"}.get(separator, "csv")
    receipt = replace(given.receipt(format_name), separator=separator)
    dialect = dialect_for(name, head, division.separator, division.well_formed)
    rows = records(name, chain(head, lines), dialect, first_number)
    return grid_tables(name, rows, receipt, expected, division.width)
