"""Lines to cells. A quote that does not close a cell properly is text, and swallows no rows."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from textcls.errors import InputError
from textcls.reading import limits

ONE_COLUMN = "\0"  # a separator that decoded text never holds
_FORMULA_GUARD = re.compile(r"'+[=+\-@\t\r]")
_SPARE_LINES = 1_000_000

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.MAX_TEXT_CHARACTERS))


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True
    padded: bool = False  # spaces follow each separator


def dialect_for(name: str, head: Sequence[str], separator: str, well_formed: bool = False) -> Dialect:
    """Whether quotes are syntax in this file, or belong to its texts."""
    divided = [line for line in head if separator in line]
    padded = bool(divided) and all(f"{separator} " in line for line in divided)
    padded = padded and not any(re.search(rf'{re.escape(separator)}[^ "]', line) for line in divided)
    dialect = Dialect(separator, len(separator) == 1, padded or separator == " ")
    if separator == "," or not dialect.quoted or (well_formed and separator != "\t"):
        return dialect
    # A program that quotes cells leaves no quote bare.
    quoted = bare = 0
    for number, cells in records(name, head, dialect):
        line = head[number - 1]
        if '"' in line:
            is_bare = cells == _split(line, dialect)
            bare += is_bare
            quoted += not is_bare
    return Dialect(separator, quoted >= bare, dialect.padded)


def records(
    name: str, lines: Iterable[str], dialect: Dialect, first_number: int = 1
) -> Iterator[tuple[int, list[str]]]:
    """Each record with the number of its first line."""
    source = iter(lines)
    again: deque[str] = deque()  # lines that an unclosed quote had taken
    number, read_again = first_number, 0
    while (line := again.popleft() if again else next(source, None)) is not None:
        taken, cells = [line], None
        if dialect.quoted and '"' in line:
            cells = _quoted_record(taken, again, source, dialect)
        if cells is None:
            if len(taken) > 1:
                again.extendleft(reversed(taken[1:]))
                read_again += len(taken)
                if read_again > 10 * number + _SPARE_LINES:
                    raise _unclosed_quotes(name, number)
            taken, cells = [line], _split(line, dialect)
        if "'" in line or len(taken) > 1:
            cells = [cell[1:] if _FORMULA_GUARD.match(cell) else cell for cell in cells]
        yield number, cells
        number += len(taken)


def _split(line: str, dialect: Dialect) -> list[str]:
    if dialect.separator == " ":
        return line.split()
    cells = line.rstrip("\r\n").split(dialect.separator)
    return [cell.lstrip(" ") for cell in cells] if dialect.padded else cells


def _quoted_record(
    taken: list[str], again: deque[str], source: Iterator[str], dialect: Dialect
) -> list[str] | None:
    """The record that starts with the line in `taken`, which gains the further lines that are read."""

    def feed() -> Iterator[str]:
        yield taken[0]
        while (line := again.popleft() if again else next(source, None)) is not None:
            taken.append(line)
            yield line

    try:
        reader = csv.reader(feed(), delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True)
        cells = next(reader)
    except csv.Error:
        return None
    # Two stray quotes can pair up. Then every line between them is a whole row.
    tabs = {line.count("\t") for line in taken}
    swallowed = dialect.separator == "\t" and len(taken) > 1 and tabs == {len(cells) - 1} != {0}
    return None if swallowed else cells


def _unclosed_quotes(name: str, line: int) -> InputError:
    return InputError(
        "Quotes in {name} open and never close, as on line {line}. Save it again as CSV or xlsx.",
        name=name,
        line=line,
    )
