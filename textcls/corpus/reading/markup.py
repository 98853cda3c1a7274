"""Web pages, and the HTML tables that web systems export under the name `.xls`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from textcls.corpus.corpus import Receipt
from textcls.corpus.reading.grid import grid_tables
from textcls.corpus.reading.header import Expectation
from textcls.corpus.reading.table import Table
from textcls.errors import InputError
from textcls.i18n import Message

_START = re.compile(r"\s*<(!doctype html|\?xml|(html|head|body|meta|table)[\s>])", re.I)
_ROW = re.compile(r"[^\n]*>[\t,][^<>\s][^<>\n]*\n")


def is_markup(start: str) -> bool:
    """Not so a table whose first text is a web page, with a label after it."""
    return bool(_START.match(start)) and not _ROW.match(start)


def is_page(name: str) -> bool:
    return name.lower().endswith((".html", ".htm", ".shtml", ".xhtml"))


def html_tables(name: str, text: str, receipt: Receipt, expected: Expectation) -> Iterator[Table]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(text)
    for line_break in page.css("br"):
        line_break.replace_with("\n")
    rows = [
        [cell.text().strip() for cell in row.iter() if cell.tag in ("td", "th")] for row in page.css("tr")
    ]
    if not rows:
        raise InputError(
            Message("{name} is XML or HTML with no table in it. Save it as xlsx or CSV.", name=name)
        )
    receipt = replace(receipt, formats=("html",))
    return grid_tables(name, enumerate(rows, 1), receipt, expected, max(map(len, rows)))
