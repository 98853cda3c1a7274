"""One file, of whichever format, as tables."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from textcls.corpus.corpus import ReadOptions, Receipt
from textcls.corpus.reading import limits
from textcls.corpus.reading.conventions import key
from textcls.corpus.reading.delimited import delimited_tables, find_division
from textcls.corpus.reading.fasttext import fasttext_tables, is_fasttext
from textcls.corpus.reading.files import size_of
from textcls.corpus.reading.header import Expectation
from textcls.corpus.reading.json_tables import is_json, is_json_lines, json_lines_tables, json_tables
from textcls.corpus.reading.kinds import Entry
from textcls.corpus.reading.lines import encoding_of, lines_of
from textcls.corpus.reading.markup import html_tables, is_markup
from textcls.corpus.reading.parquet import parquet_tables
from textcls.corpus.reading.refusals import NothingToRead
from textcls.corpus.reading.spreadsheets import sheet_tables
from textcls.corpus.reading.table import Table

_HEAD_LINES = 50


def tables_in(entry: Entry, options: ReadOptions, like: Receipt | None, streaming: bool) -> Iterator[Table]:
    """At least one chunk of rows. When `streaming`, all chunks have the same columns."""
    names = [*options.text, options.label, *((*like.text, like.label) if like and like.header else ())]
    expected = Expectation(
        options.header, frozenset(key(name) for name in names if name and not name.isdigit())
    )
    if entry.kind == "parquet":
        tables = parquet_tables(entry.file, streaming)
    elif entry.kind == "text":
        tables = _text_tables(entry, options, expected, streaming)
    else:
        tables = sheet_tables(entry, options.sheet, expected)
    first = next(tables, None)
    if first is None or not first.columns:
        raise NothingToRead(entry.name)
    return chain([first], tables)


def text_head(entry: Entry, options: ReadOptions, count: int) -> list[str]:
    encoding = encoding_of(entry.file, options.encoding)
    return list(islice(lines_of(entry.file, encoding, bool(options.encoding)), count))


def has_columns(name: str, head: list[str]) -> bool:
    """Whether these first lines of a text file are a table's."""
    if is_json("".join(head)) or is_fasttext(head):
        return True
    return (
        sum(bool(line.strip()) for line in head) > 1 and find_division(name, head, Expectation()).evidence > 0
    )


def _text_tables(
    entry: Entry, options: ReadOptions, expected: Expectation, streaming: bool
) -> Iterator[Table]:
    encoding = encoding_of(entry.file, options.encoding)
    read_lines = partial(lines_of, entry.file, encoding, bool(options.encoding))
    receipt = Receipt(encodings=(encoding,))
    lines = read_lines()
    head = list(islice(lines, _HEAD_LINES))
    start, lines = "".join(head), chain(head, lines)
    if options.separator is None:
        if is_json_lines(head):
            return json_lines_tables(entry.name, read_lines, receipt, streaming)
        if is_json(start) or is_markup(start):
            limits.check_unpacked(entry.name, size_of(entry.file))
            read_whole = json_tables if is_json(start) else html_tables
            return read_whole(entry.name, "".join(lines), receipt, expected)
        if is_fasttext(head):
            return fasttext_tables(entry.name, lines, receipt)
    return delimited_tables(entry.name, lines, receipt, options.separator, expected)
