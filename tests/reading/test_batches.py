"""Texts to label, and lists of words."""

import json
import tracemalloc
from datetime import date

import pytest

from textcls.corpus.corpus import File, Receipt
from textcls.reading import table
from textcls.reading.read import read_batches, read_lines
from textcls.reading.sources import lines

WRITERS = {
    "csv": lambda save, rows: save.csv(rows).encode(),
    "tsv": lambda save, rows: save.csv(rows, delimiter="\t").encode(),
    "jsonl": lambda save, rows: "\n".join(
        json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:]
    ).encode(),
    "parquet": lambda save, rows: save.parquet(rows),
    "xlsx": lambda save, rows: save.xlsx(data=rows),
}


def texts_in(files, **arguments):
    return [text for batch in read_batches(files, **arguments) for text in batch.texts]


@pytest.mark.parametrize("kind", WRITERS)
def test_every_row_and_column_keeps_its_place(save, tickets, kind):
    day = date(2024, 1, 2) if kind in ("xlsx", "parquet") else "2024-01-02"
    nothing = None if kind in ("xlsx", "parquet") else ""
    header = ("id", "code", "content", "day")
    rows = [(f"11010119900307123{n}", f"00{n}", text, day) for n, (text, _) in enumerate(tickets)]
    rows[2:2] = [("110101199003071239", "009", nothing, day), (nothing,) * 4]
    batches = list(read_batches([File("new", WRITERS[kind](save, [header, *rows]))], size=4))
    assert [(len(batch), tuple(batch.columns)) for batch in batches] == [
        (4, header),
        (4, header),
        (3, header),
    ]
    assert [row for batch in batches for row in zip(*batch.columns.values(), strict=True)] == rows
    assert [text for batch in batches for text in batch.texts] == [row[2] or "" for row in rows]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("header", [[], ["text"], ["客户原话"]])
def test_one_column(save, kind, header):
    texts = ["退款, 三天了还没有到账", "", "快递一直停在中转站", "需要开一张发票"]
    files = [File("new", WRITERS[kind](save, list(zip(header + texts))))]
    assert texts_in(files, like=Receipt(text=("客户原话",), header=True)) == texts


def test_the_training_column_is_preferred(save, tickets):
    files = save.files(
        {"new.csv": save.csv([("content", "Subject"), *((text, text[:4]) for text, _ in tickets)])}
    )
    assert texts_in(files) == [text for text, _ in tickets]
    assert texts_in(files, like=Receipt(text=("subject",), header=True)) == [text[:4] for text, _ in tickets]


def test_a_key_that_only_late_records_have(save):
    files = save.files({"new.jsonl": '{"text": "one"}\n{"text": "two"}\n{"text": "three", "note": "late"}'})
    assert [batch.columns["note"] for batch in read_batches(files, size=2)] == [(None, None), ("late",)]


def test_documents_outside_class_folders_are_kept(save):
    files = {"a/1.txt": "one", "a/2.txt": "", "b/1.txt": "three", "loose.txt": "four"}
    assert texts_in(save.files(files)) == list(files.values())


@pytest.mark.parametrize("kind", ["csv", "tsv", "jsonl", "parquet"])
def test_memory_does_not_grow_with_the_file(save, tmp_path, monkeypatch, kind):
    monkeypatch.setattr(table, "CHUNK_ROWS", 200)
    monkeypatch.setattr(lines, "MEGABYTE", 2**16)

    def peak(count):
        path = tmp_path / "new"
        path.write_bytes(
            WRITERS[kind](save, [("id", "text"), *((n, f"句子 {n} " * 9) for n in range(count))])
        )
        tracemalloc.start()
        try:
            assert sum(map(len, read_batches([File("new", path)], size=200))) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    texts_in([File("new", WRITERS[kind](save, [("text",), ("句子",)]))])  # imports are no growth
    assert peak(6_000) < 1.3 * peak(2_000)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_word_lists_are_not_parsed(encoding):
    entries = ("的", "云计算 5 n", "Mate 60", '"', ",", "#", "我们")
    assert read_lines(File("stop.txt", " \r\n\r\n".join(entries).encode(encoding))) == entries


def test_a_dictionary_in_a_sheet(save):
    assert read_lines(File("words.xlsx", save.xlsx(data=[("云计算", 5, "n"), ("大模型",)]))) == (
        "云计算 5 n",
        "大模型",
    )
