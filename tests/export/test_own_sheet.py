"""The sheet that comes back is the user's own."""

import csv
from dataclasses import replace
from datetime import date
from io import BytesIO, StringIO

import pytest
import xlsxwriter
from openpyxl import Workbook, load_workbook

import textcls
from textcls.corpus.corpus import File, ReadOptions
from textcls.corpus.edits import Edit
from textcls.export.predictions import labelled_file
from textcls.export.sheet_xml import as_values
from textcls.project.experiments import open_experiment
from textcls.project.store import ProjectStore
from textcls.project.uploads import Upload, store_corpus
from textcls.reading.read import read_files
from textcls.views.tables import shares_table

FORMATS = {"C": "0.0%", "D": '"¥"#,##0.00', "E": 'yyyy"年"m"月"d"日"'}


@pytest.fixture(scope="module")
def model(tickets):
    return textcls.train(tickets, "nb")


def workbook(tickets, header=True):
    book = Workbook()
    sheet = book.active
    sheet.title = "三月工单"
    if header:
        sheet.append(["工单汇总"])
        sheet.append(["编号", "内容", "折扣", "金额", "日期", "类别"])
    top = 1 + 2 * header
    for row, (text, label) in enumerate(zip(tickets.texts[:40], tickets.labels, strict=False), top):
        sheet.append([110101199003071234.0, text, 0.125, 600, date(2026, 3, 1), label])
        for column, code in FORMATS.items():
            sheet[f"{column}{row}"].number_format = code
    sheet.merge_cells(f"D{top}:D{top + 9}")
    sheet[f"B{top + 20}"] = None
    book.save(data := BytesIO())
    return Upload((File("march.xlsx", data.getvalue()),))


@pytest.mark.parametrize("header", [True, False])
def test_its_name_values_merges_and_formats_are_kept(model, tickets, header):
    content, summary = labelled_file(model, workbook(tickets, header), "xlsx", 0.95)
    sheet, top = load_workbook(BytesIO(content)).active, 2 + header
    assert (sheet.title, sheet["A1"].value) == ("三月工单", "工单汇总" if header else "1")
    assert str(sheet.merged_cells) == f"D{top}:D{top + 9}"
    assert {column: sheet[f"{column}{top}"].number_format for column in FORMATS} == FORMATS
    assert sum(cell.value or 0 for cell in sheet["D"][top - 1 :]) == 600 * 31
    assert sheet[f"A{top}"].value == "110101199003071000"
    assert [cell.value for cell in sheet[top - 1][6:]] == ["predicted_label", "confidence", "needs_review"]
    assert [cell.value for cell in sheet["G"][top - 1 : top + 9]] == model.predict(tickets.texts[:10])
    assert str(summary.headline).endswith("need review. Rows without text: 1.")
    assert str(summary.headline).startswith("39 rows")


def test_a_csv_has_a_merged_amount_once_and_excels_digits(model, tickets):
    rows = list(
        csv.DictReader(StringIO(labelled_file(model, workbook(tickets), "csv", 0.95)[0].decode("utf-8-sig")))
    )
    assert (sum(int(row["金额"] or 0) for row in rows), rows[0]["编号"]) == (600 * 31, "110101199003071000")


def test_the_whole_corpus_comes_back_with_its_edits(model, tickets):
    project = store_corpus(ProjectStore("me"), workbook(tickets))
    row = tickets.labels.index("物流")
    experiment = replace(open_experiment(project), edits=(Edit("label", row, "=新类"),))
    sheet = load_workbook(BytesIO(labelled_file(model, experiment, "xlsx", 0.95, project)[0])).active
    cells = dict(zip([cell.value for cell in sheet[2]], sheet[3 + row], strict=True))
    assert [cells[name].value for name in ("类别", "original_label", "final_label")] == [
        "=新类",
        "物流",
        "=新类",
    ]
    assert (cells["类别"].data_type, str(sheet.merged_cells)) == ("s", "D3:D12")


def test_the_whole_corpus_adds_up_with_a_model_from_elsewhere(model, tickets):
    summary = labelled_file(model, workbook(tickets), "csv", 0.95)[1]
    rows = {row[0]: row[-1] for row in shares_table(summary, {"物流": 5, "别的": 7}).rows}
    assert (rows["别的"], rows["Total"]) == (7, 39 + 12)


def test_charts_and_formulas_stay(model, tickets):
    with xlsxwriter.Workbook(data := BytesIO()) as book:
        notes, sheet = book.add_worksheet("说明"), book.add_worksheet("a & <b>")
        notes.write_formula("A1", "=1+1", None, 2)
        sheet.write_row("B2", ["内容", "金额", "类别"], book.add_format({"bold": True}))
        sheet.write_column("B3", tickets.texts[:30])
        sheet.write_formula("C3", "=2*3", None, 6)
        sheet.merge_range("D3:D12", "物流")
        sheet.write_column("D13", ["退款"] * 20)
        sheet.write_blank("F5", None, book.add_format({"italic": True}))
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": ["a & <b>", 2, 2, 9, 2]})
        sheet.insert_chart("K1", chart)
    project = store_corpus(ProjectStore("me"), Upload((File("x.xlsx", data.getvalue()),)))
    experiment = replace(open_experiment(project), edits=(Edit("label", 0, "<a>&_x0041_"),))
    content = labelled_file(model, experiment, "xlsx", 0.95, project)[0]
    book = load_workbook(BytesIO(content))
    sheet = book["a & <b>"]
    assert (book["说明"]["A1"].value, sheet["C3"].value, sheet["D4"].value) == ("=1+1", "=2*3", "物流")
    assert (len(sheet._charts), sheet["F2"].font.bold, str(sheet.merged_cells)) == (1, True, "")
    assert read_files([File("y.xlsx", content)], ReadOptions(label="类别")).labels[0] == "<a>&_x0041_"


def handed_back(model, rows, edits=()):
    with xlsxwriter.Workbook(data := BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        book.add_worksheet("sums").write_formula("A1", "=COUNTA(Sheet1!A1:A5)")
    project = store_corpus(ProjectStore("me"), Upload((File("x.xlsx", data.getvalue()),)))
    content = labelled_file(model, replace(open_experiment(project), edits=edits), "xlsx", 0.95, project)[0]
    book = load_workbook(BytesIO(content))
    assert book["sums"]["A1"].value == "=COUNTA(Sheet1!A1:A5)"
    return list(book.active.values)


def test_an_edit_goes_to_the_first_of_two_equal_titles_and_a_removed_row_stays(model, tickets):
    rows = [
        ("内容", "类别", "类别"),
        *((text, "甲乙"[n % 2], n) for n, text in enumerate(tickets.texts[:30])),
    ]
    back = handed_back(model, rows, (Edit("label", 0, "乙"), Edit("remove", 1)))
    assert [row[1:3] for row in back[1:4]] == [("乙", 0), ("乙", 1), ("甲", 2)]


def test_rows_that_a_formula_refers_to_do_not_move(model, tickets):
    back = handed_back(model, [(text,) for text in tickets.texts[:30]])
    assert [row[0] for row in back] == list(tickets.texts[:30])
    assert all(row[1] in model.classes for row in back)


def test_copies_of_a_shared_formula_go_with_it():
    cells = '<c r="A1"><f t="shared" ref="A1:B1" si="0">C1</f><v>1</v></c>'
    cells += '<c r="B1"><f t="shared" si="0"/><v>2</v></c>'
    assert as_values(cells, [1]).count("<f") == 1
    assert as_values(cells, [0]) == '<c r="A1"><v>1</v></c><c r="B1"><v>2</v></c>'
