"""Files in, a corpus out. `docs/formats.md` describes the formats and how they are told apart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from statistics import median

from textcls.corpus.corpus import Cell, Corpus, File, Layout, ReadOptions, Receipt, Skipped
from textcls.corpus.reading import limits
from textcls.corpus.reading.archives import unpack
from textcls.corpus.reading.assembly import corpus_of
from textcls.corpus.reading.cells import breadth, filled
from textcls.corpus.reading.documents import document_table
from textcls.corpus.reading.files import files_at, size_of
from textcls.corpus.reading.formats import tables_in
from textcls.corpus.reading.kinds import Entry
from textcls.corpus.reading.layouts import find_layout, without_companions
from textcls.corpus.reading.lines import encoding_of, lines_of
from textcls.corpus.reading.refusals import NothingToRead
from textcls.corpus.reading.stacking import streamed_tables, whole_table
from textcls.corpus.reading.table import Table, gathered, recut
from textcls.errors import InputError
from textcls.i18n import Message

__all__ = ["files_at", "read_batches", "read_files", "read_lines", "read_table"]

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
    corpus = corpus_of(name, _noting(found, table), options.paragraphs, keep_all=False)
    if not len(corpus):
        raise NothingToRead(name)
    return corpus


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
        yield corpus_of(name, table, options.paragraphs, keep_all=True)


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
            Message(
                "{name} has long lines, so it is no list. Give a file with one entry on each line.",
                name=file.name,
            )
        )
    return found


def _name_of(files: Sequence[File]) -> str:
    names = list(dict.fromkeys(file.name.partition("/")[0] for file in files))
    return ", ".join(names[:3]) + (", …" if len(names) > 3 else "")


def _survey(files: Sequence[File], options: ReadOptions, like: Receipt | None) -> tuple[list[Entry], Receipt]:
    """The files to read, and a receipt of their layout, their archives and what was passed over."""
    if not files:
        raise InputError(Message("No file was given. Choose a file, a ZIP or a folder."))
    contents = unpack(files)
    entries, companions = without_companions(contents.entries)
    if not entries:
        raise _nothing_readable(_name_of(files), contents.skipped)
    layout: Layout = options.layout or find_layout(_name_of(files), entries, options, like)
    formats = tuple(dict.fromkeys(contents.formats))
    return entries, Receipt(layout, formats, skipped=(*contents.skipped, *companions))


def _nothing_readable(name: str, skipped: Sequence[Skipped]) -> InputError:
    """A reason that names a file, such as a PDF, says more than that nothing was found."""
    return next((InputError(file.reason) for file in skipped if file.reason.values), NothingToRead(name))


def _noting(found: Receipt, table: Table) -> Table:
    formats, skipped = found.formats + table.receipt.formats, found.skipped + table.receipt.skipped
    return replace(table, receipt=replace(table.receipt, formats=formats, skipped=skipped))


def _only_entry(file: File) -> Entry:
    contents = unpack([file])
    entries, _ = without_companions(contents.entries)
    if not entries:
        raise _nothing_readable(file.name, contents.skipped)
    if len(entries) > 1:
        raise InputError(Message("{name} holds several files. Use just one of them.", name=file.name))
    limits.check_unpacked(file.name, size_of(entries[0].file))
    return entries[0]
