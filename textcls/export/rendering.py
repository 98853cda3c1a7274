"""A document as a file: one HTML page that needs no network and no script, or Word."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Literal, TypeAlias

from textcls.errors import InputError
from textcls.export.document import Document, Text
from textcls.export.drawing import drawn
from textcls.i18n import language
from textcls.views.plots import Plot
from textcls.views.tables import Table
from textcls.views.wording import shown

ReportFormat: TypeAlias = Literal["html", "docx"]


def report_format(path: Path) -> ReportFormat:
    if path.suffix.lower() in (".doc", ".pdf", ".xlsx", ".csv"):
        raise InputError("The name of the report, {path}, must end in .html or .docx.", path=str(path))
    return "docx" if path.suffix.lower() == ".docx" else "html"


def rendered(document: Document, kind: ReportFormat) -> bytes:
    if kind == "docx":
        from textcls.export.word import as_word

        return as_word(document)
    from jinja2 import Environment

    template = Environment(autoescape=True).from_string(
        files("textcls.export").joinpath("report.html").read_text("utf-8")
    )
    blocks = [
        ("text" if isinstance(b, Text) else "table" if isinstance(b.content, Table) else "figure", b)
        for b in document.numbered()
    ]
    page = template.render(
        language=language.get(), title=document.title, blocks=blocks, shown=shown, svg=_inline
    )
    return page.encode(errors="replace")


def _inline(plot: Plot) -> str:
    """A page needs no namespaces. The comments repeat the users' text, which stands there as outlines."""
    svg = drawn(plot, "svg").decode()
    return re.sub(
        r'<!--.*?-->| xmlns(:\w+)?="[^"]*"|<style.*?</style>', "", svg[svg.index("<svg") :], flags=re.S
    )
