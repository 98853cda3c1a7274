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
        raise InputError(
            Message(
                "{name} is larger than the upload limit of {limit} MB. Use a part of it.",
                name=name,
                limit=MAX_UPLOAD_MB,
            )
        )


def check_unpacked(name: str, size: int, packed: int | None = None) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            Message(
                "{name} holds more than the limit of {limit} MB of data. Use a part of it.",
                name=name,
                limit=MAX_UNPACKED_BYTES // MEGABYTE,
            )
        )
    if packed is not None and size > max(EXPANSION_FREE_BYTES, packed * MAX_EXPANSION):
        raise InputError(
            Message(
                "{name} unpacks to more than the limit of {limit} times its size. Check what it holds.",
                name=name,
                limit=MAX_EXPANSION,
            )
        )


def check_files(name: str, count: int) -> None:
    if count > MAX_FILES:
        raise InputError(
            Message(
                "{name} holds more than the limit of {limit:,} files. Use a part of it.",
                name=name,
                limit=MAX_FILES,
            )
        )


def check_nesting(name: str, depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(
            Message(
                "{name} is past the limit of {limit} archives inside one another. Unpack the outer ones.",
                name=name,
                limit=MAX_NESTING,
            )
        )


def check_shape(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            Message(
                "{name} has more than the limit of {limit:,} rows. Use a part of it.",
                name=name,
                limit=MAX_ROWS,
            )
        )
    if columns > MAX_COLUMNS:
        raise InputError(
            Message(
                "{name} has more than the limit of {limit:,} columns. Remove those that you do not need.",
                name=name,
                limit=MAX_COLUMNS,
            )
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            Message(
                "{name} has more than the limit of {limit:,} cells. Remove columns that you do not need.",
                name=name,
                limit=MAX_CELLS,
            )
        )


def check_text(where: str, length: int) -> None:
    if length > MAX_TEXT_CHARACTERS:
        raise InputError(
            Message(
                "The text at {where} is longer than the limit of {limit:,} characters. Divide or remove it.",
                where=where,
                limit=MAX_TEXT_CHARACTERS,
            )
        )
