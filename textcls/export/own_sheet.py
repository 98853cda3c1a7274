"""The user's own workbook, handed back with more columns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from posixpath import join, normpath
from typing import Any, BinaryIO
from xml.etree.ElementTree import fromstring
from zipfile import ZIP_DEFLATED, ZipFile

from textcls.corpus.corpus import Cell, Corpus, File, cell_text
from textcls.export import sheet_xml
from textcls.reading.sources.files import opened
from textcls.reading.table import unique_names

_MOST_BYTES = 300 * 2**20  # unpacked; a sheet is held in memory
_LINKS = "xl/_rels/workbook.xml.rels"
_REFERENCE = re.compile(rb"<(?:\w+:)?(?:f|definedName|table|worksheetSource)[ >]")
_CHAIN = re.compile(rb"<[^<>]*calcChain[^<>]*>")  # the list of formulas, and each mention of it


@dataclass(frozen=True)
class OwnSheet:
    file: File
    part: str
    xml: str


def open_sheet(files: Sequence[File], corpus: Corpus) -> OwnSheet | None:
    """The sheet that the corpus was read from, if that is one of a usual xlsx, with a row for each text."""
    if len(files) != 1 or corpus.receipt.formats != ("xlsx",) or corpus.parents:
        return None
    with opened(files[0]) as stream, ZipFile(stream) as book:
        if _LINKS not in book.namelist() or sum(part.file_size for part in book.infolist()) > _MOST_BYTES:
            return None
        sheets = fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        named = next((sheet.attrib for sheet in sheets if sheet.get("name") == corpus.receipt.sheet), {})
        links = {link.get("Id"): link.get("Target", "") for link in fromstring(book.read(_LINKS))}
        target = next((links.get(value, "") for key, value in named.items() if key.endswith("}id")), "")
        part = normpath(join("/xl", target))[1:]
        xml = book.read(part).decode(errors="surrogateescape") if part in book.namelist() else ""
    return OwnSheet(files[0], part, xml) if sheet_xml.is_usual(xml) else None


def extend_sheet(
    file: BinaryIO,
    sheet: OwnSheet,
    first: Corpus,
    names: Sequence[str],
    rows: Iterable[tuple[str, Sequence[Cell]]],
) -> None:
    """`rows` has each row's source and its cells under `names`. A name that is there keeps its column."""
    from python_calamine import CalamineWorkbook

    with opened(sheet.file) as stream:
        values = CalamineWorkbook.from_filelike(stream).get_sheet_by_name(
            first.receipt.sheet or "", load_merged_cells=True
        )
    merges = values.merged_cell_ranges or []
    shift = int(not first.receipt.header and not _has_references(sheet))  # to make room for a header
    header, titles = _header(values, first)
    taken = {title: column for column, title in titles.items()}
    last = max([(values.end or (0, 0))[1], *(end[1] for _, end in merges)])
    added = {name: column for column, name in enumerate((n for n in names if n not in taken), last + 1)}
    columns = [(taken | added)[name] for name in names]
    headings = (titles if shift else {}) | {at: name for name, at in added.items()}
    cells: sheet_xml.Cells = {header: headings} if first.receipt.header or shift else {}
    for source, own in rows:
        cells[_row_of(source) + shift] = dict(zip(columns, own, strict=True))
    texts = [taken[name] for name in first.receipt.text if name in taken]
    xml = sheet_xml.ids_as_text(sheet_xml.as_values(sheet.xml, [*texts, *columns]))
    xml = sheet_xml.unmerged(sheet_xml.moved_down(xml) if shift else xml, columns)
    xml = sheet_xml.with_cells(
        xml, cells, header if first.receipt.header or shift else 0, taken.get(first.receipt.text[0], last)
    )
    _pack(file, sheet, sheet_xml.widened(xml, list(added.values())))


def _has_references(sheet: OwnSheet) -> bool:
    """Whether a formula, chart, table or name may point at rows, which then must not move."""
    with opened(sheet.file) as stream, ZipFile(stream) as book:
        parts = (name for name in book.namelist() if name.startswith("xl/") and name.endswith(".xml"))
        return any(_REFERENCE.search(book.read(name)) for name in parts)


def _row_of(source: str) -> int:
    return int(source.rpartition(":")[2])


def _header(values: Any, first: Corpus) -> tuple[int, dict[int, str]]:
    """Its row, and its titles by column. A sheet without one gets the columns' numbers on top."""
    if not first.receipt.header:
        return 1, dict(enumerate(first.columns, values.start[1]))
    above = values.to_python(skip_empty_area=False, nrows=_row_of(first.sources[0]) - 1)
    titles = [[cell_text(cell).strip() for cell in row] for row in above]
    start = values.start[1]
    nearest = max(reversed(range(len(titles))), key=lambda at: sum(t in first.columns for t in titles[at]))
    return nearest + 1, dict(zip(count(start), unique_names(titles[nearest][start:])))


def _pack(file: BinaryIO, sheet: OwnSheet, xml: str) -> None:
    with (
        opened(sheet.file) as stream,
        ZipFile(stream) as old,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as new,
    ):
        for name in dict.fromkeys(old.namelist()):
            if name == sheet.part:
                new.writestr(name, xml.encode(errors="surrogateescape"))
            elif name in (_LINKS, "[Content_Types].xml"):
                new.writestr(name, _CHAIN.sub(b"", old.read(name)))
            elif name != "xl/calcChain.xml":
                new.writestr(name, old.read(name))
