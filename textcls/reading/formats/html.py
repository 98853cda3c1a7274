"""The HTML tables that web systems export under the name `.xls`."""

import re
from collections.abc import Iterator

from textcls.errors import InputError
from textcls.reading.detect.grid import grid_tables
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.table import SourceTable

_START = re.compile(r"\s*<(!doctype html|\?xml|(html|head|body|meta|table)[\s>])", re.I)
_ROW = re.compile(r"[^\n]*>[\t,][^<>\s][^<>\n]*\n")


def _recognises(given: Input) -> bool:
    """Not so a table whose first text is a web page, with a label after it."""
    start = "".join(given.head)
    return bool(_START.match(start)) and not _ROW.match(start)


def _tables(given: Input) -> Iterator[SourceTable]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser("".join(given.all_lines()))
    for line_break in page.css("br"):
        line_break.replace_with("\n")
    rows = [
        [cell.text().strip() for cell in row.iter() if cell.tag in ("td", "th")] for row in page.css("tr")
    ]
    if not rows:
        raise InputError(
            "{name} is XML or HTML with no table in it. Save it as xlsx or CSV.", name=given.name
        )
    return grid_tables(
        given.name, enumerate(rows, 1), given.receipt("html"), given.expected, max(map(len, rows))
    )


FORMAT = Format(_recognises, _tables, may_be_document=True)
