"""A corpus inside a project: the files as they came, and the rows as they were read."""

import json
import secrets
from dataclasses import dataclass
from itertools import accumulate
from sqlite3 import Connection
from typing import Any, Literal, TypeAlias
from zlib import crc32

import numpy as np

from textcls.corpus.corpus import Cell, Corpus, File, ReadOptions, Receipt
from textcls.corpus.train_test_split import Deal
from textcls.project.records import DealKey, pack, stored_label, unpack, unpack_column
from textcls.reading.sources.files import bytes_of

Role: TypeAlias = Literal["corpus", "test"]
_PART = 1 << 24  # bytes; SQLite holds at most a gigabyte in one value


@dataclass(frozen=True)
class StoredCorpus:
    files: tuple[File, ...]
    options: ReadOptions
    corpus: Corpus


@dataclass(frozen=True)
class _Column:
    name: str
    blob: str


@dataclass(frozen=True)
class _Outline:
    """A corpus without its rows."""

    name: str
    receipt: Receipt
    columns: tuple[_Column, ...]
    has_sides: bool
    has_parents: bool


def save_upload(database: Connection, role: Role, upload: StoredCorpus) -> None:
    corpus = upload.corpus
    database.execute("INSERT INTO uploads VALUES (?, ?, ?)", (role, secrets.token_hex(8), len(corpus)))
    values: dict[str, object] = {
        "texts": corpus.texts,
        "labels": corpus.labels,
        "sources": corpus.sources,
        "sides": corpus.sides,
        "parents": corpus.parents,
        "options": upload.options,
    }
    columns = []
    for number, (name, cells) in enumerate(corpus.columns.items()):
        blob = "texts" if cells == corpus.texts else f"column {number}"  # the largest column is kept once
        values[blob] = cells
        columns.append(_Column(name, blob))
    values["outline"] = _Outline(
        corpus.name, corpus.receipt, tuple(columns), corpus.sides is not None, corpus.parents is not None
    )
    contents = [bytes_of(file) for file in upload.files]
    values["file names"] = [file.name for file in upload.files]
    values["file sizes"] = [len(content) for content in contents]
    _put(database, role, "files", b"".join(contents))
    for name, value in values.items():
        _put(database, role, name, pack(value))


def move_upload(database: Connection, role: str, to: str) -> None:
    database.execute("UPDATE uploads SET role = ? WHERE role = ?", (to, role))
    database.execute("UPDATE blobs SET role = ? WHERE role = ?", (to, role))


def remove_upload(database: Connection, role: str) -> None:
    database.execute("DELETE FROM uploads WHERE role = ?", (role,))
    database.execute("DELETE FROM blobs WHERE role = ?", (role,))


def documents(database: Connection, role: Role) -> int:
    found = database.execute("SELECT documents FROM uploads WHERE role = ?", (role,)).fetchone()
    if found is None or type(found[0]) is not int:
        raise ValueError("no corpus")
    return found[0]


def load_corpus(database: Connection, role: Role) -> Corpus:
    length = documents(database, role)

    def column(blob: str, cell: object) -> tuple[Any, ...]:
        return unpack_column(cell, _get(database, role, blob), length)

    outline = unpack(_Outline, _get(database, role, "outline"))
    texts = column("texts", str)
    cells = {blob: column(blob, Cell) for blob in {entry.blob for entry in outline.columns} - {"texts"}}
    sides = column("sides", str | None) if outline.has_sides else None
    parents = column("parents", int) if outline.has_parents else None
    if not set(sides or ()) <= {"train", "test", None} or not all(0 <= n < 2**31 for n in parents or ()):
        raise ValueError("an impossible side or parent")
    return Corpus(
        name=outline.name,
        texts=texts,
        labels=tuple(map(stored_label, column("labels", str | list | None))),
        sources=column("sources", str),
        columns={entry.name: cells.get(entry.blob, texts) for entry in outline.columns},
        sides=sides,
        parents=parents,
        receipt=outline.receipt,
    )


def file_names(database: Connection, role: Role) -> tuple[str, ...]:
    return unpack(tuple[str, ...], _get(database, role, "file names"))


def load_files(database: Connection, role: Role) -> tuple[File, ...]:
    names = file_names(database, role)
    sizes = unpack_column(int, _get(database, role, "file sizes"), len(names))
    data = _get(database, role, "files")
    if min(sizes, default=0) < 0 or sum(sizes) != len(data):
        raise ValueError("files of another size")
    ends = accumulate(sizes)
    return tuple(
        File(name, data[end - size : end]) for name, size, end in zip(names, sizes, ends, strict=True)
    )


def load_options(database: Connection, role: Role) -> ReadOptions:
    return unpack(ReadOptions, _get(database, role, "options"))


def save_deal(database: Connection, key: DealKey, deal: Deal) -> None:
    """The first deal for a key stands for good."""
    bits = np.packbits(np.frombuffer(deal, bool)).tobytes()
    database.execute("INSERT OR IGNORE INTO sides VALUES (?, ?)", (json.dumps(key), bits))


def load_deals(database: Connection) -> dict[DealKey, Deal]:
    length, deals = documents(database, "corpus"), {}
    for key, bits in database.execute("SELECT deal, test FROM sides"):
        seed, column = json.loads(key)
        if len(bits) != -(-length // 8):
            raise ValueError("sides of another corpus")
        deals[seed, column] = np.unpackbits(np.frombuffer(bits, np.uint8), count=length).tobytes()
    return deals


def _put(database: Connection, role: Role, name: str, data: bytes) -> None:
    for number, start in enumerate(range(0, len(data), _PART)):
        part = memoryview(data)[start : start + _PART]
        database.execute("INSERT INTO blobs VALUES (?, ?, ?, ?, ?)", (role, name, number, crc32(part), part))


def _get(database: Connection, role: Role, name: str) -> bytes:
    query = "SELECT crc, data FROM blobs WHERE role = ? AND name = ? ORDER BY part"
    parts = database.execute(query, (role, name)).fetchall()
    if any(crc != crc32(part) for crc, part in parts):  # SQLite checks its structure, but not the values
        raise ValueError("changed bytes")
    return b"".join(part for _, part in parts)
