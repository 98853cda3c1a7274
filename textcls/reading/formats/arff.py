"""Weka's ARFF: `@attribute` lines that name the columns, then `@data` and a row on each line."""

import re
from collections.abc import Iterator

from textcls.errors import InputError
from textcls.reading.detect.grid import grid_tables
from textcls.reading.detect.header import Expectation
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.table import Row, SourceTable

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)", re.I)
_VALUE = re.compile(rf"(?:^|,)\s*({_QUOTED}|[^,]*)\s*")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def _recognises(given: Input) -> bool:
    return next((line for _, line in _statements(given)), "").lower().startswith("@relation")


def _tables(given: Input) -> Iterator[SourceTable]:
    return grid_tables(given.name, _rows(given), given.receipt("arff"), Expectation(header=True))


def _rows(given: Input) -> Iterator[Row]:
    statements, names = _statements(given), []
    for number, line in statements:
        if attribute := _ATTRIBUTE.match(line):
            names.append(_value(attribute[1]).strip("@"))  # Weka calls a folder's class `@@class@@`
        elif line.lower() == "@data":
            yield number, names
            break
    for number, line in statements:
        if line.startswith("{"):
            raise InputError(
                "{name} is a sparse ARFF file, which holds counts. Use the one with the texts.",
                name=given.name,
            )
        # A weight may follow.
        yield (number, [_value(cell.strip()) for cell in _VALUE.findall(line)][: len(names)])


def _statements(given: Input) -> Iterator[tuple[int, str]]:
    stripped = enumerate(map(str.strip, given.lines()), 1)
    return ((number, line) for number, line in stripped if line and not line.startswith("%"))


def _value(written: str) -> str:
    if written.startswith(("'", '"')):
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), written[1:-1])
    return "" if written == "?" else written


FORMAT = Format(_recognises, _tables)
