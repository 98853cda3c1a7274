"""Rows of cells, from a sheet or a delimited file, become named columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, dropwhile, islice

from textcls.corpus.corpus import Cell, Receipt, Skipped, cell_text
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.reading import limits
from textcls.reading.detect.columns import filled, profile
from textcls.reading.detect.header import HEAD_ROWS, Expectation, count_subheadings, find_start
from textcls.reading.refusals import NothingToRead
from textcls.reading.table import Row, SourceTable, chunks, table_of, unique_names


def grid_tables(
    name: str, rows: Iterable[Row], receipt: Receipt, expected: Expectation, width: int | None = None
) -> Iterator[SourceTable]:
    """`width` is the number of columns, where the rows' own lengths would mislead."""
    remaining = without_outer_blanks(rows)
    head = list(islice(remaining, HEAD_ROWS))
    if not head:
        raise NothingToRead(name)
    limits.check_shape(name, 0, width or min(len(cells) for _, cells in head[-10:]))
    start, has_header = find_start(head, expected)
    titles = tuple(
        Skipped(f"{name}:{number}", Message("This row is above the table."))
        for number, cells in head[:start]
        if filled(cells)
    )
    header = [cell_text(cell) for cell in head[start][1]] if has_header else []
    end = start + has_header + count_subheadings(header, [cells for _, cells in head[start + 1 : start + 3]])
    titles += tuple(
        Skipped(f"{name}:{n}", Message("This row repeats the header.")) for n, _ in head[start + 1 : end]
    )
    body = head[end:]
    names = _names(name, head[start][0], header, body, width)
    limits.check_shape(name, 0, len(names))
    receipt = replace(receipt, header=has_header, skipped=receipt.skipped + titles)
    data = dropwhile(lambda row: not filled(row[1]), chain(body, remaining))
    for chunk in chunks(data, len(names)):
        yield table_of(name, names, _fitted(name, chunk, len(names), receipt.separator), receipt)
        receipt = replace(receipt, skipped=())


def without_outer_blanks(rows: Iterable[Row]) -> Iterator[Row]:
    """Blank rows between data rows stay, since labelled output keeps every row in its place."""
    started = False
    blanks = 0
    for row in rows:
        number, cells = row
        first = cells[0] if cells else None
        if not (isinstance(first, str) and first.strip()) and not filled(cells):
            blanks += started
            continue
        if blanks:
            yield from ((blank, ()) for blank in range(number - blanks, number))
        started, blanks = True, 0
        yield row


def _names(name: str, line: int, header: list[str], body: Sequence[Row], width: int | None) -> list[str]:
    lengths = Counter(len(cells) for _, cells in body if cells)
    usual, count = lengths.most_common(1)[0] if lengths else (0, 0)
    if header and (count < 0.9 * lengths.total() or count < 3):
        return unique_names(header)
    missing = max(0, (width or usual) - len(header))
    if header and missing == 1:
        first = profile([cells[0] for _, cells in body if cells])
        if first.numbers == 1 and first.distinct == first.filled and header[0].lower() != "id":
            return unique_names(["", *header])  # R writes row numbers, and no name above them
    if header and any(filled(cells[len(header) :]) for _, cells in body) and missing:
        raise InputError(
            "The header in line {line} of {name} has {count} names, and the rows have {width} cells. Add the "
            "missing name, or put quotes around texts that hold the separator.",
            line=line,
            name=name,
            count=len(header),
            width=len(header) + missing,
        )
    return unique_names(header + [""] * missing)


def _fitted(name: str, rows: list[Row], width: int, separator: str | None) -> list[Row]:
    """Every row at the table's width. Separators that nobody quoted go back into the text."""
    if all(len(cells) == width for _, cells in rows):
        return rows
    if separator == "\t" and width > 1:
        rows = _with_lost_tabs(rows, width)
    padding: list[Cell] = ["" if separator else None] * width
    long = {number: cells for number, cells in rows if filled(cells[width:])}
    regular = [[*cells, *padding][:width] for number, cells in rows if number not in long]
    mended = _mended(name, long, regular, width, separator or "") if long else {}
    return [(number, mended.get(number) or [*cells, *padding][:width]) for number, cells in rows]


def _with_lost_tabs(rows: list[Row], width: int) -> list[Row]:
    """Where a row is one cell short, a space may stand before or after what is a label in other rows."""
    firsts, lasts = (Counter(cells[end] for _, cells in rows if len(cells) == width) for end in (0, -1))

    def parted(cells: Sequence[Cell]) -> Sequence[Cell]:
        before, after = cell_text(cells[0]).split(None, 1), cell_text(cells[-1]).rsplit(None, 1)
        if len(after) == 2 and lasts[after[1]] > 1:
            return [*cells[:-1], *after]
        return [*before, *cells[1:]] if len(before) == 2 and firsts[before[0]] > 1 else cells

    return [(number, parted(cells) if len(cells) == width - 1 else cells) for number, cells in rows]


def _mended(
    name: str, long: dict[int, Sequence[Cell]], regular: list[list[Cell]], width: int, separator: str
) -> dict[int, list[Cell]]:
    def merged(cells: Sequence[Cell], place: int) -> list[Cell]:
        end = place + len(cells) - width + 1
        return [*cells[:place], separator.join(map(cell_text, cells[place:end])), *cells[end:]]

    def harm(place: int) -> float:
        """How much is left in the other columns, if the text is at this place."""
        rows = regular[:HEAD_ROWS] or [merged(cells, place) for cells in islice(long.values(), HEAD_ROWS)]
        others = [profile([cells[other] for cells in rows]) for other in range(width) if other != place]
        return sum(column.breadth * column.words * column.distinct for column in others)

    text = min(range(width), key=harm) if width <= 30 else 0
    mended = {number: merged(cells, text) for number, cells in long.items()}
    for place in (place for place in range(width) if place != text):
        cells = [row[place] for row in chain(regular, mended.values())]
        column, counts = profile(cells), Counter(cells)
        for number, row in mended.items():
            value = cell_text(row[place]).strip()
            strange = counts[row[place]] == 1 and column.repeats and value and separator != " "
            if strange or width > 30 or (column.is_prose and not column.is_classes):
                raise _too_many_cells(name, number, len(long[number]), width)
    return mended


def _too_many_cells(name: str, line: int, count: int, width: int) -> InputError:
    return InputError(
        "Line {line} of {name} has {count} cells, and the table has {width} columns. "
        "Put quotes around a text that holds the separator.",
        line=line,
        name=name,
        count=count,
        width=width,
    )
