from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from PIL import Image
from python_calamine import CalamineWorkbook

import textcls
from textcls.export.latex import as_latex
from textcls.export.rendering import rendered
from textcls.export.report import results_report
from textcls.export.results_book import write_results
from textcls.views.tables import Table

NAMES = ["=1+1", "<b>$x^$</b>", "_坏\x0b&"]


@pytest.fixture(scope="module")
def results(corpus_of):
    corpus = corpus_of(["=cmd()", "好吃", "难吃"] * 2, NAMES * 2, **{"=店[1]": ["@a"] * 3 + ["<i>"] * 3})
    return textcls.estimate_shares(corpus, by="=店[1]")


def test_word_has_editable_tables_and_figures_for_print(results):
    content = rendered(results_report(results), "docx")
    word = docx.Document(BytesIO(content))
    assert set(NAMES[:2]) < {cell.text for cell in word.tables[0].rows[0].cells}
    assert [p.text[:8] for p in word.paragraphs if p.style.name == "Caption"] == ["Figure 1", "Table 1."]
    picture = Image.open(BytesIO(ZipFile(BytesIO(content)).read("word/media/image1.png")))
    assert picture.width / word.inline_shapes[0].width.inches >= 299


def test_html_shows_users_text_as_text(results):
    page = rendered(results_report(results), "html").decode()
    assert "&lt;b&gt;$x^$" in page
    assert "<b>" not in page
    assert "<i>" not in page


def test_the_workbook_has_native_charts_every_row_and_no_formula(results):
    write_results(file := BytesIO(), results, [results.breakdown])
    parts = ZipFile(file)
    assert sum(name.startswith("xl/charts/chart") for name in parts.namelist()) == 2
    assert not any(b"<f>" in parts.read(name) for name in parts.namelist() if "worksheets/sheet" in name)
    book = CalamineWorkbook.from_filelike(BytesIO(file.getvalue()))
    rows = book.get_sheet_by_name("Rows", load_merged_cells=False).to_python()
    assert (len(rows), rows[1]) == (7, ["=cmd()", "=1+1", "@a", "=1+1", "from the file"])


def test_latex_escapes_every_command():
    lines = as_latex(Table(("a_b", "%"), [(r"\input{x} & $", 0.5)])).splitlines()
    assert lines[0] == r"\begin{tabular}{lr}"
    assert lines[4] == r"\textbackslash{}input\{x\} \& \$ & 50.0\% \\"
