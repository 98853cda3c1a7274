"""A text file as a stream of lines, in constant memory."""

import io
from collections.abc import Iterator
from itertools import chain

from textcls.corpus.corpus import File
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
        block += stream.read(decoding.TABLE_SAMPLE)
    sample = decoding.sample_of(block or first, decoding.TABLE_SAMPLE)
    encoding = decoding.detect(sample, decoding.TABLE_SAMPLE, decoding.code_pages_for(sample))
    if encoding is None:
        raise decoding.not_text(file.name)
    return encoding


def lines_of(file: File, encoding: str, named: bool) -> Iterator[str]:
    """Lines with their endings. Only CR and LF end one, unlike in `str.splitlines`."""
    return chain.from_iterable(io.StringIO(block, newline="") for block in blocks_of(file, encoding, named))


def blocks_of(file: File, encoding: str, named: bool) -> Iterator[str]:
    """The text in pieces that end with a line."""
    size = size_of(file)
    with opened(file) as stream, io.TextIOWrapper(stream, encoding, decoding.MARK_ERRORS, newline="") as text:
        try:
            while block := text.read(MEGABYTE // 4) + text.readline():
                if size > 4 * MEGABYTE:
                    report(Message("Reading {name}", name=file.name), min(1, stream.tell() / size))
                yield decoding.checked(block, file.name, encoding, named).removesuffix("\x1a")  # DOS's end
        except UnicodeError as error:  # UTF-16 was named, and the file has no byte-order mark
            raise decoding.wrong_encoding(file.name, encoding) from error
