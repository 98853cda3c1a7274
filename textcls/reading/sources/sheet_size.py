"""Measures a workbook before it is loaded, since calamine fills a sheet's whole rectangle in memory."""

import re
import zipfile
from collections.abc import Iterator

from textcls.corpus.corpus import File
from textcls.errors import InputError
from textcls.reading import limits
from textcls.reading.refusals import locked, refusing_damage
from textcls.reading.sources.files import opened, size_of

_HARMLESS_CELLS = 4_000_000
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>(?!</)""")
_XLSX_SHARED = re.compile(rb"""\bt=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
_XLSX_STRING = re.compile(rb"<(?:\w+:)?si[\s>/]")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s>/])([^>]*)>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d+)""")


def check_workbook(file: File) -> None:
    """For xlsx and ods. An xls sheet cannot be larger than 65,536 by 256."""
    with opened(file) as stream, refusing_damage(file.name), zipfile.ZipFile(stream) as archive:
        limits.check_unpacked(file.name, sum(part.file_size for part in archive.infolist()), size_of(file))
        names = archive.namelist()
        if "content.xml" in names:
            if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read(
                "META-INF/manifest.xml"
            ):
                raise locked(file.name)
            _check_ods(file, archive.read("content.xml"))
            return
        strings = b"".join(archive.read(name) for name in names if name.lower().endswith("sharedstrings.xml"))
        lengths = [len(string) for string in _XLSX_STRING.split(strings)[1:]]
        for name in names:
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _check_xlsx(file, _pieces(archive, name), lengths)


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A sheet's XML, cut between rows."""
    rest = b""
    with archive.open(name) as part:
        while block := part.read(8 * limits.MEGABYTE):
            piece, _, rest = (rest + block).rpartition(b"row>")
            yield piece
    yield rest


def _check_xlsx(file: File, pieces: Iterator[bytes], string_lengths: list[int]) -> None:
    rows = columns = cells = text = 0
    for piece in pieces:
        if places := _XLSX_CELL.findall(piece):
            letters, numbers = zip(*places, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
            cells += len(places)
        text += sum(string_lengths[int(index)] for index in _XLSX_SHARED.findall(piece))
        limits.check_unpacked(file.name, text, size_of(file))
    _check_rectangle(file.name, rows, columns, cells)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters.upper()[::-1]))


def _check_ods(file: File, xml: bytes) -> None:
    row = column = rows = columns = cells = text = 0
    row_repeat = 1
    for tag in _ODS_TAG.finditer(xml):
        repeat = int(repeated[1]) if (repeated := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] == b"table":
            _check_rectangle(file.name, rows, columns, cells)
            row = rows = columns = cells = 0
        elif tag[1] == b"table-row":
            row, column, row_repeat = row + repeat, 0, repeat
        else:
            column += repeat
            if b"value-type" in tag[2]:
                rows, columns, cells = row, max(columns, column), cells + 1
                text += (xml.find(b"table-cell", tag.end()) - tag.end()) * repeat * row_repeat
    _check_rectangle(file.name, rows, columns, cells)
    limits.check_unpacked(file.name, text, size_of(file))


def _check_rectangle(name: str, rows: int, columns: int, cells: int) -> None:
    if rows * columns > max(_HARMLESS_CELLS, 50 * cells):
        raise InputError(
            "A sheet of {name} reaches row {rows:,} and column {columns:,}, and is nearly empty. "
            "Delete the stray cells far from the table.",
            name=name,
            rows=rows,
            columns=columns,
        )
    limits.check_shape(name, rows, columns)
