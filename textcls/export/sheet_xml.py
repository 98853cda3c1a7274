"""Edits of a worksheet's XML that leave the rest of it as it is.

A library that loads and saves a workbook takes ten times as long, and loses its charts. Rows count from 1,
and columns from 0.
"""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from textcls.corpus.corpus import Cell, cell_text, typed_digits

Cells: TypeAlias = dict[int, Mapping[int, Cell]]  # by row and column
_WIDTH = 18
_ROW = re.compile(r'<row\b([^>]*?\br="(\d+)"[^>]*?)(/?)>')
_PLACE, _STYLE = re.compile(r'\br="(\w+)"'), re.compile(r' s="\d+"')
_FORMULA, _SHARED = r"<f\b[^>]*?(?:/>|>[^<]*</f>)", re.compile(r' si="(\d+)"')
_LONG_NUMBER = re.compile(r"<v>(\d(?:\.\d+)?[eE]\+?(?:1[5-9]|20)|\d{16,21})</v></c>")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def is_usual(xml: str) -> bool:
    """As Excel, WPS and LibreOffice write it: without prefixes, and with every place spelled out."""
    rows = xml.count("<row ") + xml.count("<row>")
    return 0 < rows == len(_ROW.findall(xml)) and xml.count("<c ") + xml.count("<c>") == xml.count('<c r="')


def as_values(xml: str, columns: Sequence[int]) -> str:
    """Without the formulas of these columns, nor the copies of them that other columns hold by number."""
    own = re.compile(rf'(<c r="(?:{"|".join(map(xl_col_to_name, columns))})\d+"[^>]*>)\s*({_FORMULA})')
    shared = {
        found[1]
        for _, formula in own.findall(xml)
        if (found := _SHARED.search(formula)) and " ref=" in formula
    }

    def unless_shared(formula: re.Match[str]) -> str:
        return "" if (found := _SHARED.search(formula[0])) and found[1] in shared else formula[0]

    xml = own.sub(r"\1", xml)
    return re.sub(_FORMULA, unless_shared, xml) if shared else xml


def ids_as_text(xml: str) -> str:
    """A number too long for Excel is an id, and becomes the digits that Excel shows."""
    *pieces, rest = _LONG_NUMBER.split(xml)
    for at in range(0, len(pieces), 2):
        before, _, tag = pieces[at].rpartition("<c ")
        number, place = pieces[at + 1], _PLACE.search(tag)
        if place and not re.search(r' t="(?!n")|<f', tag):
            pieces[at : at + 2] = before, _cell(place[1], _style(tag), str(typed_digits(float(number))))
        else:
            pieces[at + 1] = f"<v>{number}</v></c>"
    return "".join([*pieces, rest])


def moved_down(xml: str) -> str:
    """By one row."""

    def moved(tag: re.Match[str]) -> str:
        return tag[1] + re.sub(r"\d+", lambda row: str(min(int(row[0]) + 1, 2**20)), tag[2])

    return re.sub(r'(<(?:row|c)\b[^<>]*? r="|<\w+ [^<>]*?\b(?:sq)?ref=")([^"]*)', moved, xml)


def unmerged(xml: str, columns: Sequence[int]) -> str:
    """Without the merges that begin in these columns."""
    names = "|".join(map(xl_col_to_name, columns))
    xml = re.sub(rf'<mergeCell ref="(?:{names})\d[^>]*>(?:</mergeCell>)?', "", xml)
    return re.sub(
        r"<mergeCells\b[^>]*>\s*</mergeCells>", "", re.sub(r'(<mergeCells) count="\d+"', r"\1", xml)
    )


def widened(xml: str, columns: Sequence[int]) -> str:
    """Unless the sheet has widths of its own for them."""
    if any(int(last) > columns[0] for last in re.findall(r'<col [^>]*\bmax="(\d+)"', xml)):
        return xml
    own = f'<col min="{columns[0] + 1}" max="{columns[-1] + 1}" width="{_WIDTH}" customWidth="1"/></cols>'
    return (
        xml.replace("</cols>", own, 1)
        if "</cols>" in xml
        else xml.replace("<sheetData", f"<cols>{own}<sheetData", 1)
    )


def with_cells(xml: str, cells: Cells, header: int, model: int) -> str:
    """A replaced cell keeps its style. New cells in the `header` row take that of its column `model`."""
    start, _, rest = xml.rpartition("</sheetData>")
    head, *parts = _ROW.split(start)
    rows = {
        int(number): (re.sub(r' spans="[^"]*"', "", attributes), body.rpartition("</row>")[0])
        for attributes, number, _, body in zip(*(parts[at::4] for at in range(4)), strict=True)
    }
    for number, own in cells.items():
        attributes, body = rows.get(number, (f' r="{number}"', ""))
        heading = (
            re.search(f'<c r="{xl_col_to_name(model)}{number}"[^>]*', body) if number == header else None
        )
        rows[number] = attributes, _filled(body, number, own, _style(heading[0]) if heading else "")
    written = (f"<row{attributes}>{body}</row>" for _, (attributes, body) in sorted(rows.items()))
    return "".join([re.sub(r"<dimension\b[^>]*/>", "", head), *written, "</sheetData>", rest])


def _filled(body: str, row: int, own: Mapping[int, Cell], style: str) -> str:
    """Cells must stand in order, so those from the first new one on are taken off the end and put back."""
    end, tail, first = len(body), dict[int, str](), min(own)
    while (start := body.rfind('<c r="', 0, end)) >= 0:
        if (column := xl_cell_to_rowcol(body[start + 6 : body.index('"', start + 6)])[1]) < first:
            break
        tail[column], end = body[start:end], start
    for column, value in own.items():
        tail[column] = _cell(f"{xl_col_to_name(column)}{row}", _style(tail.get(column, "")) or style, value)
    return body[:end] + "".join(cell for _, cell in sorted(tail.items()))


def _style(cell: str) -> str:
    return found[0] if (found := _STYLE.search(cell.partition(">")[0])) else ""


def _cell(place: str, style: str, value: Cell) -> str:
    """Text is a string, and never a formula."""
    start = f'<c r="{place}"{style}'
    if value is None:
        return f"{start}/>"
    if isinstance(value, bool):
        return f'{start} t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float):
        return f"{start}><v>{value!r}</v></c>"
    text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(cell_text(value)))
    return f'{start} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
