"""A document for Word: tables of three lines, as journals have them, and figures at print resolution."""

import re
from io import BytesIO
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Inches, Pt, RGBColor

from textcls.export.document import Document, Text
from textcls.export.drawing import WIDTH, drawn
from textcls.reading.detect.columns import breadth
from textcls.views.tables import Table
from textcls.views.wording import shown

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PADDING, _LETTER = 13, 0.62  # of a cell in points, and a wide font's letter as a share of its size
_SIZES = {"Normal": 10.5, "Title": 18, "Heading 1": 13, "Caption": 9.5}


def as_word(document: Document) -> bytes:
    file, word = BytesIO(), _blank()
    word.core_properties.title = _legal(document.title)[:200]
    word.add_paragraph(_legal(document.title), "Title")
    for block in document.numbered():
        if isinstance(block, Text):
            run = word.add_paragraph(style="Heading 1" if block.kind == "heading" else None).add_run(
                _legal(block.text)
            )
            run.bold = block.kind == "lead" or None
            run.font.size = Pt(9) if block.kind in ("note", "code") else None
            run.font.name = "Consolas" if block.kind == "code" else None
        elif isinstance(block.content, Table):
            _caption(word, block.caption).paragraph_format.keep_with_next = True
            _table(word, block.content)
        else:
            picture = word.add_paragraph()
            picture.paragraph_format.keep_with_next = True
            shape = picture.add_run().add_picture(BytesIO(drawn(block.content, "png")), Inches(WIDTH))
            shape._inline.docPr.set("descr", _legal(block.caption))
            _caption(word, block.caption)
    word.save(file)
    return file.getvalue()


def _blank() -> Any:
    word: Any = docx.Document()
    word.core_properties.author = word.core_properties.comments = ""
    page = word.sections[0]
    page.page_width, page.page_height, page.left_margin, page.right_margin = Cm(21), Cm(29.7), Cm(3), Cm(3)
    page.top_margin = page.bottom_margin = Cm(2.2)
    for name, size in _SIZES.items():
        style = word.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # a theme's font would win over a named one
        for script, font in {
            "ascii": "Times New Roman",
            "hAnsi": "Times New Roman",
            "eastAsia": "SimSun",
        }.items():
            fonts.set(qn(f"w:{script}"), font)
    spacing = word.styles["Normal"].paragraph_format
    spacing.space_after, spacing.line_spacing = Pt(6), 1.1
    return word


def _caption(word: Any, text: str) -> Any:
    paragraph = word.add_paragraph(_legal(text), "Caption")
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    paragraph.paragraph_format.space_before, paragraph.paragraph_format.space_after = Pt(8), Pt(4)
    return paragraph


def _table(word: Any, content: Table) -> None:
    lines = [list(content.header), *([shown(cell) for cell in row] for row in content.rows)]
    size, widths = _fitted(lines)
    table = word.add_table(0, len(widths))
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Inches(WIDTH * width / sum(widths))
    rules = {0: {"top": 12, "bottom": 6}, len(lines) - 1: {"bottom": 12}}
    for number, line in enumerate(lines):
        row = table.add_row()
        row._tr.get_or_add_trPr().extend(
            [OxmlElement("w:cantSplit"), *[OxmlElement("w:tblHeader")] * (not number)]
        )
        for cell, text, is_numeric in zip(row.cells, line, content.numeric, strict=True):
            [paragraph] = cell.paragraphs
            paragraph.add_run(_legal(text)).font.size = Pt(size)
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_numeric else None
            looks = paragraph.paragraph_format
            looks.space_before = looks.space_after = Pt(1)
            looks.keep_with_next = number < min(len(lines) - 1, 25)
            _rule(cell, rules.get(number, {}))
    word.add_paragraph().paragraph_format.space_after = Pt(0)


def _fitted(lines: list[list[str]]) -> tuple[float, list[float]]:
    """The largest type at which no cell wraps, and the columns' widths in points. A heading may wrap."""
    letters = [
        min(
            max(
                *(breadth(word) + 1 for word in heading.split()[:9] or [""]),
                breadth(heading) // 2,
                *map(breadth, cells),
            ),
            45,
        )
        for heading, *cells in zip(*lines, strict=True)
    ]
    size = min(max((72 * WIDTH - _PADDING * len(letters)) / (_LETTER * sum(letters) + 1) * 2 // 1 / 2, 6), 9)
    return size, [_PADDING + _LETTER * size * count for count in letters]


def _rule(cell: Any, edges: dict[str, int]) -> None:
    """In eighths of a point."""
    if edges:
        borders = OxmlElement("w:tcBorders")
        borders.extend(
            OxmlElement(f"w:{edge}", {qn("w:val"): "single", qn("w:sz"): str(size)})
            for edge, size in edges.items()
        )
        cell._tc.get_or_add_tcPr().append(borders)


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
