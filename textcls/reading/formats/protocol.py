"""What a format must do: say whether it recognises a file, and yield its tables."""

import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from textcls.corpus.corpus import File, ReadOptions, Receipt
from textcls.reading import limits
from textcls.reading.detect.header import Expectation
from textcls.reading.refusals import refusing_damage
from textcls.reading.sources.files import bytes_of, opened, size_of
from textcls.reading.sources.lines import encoding_of, lines_of
from textcls.reading.table import SourceTable

_HEAD_LINES = 50


@dataclass(frozen=True)
class Input:
    """One file, and what the user says of it. Each view of it is made when a format first asks."""

    file: File
    options: ReadOptions = ReadOptions()
    expected: Expectation = Expectation()
    streaming: bool = False  # all chunks must then have the same columns

    @property
    def name(self) -> str:
        return self.file.name

    @cached_property
    def start(self) -> bytes:
        return bytes_of(self.file, 512)

    @cached_property
    def zip_names(self) -> frozenset[str] | None:
        """None for a file that is no ZIP."""
        if not self.start.startswith((b"PK\3\4", b"PK\5\6", b"PK\7\x08")):
            return None
        with opened(self.file) as stream, refusing_damage(self.name), zipfile.ZipFile(stream) as archive:
            return frozenset(archive.namelist())

    @cached_property
    def encoding(self) -> str:
        return encoding_of(self.file, self.options.encoding)

    @cached_property
    def head(self) -> list[str]:
        return list(islice(self.lines(), _HEAD_LINES))

    def lines(self) -> Iterator[str]:
        """Data that was copied from a chat or a wiki comes between lines of three backticks, which go."""
        lines = lines_of(self.file, self.encoding, bool(self.options.encoding))
        first = list(islice(lines, 1))
        if not "".join(first).startswith("```"):
            return chain(first, lines)
        return ("\n" if line.startswith("```") else line for line in chain(first, lines))

    def all_lines(self) -> list[str]:
        limits.check_unpacked(self.name, size_of(self.file))
        return list(self.lines())

    def receipt(self, format_name: str) -> Receipt:
        """Of a text file."""
        return Receipt(formats=(format_name,), encodings=(self.encoding,))


@dataclass(frozen=True)
class Format:
    recognises: Callable[[Input], bool]
    tables: Callable[[Input], Iterator[SourceTable]]  # in chunks of rows
    binary: bool = False  # recognised by its bytes, and never decoded
    may_be_document: bool = False  # among several files, one of this format need not be a table
