"""How much is read at once. Every limit is well above real use, and keeps a mistake from filling memory."""

from textcls.errors import InputError
from textcls.i18n import Message

MEGABYTE = 2**20
MAX_UPLOAD_MB = 500
MAX_UPLOAD_BYTES = MAX_UPLOAD_MB * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_EXPANSION = 200  # text packs about 3 to 1
EXPANSION_FREE_BYTES = 200 * MEGABYTE  # up to here, any expansion is harmless
MAX_FILES = 200_000
MAX_NESTING = 3  # archives within archives
MAX_ROWS = 3_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 30_000_000
MAX_TEXT_CHARACTERS = 5_000_000


def check_upload(name: str, size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise _too_much(name, Message("{count:,} MB in one upload", count=MAX_UPLOAD_MB))


def check_unpacked(name: str, size: int, packed: int | None = None) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise _too_much(name, Message("{count:,} MB of data", count=MAX_UNPACKED_BYTES // MEGABYTE))
    if packed is not None and size > max(EXPANSION_FREE_BYTES, packed * MAX_EXPANSION):
        raise _too_much(name, Message("{count:,} times its size when unpacked", count=MAX_EXPANSION))


def check_files(name: str, count: int) -> None:
    if count > MAX_FILES:
        raise _too_much(name, Message("{count:,} files", count=MAX_FILES))


def check_nesting(name: str, depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(
            "{name} is past the limit of {limit} archives inside one another. Unpack the outer ones.",
            name=name,
            limit=MAX_NESTING,
        )


def check_shape(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise _too_much(name, Message("{count:,} rows", count=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise _too_much(name, Message("{count:,} columns", count=MAX_COLUMNS))
    if rows * columns > MAX_CELLS:
        raise _too_much(name, Message("{count:,} cells", count=MAX_CELLS))


def check_text(where: str, length: int) -> None:
    if length > MAX_TEXT_CHARACTERS:
        raise _too_much(where, Message("{count:,} characters in one text", count=MAX_TEXT_CHARACTERS))


def _too_much(name: str, limit: Message) -> InputError:
    return InputError("{name} is past the limit of {limit}. Use a part of it.", name=name, limit=limit)
