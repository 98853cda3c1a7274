"""One file, of whichever format, as tables."""

from collections.abc import Iterator
from itertools import chain, islice

from textcls.corpus.corpus import ReadOptions, Receipt
from textcls.corpus.reading import limits
from textcls.corpus.reading.conventions import key
from textcls.corpus.reading.delimited import delimited_tables, find_division
from textcls.corpus.reading.fasttext import fasttext_tables, is_fasttext
from textcls.corpus.reading.files import size_of
from textcls.corpus.reading.header import Expectation
from textcls.corpus.reading.json_tables import (
    is_json,
    is_json_lines,
    json_lines_tables,
    json_tables,
    without_comments,
)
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
    receipt = Receipt(encodings=(encoding,))

    def read_lines() -> Iterator[str]:
        return _unfenced(lines_of(entry.file, encoding, bool(options.encoding)))

    lines = read_lines()
    head = list(islice(lines, _HEAD_LINES))
    lines = chain(head, lines)
    if options.separator is None:
        uncommented = list(without_comments(head))
        if is_json_lines(uncommented):
            return json_lines_tables(entry.name, lambda: without_comments(read_lines()), receipt, streaming)
        if is_json("".join(uncommented)):
            return json_tables(entry.name, _whole(entry, without_comments(lines)), receipt, expected)
        if is_markup("".join(head)):
            return html_tables(entry.name, _whole(entry, lines), receipt, expected)
        if is_fasttext(head) and not find_division(entry.name, head, expected).has_header:
            return fasttext_tables(entry.name, lines, receipt)
    return delimited_tables(entry.name, lines, receipt, options.separator, expected)


def _unfenced(lines: Iterator[str]) -> Iterator[str]:
    """Data that was copied from a chat or a wiki comes between lines of three backticks."""
    first = next(lines, "")
    if not first.startswith("```"):
        return chain([first] if first else [], lines)
    return ("\n" if line.startswith("```") else line for line in chain([first], lines))


def _whole(entry: Entry, lines: Iterator[str]) -> str:
    limits.check_unpacked(entry.name, size_of(entry.file))
    return "".join(lines)
