"""Past a limit the refusal comes before the memory or the time is spent."""

import gzip
import io
import struct
import subprocess
import sys
import zipfile

import pytest

from textcls.errors import InputError
from textcls.reading import limits

CAPPED = """
import resource, sys
from textcls.reading.read import files_at, read_files
from textcls.errors import InputError
resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
try:
    print(len(read_files(files_at(sys.argv[1:]))), "documents")
except InputError as error:
    print(error)
"""


def one_member_many_times(content, copies):
    """A ZIP whose directory lists the same data again and again, which is quick to write."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/1.txt", content)
    body, mark, rest = data.getvalue().rpartition(b"PK\1\2")
    directory = (mark + rest[:-22]) * copies
    count = min(copies, 0xFFFF)
    return (
        body
        + directory
        + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, count, count, len(directory), len(body), 0)
    )


def nested(save):
    data = save.zip({"a.txt": "one line"})
    for _ in range(limits.MAX_NESTING):
        data = save.zip({"inner.zip": data})
    return data


def far_cell_in_ods(save):
    cell = '<table:table-cell office:value-type="string"><text:p>a</text:p></table:table-cell>'
    return save.ods(
        f'<table:table-row>{cell}</table:table-row><table:table-row table:number-rows-repeated="1000000"/>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="1000"/>{cell}</table:table-row>'
    )


def far_cell_in_xlsx(save):
    with zipfile.ZipFile(io.BytesIO(save.xlsx(data=[("text",), ("far",)]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'r="A2"', b'r="XFD1048576"').replace(b'r="2"', b'r="1048576"')
    return save.zip(parts)


MEGABYTE = b"a" * limits.MEGABYTE
CASES = {
    "unpacked size": (lambda save: one_member_many_times(MEGABYTE, 5000), "1,000 MB of data"),
    "zip bomb": (lambda save: one_member_many_times(MEGABYTE, 900), "200 times its size"),
    "gzip bomb": (lambda save: gzip.compress(MEGABYTE) * 5000, "200 times its size"),
    "files": (lambda save: one_member_many_times(b"a", limits.MAX_FILES + 1), "200,000 files"),
    "nesting": (nested, "3 archives inside one another"),
    "text": (lambda save: b"text\n" + b"a" * (limits.MAX_TEXT_CHARACTERS + 1), "5,000,000 characters"),
    "columns": (lambda save: b"text\t" * 100_000, "2,000 columns"),
    "sparse xlsx": (far_cell_in_xlsx, "nearly empty"),
    "sparse ods": (far_cell_in_ods, "nearly empty"),
    "a long text within the limit": (lambda save: f'text\n"{"长文，" * 340_000}"'.encode(), "1 documents"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("case", CASES)
def test_under_a_cap_on_memory_and_time(save, tmp_path, case):
    write, answer = CASES[case]
    (tmp_path / "upload").write_bytes(write(save))
    assert answer in subprocess.check_output([sys.executable, "-c", CAPPED, tmp_path / "upload"], text=True)


@pytest.mark.parametrize(
    ("limit", "answer"),
    [("MAX_UPLOAD_BYTES", "in one upload"), ("MAX_ROWS", "8 rows"), ("MAX_CELLS", "8 cells")],
)
def test_limits_too_large_to_reach_in_a_test(save, read, tickets, monkeypatch, limit, answer):
    monkeypatch.setattr(limits, limit, 8)
    with pytest.raises(InputError, match=answer):
        read({"a.csv": save.csv(tickets)})
