"""Bytes to text. chardet names the encoding; this file only chooses what it is shown."""

import codecs
import re
import unicodedata
from collections.abc import Sequence

from textcls.errors import ChoiceNeeded, InputError
from textcls.i18n import Message

CHOICES = ("utf-8", "gb18030", "big5hkscs", "utf-16", "cp1252")
CHINESE = ("gb18030", "big5hkscs")
TABLE_SAMPLE = 16_384
DOCUMENT_SAMPLE = 192  # chardet's time grows with its input, and an archive has thousands of documents

# No decoder yields a lone surrogate, so this tells our failures from a U+FFFD that the file already had.
_UNDECODABLE = "\udfff"
MARK_ERRORS = "textcls.mark"
codecs.register_error(MARK_ERRORS, lambda error: (_UNDECODABLE, getattr(error, "end", 0)))

_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")
_HIGH_PAIRS = re.compile(rb"([\1-\x7f]*+(?=[\xa1-\xdf])(?:[\1-\x7f]++|(?:[\xa1-\xfe]{2})++)++)[\xa1-\xfe]?")
_PADDING = re.compile(rb"\0(\0+|\Z)")
_CONTROLS = bytes([*range(1, 9), *range(14, 32)])
_ASCII = bytes(range(128))


def sample_of(data: bytes, size: int) -> bytes:
    """The telling part of a file: from about where ASCII ends, without what chardet takes for binary."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data[: size + 1]
    first = _HIGH_BYTE.search(data)
    start = max(0, first.start() - size // 16) // 2 * 2 if first else 0  # even, for UTF-16
    sample = _PADDING.sub(b"", data[start : start + 4 * size])[: size + 1]
    # With NULs left, this is UTF-16 or no text at all, and every byte counts.
    return sample if b"\0" in sample else sample.translate(None, _CONTROLS)


def code_pages_for(sample: bytes) -> tuple[str, ...]:
    """Windows-1252 decodes nearly anything, so it is not offered where it would win on damaged Chinese."""
    in_runs = sum(map(len, _HIGH_RUN.findall(sample)))
    return CHINESE if 4 * in_runs > len(sample.translate(None, _ASCII)) else ("cp1252", *CHINESE)


def high_pairs(sample: bytes) -> bytes | None:
    """The sample less a cut character, if it is all ASCII and pairs of high bytes, as everyday GB text is."""
    return match[1] if (match := _HIGH_PAIRS.fullmatch(sample)) else None


def detect(sample: bytes, size: int, code_pages: Sequence[str]) -> str | None:
    """Unicode or one of the code pages, the likeliest first. None if the sample is no text."""
    import chardet

    wide = ("utf-16", "utf-16-le", "utf-16-be", "utf-32") if b"\0" in sample or sample[:1] >= b"\xfe" else ()
    offered = ("utf-8",) if sample.isascii() else (*code_pages, "utf-8")
    return chardet.detect(
        sample,
        max_bytes=size,
        include_encodings=(*offered, *wide),
        no_match_encoding=offered[0],
        compat_names=False,
    )["encoding"]


def named_encoding(name: str) -> str:
    try:
        b"text".decode(name, MARK_ERRORS)
        codec = codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        message = Message("There is no encoding named {encoding}. Choose another.", encoding=name)
        raise ChoiceNeeded(message, "encoding", CHOICES) from error
    return "gb18030" if codec in ("gbk", "gb2312") else codec  # files called GBK often hold more


def checked(text: str, name: str, encoding: str, named: bool) -> str:
    """Text decoded with `MARK_ERRORS`, without its padding. Much damage means a wrong encoding."""
    if failures := text.count(_UNDECODABLE):
        if failures > max(2, len(text) * (0.2 if named else 0.015)):
            raise wrong_encoding(name, encoding)
        text = text.replace(_UNDECODABLE, "\ufffd")
    return text.replace("\0", "").replace("\ufeff", "")


def wrong_encoding(name: str, encoding: str) -> ChoiceNeeded:
    message = Message(
        "Much of {name} cannot be read as {encoding}. Choose its encoding, or save it as UTF-8.",
        name=name,
        encoding=encoding,
    )
    return ChoiceNeeded(message, "encoding", CHOICES)


def not_text(name: str) -> InputError:
    return InputError(
        "{name} is neither text nor a table. Use CSV, Excel, JSON, text files or a ZIP.", name=name
    )


def decode_names(names: Sequence[bytes]) -> list[str]:
    """File names that share an encoding. One name alone is too short to tell it."""
    parts = dict.fromkeys(part for name in names for part in name.split(b"/") if not part.isascii())
    sample = b"\n".join(parts)
    encoding = (detect(sample, TABLE_SAMPLE, CHINESE) if parts else None) or "utf-8"
    return [unicodedata.normalize("NFC", name.decode(encoding, "replace")) for name in names]
