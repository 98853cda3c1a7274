"""Files in, a corpus out. `docs/formats.md` describes the formats and how they are told apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from os import PathLike
from statistics import median
from typing import TypeAlias, get_args

from textcls.corpus.corpus import Cell, Corpus, File, Layout, ReadOptions, Receipt, Skipped
from textcls.corpus.labels import names_in
from textcls.errors import ChoiceNeeded, InputError
from textcls.reading import limits
from textcls.reading.assembly import corpus_of
from textcls.reading.contents import unpack
from textcls.reading.detect.columns import breadth, filled, spread
from textcls.reading.detect.layout import find_layout, without_companions
from textcls.reading.documents import document_table
from textcls.reading.formats.registry import glance, tables_in
from textcls.reading.refusals import NothingToRead
from textcls.reading.sources import decoding
from textcls.reading.sources.files import SourceFile, files_at, size_of
from textcls.reading.sources.lines import ask_encoding, encoding_of, lines_of
from textcls.reading.stacking import streamed_tables, whole_table
from textcls.reading.table import SourceTable, gathered, recut
from textcls.text.garbling import looks_garbled

Location: TypeAlias = str | PathLike[str]

DETECT_ALL = ReadOptions()
_WIDEST_ENTRY = 40  # for the median line


def read_files(
    files: Sequence[File], options: ReadOptions = DETECT_ALL, like: Receipt | None = None
) -> Corpus:
    """The corpus in these files. `like` is the training corpus's receipt, whose column names we prefer."""
    name = _name_of(files)
    entries, found = _survey(files, options, like)
    limits.check_unpacked(name, sum(size_of(entry.file) for entry in entries))
    if found.layout == "table":
        table = whole_table(name, entries, options, like)
    else:
        table = document_table(name, entries, found.layout, options, keep_all=False)
    corpus = corpus_of(name, _noting(found, table), _as_in(like, options), keep_all=False)
    if not len(corpus):
        raise NothingToRead(name)
    return _legible(corpus, entries, options)


def read_batches(
    files: Sequence[File], options: ReadOptions = DETECT_ALL, like: Receipt | None = None, size: int = 20_000
) -> Iterator[Corpus]:
    """Texts to label, `size` rows at a time. Every row keeps its place, and a row without a text has ""."""
    name = _name_of(files)
    entries, found = _survey(files, options, like)
    if found.layout == "table":
        tables = streamed_tables(name, entries, options, like)
    else:
        limits.check_unpacked(name, sum(size_of(entry.file) for entry in entries))
        tables = iter([document_table(name, entries, found.layout, options, keep_all=True)])
    first = next(tables)
    if not len(first):
        raise NothingToRead(name)
    for table in recut(chain([_noting(found, first)], tables), size):
        yield _legible(
            corpus_of(name, table, _as_in(like or Receipt(label=""), options), keep_all=True),
            entries,
            options,
        )


def read_table(file: File, options: ReadOptions = DETECT_ALL) -> Mapping[str, tuple[Cell, ...]]:
    """The plain columns of one table, without blank rows and columns."""
    table = gathered(file.name, tables_in(_only_entry(file), options, None, streaming=False))
    rows = [row for row in zip(*table.columns.values(), strict=True) if filled(row)]
    columns = {name: tuple(row[place] for row in rows) for place, name in enumerate(table.columns)}
    return {name: cells for name, cells in columns.items() if filled(cells) or not rows}


def read_lines(file: File) -> tuple[str, ...]:
    """The entries of a stop list, a dictionary or a list of class names. In a sheet, a row is a line."""
    entry = _only_entry(file)
    if entry.kind == "text":
        lines = lines_of(entry.file, encoding_of(entry.file, None), named=False)
    else:
        columns = read_table(entry.file, ReadOptions(header=False)).values()
        lines = (" ".join(filled(row)) for row in zip(*columns, strict=True))
    found = tuple(islice(filter(None, map(str.strip, lines)), limits.MAX_ROWS + 1))
    limits.check_shape(file.name, len(found), 1)
    if len(found) > 1 and median(map(breadth, found)) > _WIDEST_ENTRY:
        raise InputError(
            "{name} has long lines, so it is no list. Give a file with one entry on each line.",
            name=file.name,
        )
    return found


def _as_in(like: Receipt | None, options: ReadOptions) -> ReadOptions:
    """A second file has one label per text, or several, as the training corpus has."""
    if like and options.multilabel is None and (like.label is not None or like.ticks):
        return replace(options, multilabel=like.multilabel)
    return options


def _legible(corpus: Corpus, entries: Sequence[SourceFile], options: ReadOptions) -> Corpus:
    """A few Chinese labels among English texts are too little for any detector, so the user decides."""
    guessed = [name for name in corpus.receipt.encodings if name in (*decoding.CHINESE, "cp1252")]
    if options.encoding or not guessed:
        return corpus
    labels = [
        name for label in dict.fromkeys(corpus.labels) for name in names_in(label) if not name.isascii()
    ]
    texts = [text[:200] for text in spread(corpus.texts, 100) if not text.isascii()]
    garbled = [text for text in texts if looks_garbled(text)]
    if looks_garbled("".join(labels), share=0.7, at_least=2) and corpus.receipt.layout == "table":
        example, row = labels[0], next(r for r, one in enumerate(corpus.labels) if labels[0] in names_in(one))
    elif 2 * len(garbled) > len(texts):
        example, row = (
            garbled[0].split()[0],
            next(r for r, text in enumerate(corpus.texts) if text.startswith(garbled[0])),
        )
    else:
        return corpus
    file = next(
        (entry.file for entry in entries if corpus.sources[row].startswith(entry.name)), entries[0].file
    )
    raise ask_encoding(file, guessed[0], lambda line: example in line)


def _name_of(files: Sequence[File]) -> str:
    names = list(dict.fromkeys(file.name.partition("/")[0] for file in files))
    return ", ".join(names[:3]) + (", …" if len(names) > 3 else "")


def _survey(
    files: Sequence[File], options: ReadOptions, like: Receipt | None
) -> tuple[list[SourceFile], Receipt]:
    """The files to read, and a receipt of their layout, their archives and what was passed over."""
    if not files:
        raise InputError("No file was given. Choose a file, a ZIP or a folder.")
    contents = unpack(files)
    entries, companions = without_companions(contents.entries)
    if not entries:
        raise _nothing_readable(_name_of(files), contents.skipped)
    layout: Layout = options.layout or find_layout(
        _name_of(files), entries, partial(glance, options=options), like
    )
    formats = tuple(dict.fromkeys(contents.formats))
    return entries, Receipt(layout, formats, skipped=(*contents.skipped, *companions))


def _nothing_readable(name: str, skipped: Sequence[Skipped]) -> InputError:
    """A reason that names a file, such as a PDF, says more than that nothing was found."""
    return next((InputError(file.reason) for file in skipped if file.reason.values), NothingToRead(name))


def _noting(found: Receipt, table: SourceTable) -> SourceTable:
    formats, skipped = found.formats + table.receipt.formats, found.skipped + table.receipt.skipped
    return replace(table, receipt=replace(table.receipt, formats=formats, skipped=skipped))


def _only_entry(file: File) -> SourceFile:
    contents = unpack([file])
    entries, _ = without_companions(contents.entries)
    if not entries:
        raise _nothing_readable(file.name, contents.skipped)
    if len(entries) > 1:
        raise InputError("{name} holds several files. Use just one of them.", name=file.name)
    limits.check_unpacked(file.name, size_of(entries[0].file))
    return entries[0]


def read_corpus(
    *paths: Location | Iterable[Location],
    text: str | int | Sequence[str | int] | None = None,
    label: str | int | None = None,
    encoding: str | None = None,
    layout: Layout | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    paragraphs: bool = False,
    multilabel: bool | None = None,
) -> Corpus:
    """Read files, ZIPs or folders as one corpus. Whatever is not given is detected."""
    flat = [path for item in paths for path in ([item] if isinstance(item, str | PathLike) else item)]
    if layout not in (None, *get_args(Layout)):
        raise InputError("The layout must be one of: {names}.", names=", ".join(get_args(Layout)))
    columns = tuple(map(str, [text] if isinstance(text, str | int) else text or ()))
    options = ReadOptions(
        columns,
        None if label is None else str(label),
        encoding,
        layout,
        sheet,
        separator,
        header,
        paragraphs,
        multilabel,
    )
    return read_files(files_at(flat), options)


def read_test(files: Sequence[File], options: ReadOptions, corpus: Corpus) -> Corpus:
    """A test corpus is read with its corpus's options where they fit it."""
    try:
        return read_files(files, options, corpus.receipt)
    except ChoiceNeeded:
        return read_files(
            files, ReadOptions(encoding=options.encoding, paragraphs=options.paragraphs), corpus.receipt
        )
