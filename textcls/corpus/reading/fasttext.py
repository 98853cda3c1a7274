"""fastText's lines: `__label__sport the text`, with the labels first or last."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from textcls.corpus.corpus import Receipt
from textcls.corpus.reading.grid import without_outer_blanks
from textcls.corpus.reading.table import Table, chunks, table_of

_LABEL = re.compile(r"(?:^|(?<=[\s,]))__label__([^\s,]+)(?: ?,)?[ \t]*")


def is_fasttext(head: Sequence[str]) -> bool:
    lines = [line for line in head if line.strip()]
    return bool(lines) and 2 * sum(bool(_LABEL.search(line)) for line in lines) >= len(lines)


def fasttext_tables(name: str, lines: Iterator[str], receipt: Receipt) -> Iterator[Table]:
    rows = without_outer_blanks((number, _cells(line)) for number, line in enumerate(lines, 1))
    for chunk in chunks(((number, cells or ("", "")) for number, cells in rows), 2):
        yield table_of(name, ("text", "label"), chunk, replace(receipt, formats=("fasttext",)))


def _cells(line: str) -> tuple[str, str]:
    return _LABEL.sub("", line).strip(), ", ".join(_LABEL.findall(line))
