"""Corpora from disk."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TypeAlias, get_args

from textcls.corpus.corpus import Corpus, File, Layout, ReadOptions
from textcls.corpus.reading.read import files_at, read_files
from textcls.errors import ChoiceNeeded, InputError
from textcls.i18n import Message

Location: TypeAlias = str | PathLike[str]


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
) -> Corpus:
    """Read files, ZIPs or folders as one corpus. Whatever is not given is detected."""
    flat = [path for item in paths for path in ([item] if isinstance(item, str | PathLike) else item)]
    if layout not in (None, *get_args(Layout)):
        raise InputError(Message("The layout must be one of: {names}.", names=", ".join(get_args(Layout))))
    columns = tuple(map(str, [text] if isinstance(text, str | int) else text or ()))
    options = ReadOptions(
        columns, None if label is None else str(label), encoding, layout, sheet, separator, header, paragraphs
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
