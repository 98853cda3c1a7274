"""fastText's lines: `__label__sport the text`, with the labels first or last."""

import json
import re
from collections.abc import Iterator

from textcls.reading.detect.grid import without_outer_blanks
from textcls.reading.detect.separator import find_division
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.table import SourceTable, chunks, table_of

_LABEL = re.compile(r"(?:^|(?<=[\s,]))__label__([^\s,]+)(?: ?,)?[ \t]*")


def _recognises(given: Input) -> bool:
    lines = [line for line in given.head if line.strip()]
    labelled = bool(lines) and 2 * sum(bool(_LABEL.search(line)) for line in lines) >= len(lines)
    return labelled and not find_division(given.name, given.head, given.expected).has_header


def _tables(given: Input) -> Iterator[SourceTable]:
    rows = without_outer_blanks((number, _cells(line)) for number, line in enumerate(given.lines(), 1))
    for chunk in chunks(((number, cells or ("", "")) for number, cells in rows), 2):
        yield table_of(given.name, ("text", "label"), chunk, given.receipt("fasttext"))


def _cells(line: str) -> tuple[str, str]:
    labels = _LABEL.findall(line)
    return _LABEL.sub("", line).strip(), json.dumps(labels, ensure_ascii=False) if labels[1:] else "".join(
        labels
    )


FORMAT = Format(_recognises, _tables)
