"""The formats by name. The first that recognises a file reads it, and any other text is delimited."""

from collections.abc import Iterator
from itertools import chain, islice

from textcls.corpus.corpus import File, ReadOptions, Receipt
from textcls.errors import InputError
from textcls.reading.detect.conventions import key
from textcls.reading.detect.header import Expectation
from textcls.reading.detect.separator import find_division
from textcls.reading.formats import arff, delimited, fasttext, html, json, label_studio, parquet, spreadsheets
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.refusals import NothingToRead
from textcls.reading.sources.files import SourceFile
from textcls.reading.table import SourceTable

FORMATS: dict[str, Format] = {
    "xlsx": spreadsheets.XLSX,
    "ods": spreadsheets.ODS,
    "xls": spreadsheets.XLS,
    "parquet": parquet.FORMAT,
    "jsonl": json.LINES,
    "label-studio": label_studio.FORMAT,
    "json": json.WHOLE,
    "arff": arff.FORMAT,
    "html": html.FORMAT,
    "fasttext": fasttext.FORMAT,
}


def tables_in(
    entry: SourceFile, options: ReadOptions, like: Receipt | None, streaming: bool
) -> Iterator[SourceTable]:
    """At least one chunk of rows."""
    names = [*options.text, options.label, *((*like.text, like.label) if like and like.header else ())]
    expected = Expectation(
        options.header, frozenset(key(name) for name in names if name and not name.isdigit())
    )
    given = Input(entry.file, options, expected, streaming)
    found = FORMATS.get(entry.kind) or (_text_format(given) if options.separator is None else None)
    tables = found.tables(given) if found else delimited.tables(given)
    first = next(tables, None)
    if first is None or not first.columns:
        raise NothingToRead(entry.name)
    return chain([first], tables)


def glance(file: File, options: ReadOptions) -> tuple[bool, int]:
    """Whether a text file starts like a table, and how many of its first lines are filled."""
    given = Input(file, options)
    try:
        head, found = list(islice(given.lines(), 100)), _text_format(given)
    except InputError:  # reading it will say why
        return False, 0
    lines = sum(bool(line.strip()) for line in head)
    if found and not found.may_be_document:
        return True, lines
    return lines > 1 and find_division(file.name, head, Expectation()).evidence > 0, lines


def _text_format(given: Input) -> Format | None:
    return next((found for found in FORMATS.values() if not found.binary and found.recognises(given)), None)
