"""A text file as a stream of lines, in constant memory."""

import io
from collections.abc import Callable, Iterator

from textcls.corpus.corpus import File
from textcls.errors import ChoiceNeeded
from textcls.i18n import Message
from textcls.progress import report
from textcls.reading.limits import MEGABYTE
from textcls.reading.sources import decoding
from textcls.reading.sources.files import opened, size_of


def encoding_of(file: File, named: str | None) -> str:
    if named:
        return decoding.named_encoding(named)
    with opened(file) as stream:
        block = first = stream.read(MEGABYTE)
        while block.isascii() and block:  # the first Chinese may come after a million ids
            block = stream.read(MEGABYTE)
        block += stream.read(decoding.TABLE_BYTES)
    if (encoding := decoding.detect(block or first)) is None:
        raise decoding.not_text(file.name)
    return encoding


def lines_of(file: File, encoding: str, named: bool) -> Iterator[str]:
    """Lines with their endings. Only CR and LF end one, unlike in `str.splitlines`."""
    size = size_of(file)
    with opened(file) as stream, io.TextIOWrapper(stream, encoding, decoding.MARK_ERRORS, newline="") as text:
        try:
            while block := text.read(MEGABYTE // 4) + text.readline():
                if size > 4 * MEGABYTE:
                    report(Message("Reading {name}", name=file.name), min(1, stream.tell() / size))
                # Rows that another program has appended are few in a file, but each is misread as a whole.
                parts = block.split("\n") if decoding.UNDECODABLE in block and not named else [block]
                if any(decoding.is_misread(part, named) for part in parts):
                    raise ask_encoding(file, encoding, lambda line: decoding.is_misread(line, False))
                # DOS ended a file with Ctrl-Z.
                yield from io.StringIO(decoding.without_marks(block).removesuffix("\x1a"), newline="")
        except UnicodeError as error:  # UTF-16 was named, and the file has no byte-order mark
            raise ask_encoding(file, encoding, bool) from error


def ask_encoding(file: File, encoding: str, is_wrong: Callable[[str], bool]) -> ChoiceNeeded:
    """The question about the first line that is wrong in this encoding."""
    with opened(file) as stream:
        wrong = (
            found
            for found in enumerate(stream, 1)
            if is_wrong(found[1].decode(encoding, decoding.MARK_ERRORS))
        )
        return decoding.which_encoding(file.name, *next(wrong, (1, b"")), encoding)
