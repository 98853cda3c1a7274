import csv
import io
import tempfile
import zipfile
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from textcls.atomic import written_whole
from textcls.corpus.corpus import unused_name
from textcls.errors import InputError
from textcls.export import workbook
from textcls.export.corpus import Export
from textcls.export.tables import table_format, write_table


def table_bytes(kind, *table):
    return Export(*table).content(kind)


def from_csv(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def from_xlsx(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_csv_has_one_byte_order_mark_and_plain_values():
    data = table_bytes("csv", ["内容", "b"], [[True, None], [date(2024, 1, 2), float("nan")], [-5, "007"]])
    assert data.decode() == "\ufeff内容,b\r\ntrue,\r\n2024-01-02,\r\n-5,007\r\n"


@pytest.mark.parametrize("text", ["=1+1", "+a", "-1+2", "@a", "\ta", "\ra", "'=1", "''-5", "-", "-5\n"])
def test_csv_disarms_formulas_in_cells_and_headers(text):
    assert from_csv(table_bytes("csv", [text], [[text]])) == [["'" + text]] * 2


@pytest.mark.parametrize("text", ["-5", "+3.25", "-1e-05", "'tis", "a=b", ""])
def test_csv_leaves_the_rest_alone(text):
    assert from_csv(table_bytes("csv", ["a"], [[text]]))[1] == [text]


@given(st.lists(st.text(), max_size=5))
def test_any_text_survives_both_kinds(texts):
    rows = [["x" + text, "end"] for text in texts]
    assert from_csv(table_bytes("csv", ["a", "b"], rows))[1:] == rows
    assert from_xlsx(table_bytes("xlsx", ["a", "b"], rows))[1:] == rows


@pytest.mark.parametrize(
    "cell",
    [
        *["=1+1", "{=A1}", "<r>a</r>", "http://example.com", " a\0\x1b\r\n", "_x0041_"],
        *["01", "1.50", "-0", "+5", "1e5", "123456789012", "0.00001", "１２"],
        *[True, 3.25, date(2024, 2, 29), datetime(2024, 1, 2, 3, 4, 5), time(3, 4), timedelta(hours=30)],
    ],
)
def test_xlsx_keeps_a_cell(cell):
    [_, [read]] = from_xlsx(table_bytes("xlsx", ["a"], [[cell]]))
    assert (read, type(read)) == (cell, type(cell))


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        ("-5", -5),
        ("3.25", 3.25),
        (110101199003071234, "110101199003071234"),
        (float("inf"), "inf"),
        (date(1850, 1, 2), "1850-01-02"),
        (datetime(2024, 1, 2, tzinfo=UTC), "2024-01-02 00:00:00+00:00"),
        ("a\ud800", "a\ufffd"),
    ],
)
def test_xlsx_converts_a_cell(cell, read):
    assert from_xlsx(table_bytes("xlsx", ["a"], [[cell]]))[1] == [read]


def test_headers_and_text_columns_stay_text_and_empty_rows_keep_their_place():
    data = table_bytes("xlsx", ["1", "label"], iter([[None, ""], ["1", "1"]]), {"label"})
    assert from_xlsx(data) == [["1", "label"], ["", ""], [1, "1"]]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert b'state="frozen"' in archive.read("xl/worksheets/sheet1.xml")


def test_the_longest_cell_fits():
    assert from_xlsx(table_bytes("xlsx", ["a"], [["字" * 32_767]]))[1] == ["字" * 32_767]


@pytest.mark.parametrize(
    "rows", [[["字" * 32_768]], [["😀" * 16_384]], [[1]] * 3, [[1] * 16_385]], ids=range(4)
)
def test_too_much_for_xlsx_is_refused_and_leaves_nothing_behind(rows, monkeypatch, tmp_path):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(InputError, match="CSV"):
        table_bytes("xlsx", ["a"], rows)
    assert list(tmp_path.iterdir()) == []


def test_kind_of():
    assert [table_format(Path(name)) for name in ("a.CSV", "a.b.xlsx")] == ["csv", "xlsx"]
    with pytest.raises(InputError, match=r"a\.xls"):
        table_format(Path("a.xls"))


def test_unused_name():
    assert unused_name("a", ["b"]) == "a"
    assert unused_name("a", ["a", "a_2"]) == "a_3"


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("room", [100, 3000, 30_000])
def test_a_full_disk_is_a_refusal_and_leaves_nothing_behind(kind, room, full_disk, tmp_path):
    rows = [["字" * room]]
    with pytest.raises(InputError, match="room"), full_disk(room), written_whole(tmp_path / "a") as file:
        write_table(file, kind, ["a"], rows)
    assert list(tmp_path.iterdir()) == []
