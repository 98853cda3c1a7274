"""JSON and JSON Lines."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from textcls.corpus.corpus import Cell, Receipt, Skipped
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.reading import limits
from textcls.reading.detect import conventions
from textcls.reading.detect.grid import grid_tables, without_outer_blanks
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.table import Row, SourceTable, chunks, table_of, unique_names

_START = re.compile(  # also as Python prints it, which deserves a refusal and not a reading as CSV
    r"""\s*(\{\s*(["'][^\n]*["']\s*:|\}\s*$)|\[\s*(\{\s*["'}]|\[\s*["\d\[-]|"[^\n]*"\s*[,\]]|\]\s*$))"""
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_DECODER = json.JSONDecoder(strict=False)  # crawlers leave tabs in strings
_SPACE = re.compile(r"[\s,]*")
_BROKEN = object()
_ROLES = conventions.TEXT | conventions.LABEL


def _is_json(given: Input) -> bool:
    return bool(_START.match("".join(_without_comments(given.head))))


def _without_comments(lines: Iterable[str]) -> Iterator[str]:
    """No line of JSON starts like a comment, so blanking those is safe."""
    return ("\n" if line.startswith(("//", "#")) else line for line in lines)


def _is_json_lines(given: Input) -> bool:
    """Whether records stand on lines of their own, even if a few are broken."""
    lines = [line for line in _without_comments(given.head) if line.strip()]
    whole = sum(isinstance(_parsed(line), dict) for line in lines)
    return (
        len(lines) > 1
        and lines[0].lstrip().startswith("{")
        and len(lines[0].strip()) > 1
        and (2 * whole >= len(lines))
    )


def _lines_tables(given: Input) -> Iterator[SourceTable]:
    """When streaming, a first pass finds the keys that only late records have."""

    def records() -> Iterator[tuple[int, Any]]:
        lines = without_outer_blanks(
            (number, (line,)) for number, line in enumerate(_without_comments(given.lines()), 1)
        )
        return ((number, _parsed(str(cells[0])) if cells else {}) for number, cells in lines)

    keys = _keys(given.name, (record for _, record in records())) if given.streaming else []
    return _record_tables(given.name, records(), keys, given.receipt("jsonl"))


def items_in(given: Input) -> list[Any]:
    values = _values(given.name, "".join(_without_comments(given.all_lines())))
    if len(values) == 1:
        return _items(values[0])
    # A file that was appended to has many values, and each may be a list of records.
    return [item for value in values for item in (value if _all_are(dict, value) or value == [] else [value])]


def item_tables(given: Input, found: Sequence[Any], format_name: str) -> Iterator[SourceTable]:
    name, receipt, items = given.name, given.receipt(format_name), list(map(_flattened, found))
    if any(isinstance(item, dict) for item in items):
        return _record_tables(name, enumerate(items, 1), _keys(name, items), receipt)
    rows = [[plain_cell(cell) for cell in (item if isinstance(item, list) else [item])] for item in items]
    return grid_tables(name, enumerate(rows, 1), receipt, given.expected, max(map(len, rows), default=0))


def plain_cell(value: Any) -> Cell:
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, str):
        # Half an emoji, left by a program that cut a string, could never be saved again.
        return _SURROGATE.sub("\ufffd", value).replace("\0", "")
    cell: Cell = None if isinstance(value, float) and not math.isfinite(value) else value
    return cell


def _parsed(line: str) -> Any:
    try:
        return _flattened(_DECODER.decode(line.rstrip().removesuffix(",")))
    except (ValueError, RecursionError):
        return _BROKEN


def _flattened(record: Any) -> Any:
    """An inner object that names a text or a label gives columns like `data.text`."""
    if not isinstance(record, dict) or dict not in map(type, record.values()):
        return record
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict) and not _ROLES.isdisjoint(value):
            flat.update({f"{key}.{inner}": cell for inner, cell in value.items()})
        else:
            flat[key] = value
    return flat


def _values(name: str, text: str) -> list[Any]:
    """The one value of a JSON file, or the many of a file that was appended to."""
    values, position = [], 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            value, position = _DECODER.raw_decode(text, space.end())
            values.append(value)
    except (ValueError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else text.count("\n", 0, position) + 1
        raise InputError(
            "{name} is not valid JSON at line {line}. Export it again.", name=name, line=line
        ) from error
    return values


def _items(value: Any) -> list[Any]:
    """The rows of a JSON value, in the shapes that pandas, web services and people give it."""
    if isinstance(value, list):
        return value
    if isinstance(value.get("columns"), list) and _all_are(list, value.get("data")):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    parts = list(value.values())
    tables = {key: part for key, part in value.items() if _all_are(dict, part)}
    if len(tables) > 1 and all(map(conventions.split_named, tables)):
        return [{**record, "split": half} for half, part in tables.items() for record in part]
    names_a_text = any(conventions.hints_at(key, conventions.TEXT_HINTS) for key in value)
    if tables and not any(
        conventions.key(k) in conventions.TEXT and isinstance(value[k], str) for k in value
    ):
        return list(max(tables.values(), key=len))
    if _all_are(list, parts):
        if names_a_text and len(set(map(len, parts))) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        return [{"text": text, "label": label} for label, texts in value.items() for text in texts]
    if _all_are(dict, parts) and len(parts) > 1:
        if names_a_text or all(key.isdigit() for key in parts[0]):
            return [{key: part.get(row) for key, part in value.items()} for row in parts[0]]
        return [{"id": key, **record} for key, record in value.items()]
    inner = [
        part for part in parts if isinstance(part, dict) and any(_all_are(dict, v) for v in part.values())
    ]
    return _items(inner[0]) if inner else [value]


def _all_are(kind: type, items: Any) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(item, kind) for item in items)


def _keys(name: str, records: Iterable[Any]) -> list[str]:
    keys: dict[str, Any] = {}
    for record in records:
        if isinstance(record, dict) and not record.keys() <= keys.keys():
            keys.update(dict.fromkeys(record))
            limits.check_shape(name, 0, len(keys))
    return list(keys)


def _record_tables(
    name: str, records: Iterable[tuple[int, Any]], keys: list[str], receipt: Receipt
) -> Iterator[SourceTable]:
    for chunk in chunks(records, len(keys)):
        keys = _keys(name, [dict.fromkeys(keys), *(record for _, record in chunk)])
        rows: list[Row] = []
        skipped = []
        for number, record in chunk:
            if not isinstance(record, dict):
                skipped.append(Skipped(f"{name}:{number}", Message("This is not a valid JSON record.")))
                record = {}
            rows.append((number, [plain_cell(record.get(key)) for key in keys]))
        names = unique_names(str(plain_cell(key)) for key in keys)
        yield table_of(name, names, rows, replace(receipt, skipped=tuple(skipped)))


LINES = Format(_is_json_lines, _lines_tables)
WHOLE = Format(_is_json, lambda given: item_tables(given, items_in(given), "json"))
