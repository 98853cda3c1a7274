"""Bytes to text. One call of chardet names the encoding."""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from textcls.errors import ChoiceNeeded, InputError
from textcls.i18n import Message
from textcls.parallel import map_chunks

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CHINESE = ("gb18030", "big5hkscs")
DETECTED = (*UNICODE, *CHINESE, "cp932", "cp1252")  # Korean or Cyrillic would win on some short Chinese texts
CHOICES = ("utf-8", "gb18030", "cp950", "big5hkscs", "cp932", "cp949", "cp1252", "cp1251", "utf-16")
TABLE_BYTES = 4_096
DOCUMENT_BYTES = 200  # chardet's time grows with its input, and an archive has thousands of documents

# No decoder yields a lone surrogate, so this tells our failures from a U+FFFD that the file already had.
UNDECODABLE = "\udfff"
MARK_ERRORS = "textcls.mark"
codecs.register_error(MARK_ERRORS, lambda error: (UNDECODABLE, getattr(error, "end", 0)))

_NOT_ASCII = re.compile(rb"[\x80-\xff][^\n]*\n?")
_PADDING = re.compile(rb"\0(\0+|\Z)")
_CONTROLS = bytes([*range(1, 9), *range(14, 32)])  # chardet takes text with these for binary


def detect(data: bytes, among: Sequence[str] = DETECTED) -> str | None:
    """None if the bytes are no text."""
    return _detect(_telling_bytes(data, TABLE_BYTES), TABLE_BYTES, among)


def detect_each(files: Iterable[bytes], most: int, stage: Message) -> list[str | None]:
    shown = [_telling_bytes(data, most) for data in files]
    return list(chain.from_iterable(map_chunks(partial(_detect_chunk, most), shown, stage, cost=4)))


def _detect_chunk(most: int, chunk: Sequence[bytes]) -> list[str | None]:
    return [_detect(shown, most, DETECTED) for shown in chunk]


def _detect(shown: bytes, most: int, among: Sequence[str]) -> str | None:
    import chardet

    return chardet.detect(
        shown, max_bytes=most, include_encodings=among, no_match_encoding=CHINESE[0], compat_names=False
    )["encoding"]


def _telling_bytes(data: bytes, most: int) -> bytes:
    """ASCII lines say nothing, and UTF-16 has none. A spare byte tells chardet that there is more."""
    boms = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
    is_wide = b"\0" in _PADDING.sub(b"", data[:most]) or data.startswith(boms)
    return (data if is_wide else _lines_not_ascii(data, most))[: most + 1]


def _lines_not_ascii(data: bytes, most: int) -> bytes:
    """Each from shortly before its first such byte, and a little over `most` bytes in all."""
    shown, end = b"", 0
    while len(shown) <= most and (line := _NOT_ASCII.search(data, end)):
        start, end = max(end, line.start() - 40), line.end()
        shown += data[start : min(end, start + 4 * most)].translate(None, b"\0" + _CONTROLS)
    return shown


def agreed(encodings: Sequence[str | None]) -> dict[str | None, str | None]:
    """A stray code page in an archive comes from a short or damaged file, and yields to the commonest."""
    pages = Counter(name for name in encodings if name and name not in UNICODE)
    strays = (name for name, count in pages.items() if name == "cp1252" or count < 0.03 * pages.total())
    return {name: pages.most_common(1)[0][0] for name in strays}


def decode_names(names: Sequence[bytes], contents: Sequence[bytes] = ()) -> list[str]:
    """Names that share an encoding. 医药 in GBK is UTF-8 for ҽҩ, so `contents` speak for such names."""
    shown = b"\n".join(dict.fromkeys(part for name in names for part in name.split(b"/")))
    if not shown.isascii() and max(shown.decode(errors="replace")) <= "\u07ff":
        shown = b"\n".join([shown, *contents[:3]]).replace(b"\0", b"")
    encoding = detect(shown, ("utf-8", *CHINESE)) or "utf-8"
    return [unicodedata.normalize("NFC", name.decode(encoding, "replace")) for name in names]


def named_encoding(name: str) -> str:
    try:
        b"text".decode(name, MARK_ERRORS)
        codec = codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        message = Message("There is no encoding named {encoding}. Choose another.", encoding=name)
        raise ChoiceNeeded(message, "encoding", CHOICES) from error
    return "gb18030" if codec in ("gbk", "gb2312") else codec  # files called GBK often hold more


def is_misread(text: str, named: bool) -> bool:
    """A character or two that do not decode were cut off or damaged. More mean a wrong encoding."""
    return text.count(UNDECODABLE) > max(2, len(text) * (0.2 if named else 0.015))


def without_marks(text: str) -> str:
    return text.replace(UNDECODABLE, "\ufffd").replace("\0", "").replace("\ufeff", "")


def which_encoding(name: str, line: int, raw: bytes, encoding: str) -> ChoiceNeeded:
    """Each choice comes with the telling part of this line as it would then read."""
    start = max(found.start() - 10, 0) if (found := _NOT_ASCII.search(raw)) else 0
    previews = tuple(raw[start : start + 60].decode(choice, "replace").strip() for choice in CHOICES)
    message = Message(
        "In {name}, line {line} cannot be read as {encoding}. Choose its encoding, or save it as UTF-8.",
        name=name,
        line=line,
        encoding=encoding,
    )
    return ChoiceNeeded(message, "encoding", CHOICES, previews)


def not_text(name: str) -> InputError:
    return InputError(
        "{name} is neither text nor a table. Use CSV, Excel, JSON, text files or a ZIP.", name=name
    )
