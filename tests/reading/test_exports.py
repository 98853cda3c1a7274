"""Other files of the kinds in `exports/`."""

import io
import json
import struct
import tarfile
import zipfile
from zlib import crc32

import pytest
import xlsxwriter

from textcls.errors import ChoiceNeeded, InputError
from textcls.text.cleaning import Cleaning, clean


def test_long_cells_under_any_header_or_none(save, rows_in, tickets):
    rows = [(f"{text}\n请处理, 谢谢\n" * 400 + "。", label) for text, label in tickets]
    for header in [], [("来信", "部门")]:
        assert rows_in({"a.txt": save.csv(header + rows)}) == rows


@pytest.mark.parametrize(("above", "below"), [("Exported today\n\n", ""), ("", "  \n"), ("", "还没标\n")])
def test_long_cells_beside_titles_blank_lines_and_short_rows(save, rows_in, tickets, above, below):
    rows = [(f"{text}\n请处理\n" * 20 + "。", label) for text, label in tickets]
    read_back = rows_in({"a.csv": above + save.csv([("text", "label"), *rows]) + below})
    assert read_back == rows + [("还没标", None)] * bool(below.strip())


def test_label_studio_with_skipped_tasks_and_predictions(rows_in, tickets):
    def annotation(label, **more):
        return {"id": 1, "result": [{"from_name": "q", "value": {"choices": [label]}}], **more}

    tasks = [
        {
            "id": n,
            "annotations": [annotation(label), annotation("x", was_cancelled=True)],
            "data": {"body": text},
        }
        for n, (text, label) in enumerate(tickets)
    ]
    tasks.insert(
        0, {"id": 99, "annotations": [], "predictions": [annotation("x")], "data": {"body": "还没标"}}
    )
    assert rows_in({"a.json": json.dumps(tasks, indent=2)}) == [("还没标", None), *tickets]


def test_arff_with_escapes_missing_labels_and_weights(rows_in):
    text = (
        "% note\n@RELATION 'a b'\n@ATTRIBUTE 'the text' STRING\n@ATTRIBUTE @@class@@{a,b}\n@DATA\n"
        "\"one, two\\nthree\" , a, {2}\n% note\n'it\\'s late',?\nplain,b\n"
    )
    assert rows_in({"a": text}) == [("one, two\nthree", "a"), ("it's late", None), ("plain", "b")]


def test_oranges_blank_row_of_flags(save, rows_in, tickets):
    assert (
        rows_in(
            {
                "a.tab": save.csv(
                    [("Body", "Kind"), ("string", "discrete"), ("", ""), *tickets], delimiter="\t"
                )
            }
        )
        == tickets
    )


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Store", "AB"),
        ("地区", ["华东", "华南"]),
        ("门店类型", ["直营", "加盟"]),
        ("网点", ["东城店", "西城店"]),
        ("期", ["3月", "4月"]),
    ],
)
def test_where_and_when_are_no_labels(save, read, tickets, name, values):
    table = save.csv([(name, "评论"), *((values[n % 2], text) for n, (text, _) in enumerate(tickets))])
    assert set(read({"a.csv": table}).labels) == {None}
    assert set(read({"a.csv": table}, label=name).labels) == set(values)


def test_an_unknown_column_among_other_facts_is_a_question(save, read, tickets):
    table = save.csv(
        [
            ("date", "team", "text"),
            *((f"2026-01-0{n + 1}", label, text) for n, (text, label) in enumerate(tickets)),
        ]
    )
    with pytest.raises(ChoiceNeeded) as question:
        read({"a.csv": table})
    assert question.value.choices == ("team",)


def test_minus_one_is_a_class_only_beside_others(save, read, tickets):
    def table(*labels):
        return save.csv(
            [("text", "label"), *((text, labels[n % len(labels)]) for n, (text, _) in enumerate(tickets))]
        )

    assert set(read({"test.csv": table(-1)}).labels) == {None}
    assert set(read({"train.csv": table(-1, 1), "test.csv": table(-1)}).labels) == {"-1", "1"}


def test_a_space_for_the_tab_after_a_label(rows_in, tickets):
    lines = [f"{label}{' ' if n == 4 else chr(9)}{text}" for n, (text, label) in enumerate(tickets)]
    assert rows_in({"a.txt": "\n".join(lines)}) == tickets


def test_error_cells_are_reported(read, tickets):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("text", "label"), *tickets]):
            sheet.write_row(number, 0, row)
        sheet.write_formula("B2", "=NA()", None, "#N/A")
        sheet.write_formula("A3", "=1/0", None, "#DIV/0!")
    corpus = read({"a.xlsx": data.getvalue()})
    assert (len(corpus), corpus.labels[0], corpus.columns["label"][0]) == (8, None, "#N/A")
    reasons = {item.where: str(item.reason) for item in corpus.receipt.skipped}
    assert ("#N/A" in reasons["a.xlsx:2"], "#DIV/0!" in reasons["a.xlsx:3"]) == (True, True)


def test_the_unicode_path_field_names_a_file(rows_in, tickets):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for number, (text, label) in enumerate(tickets):
            member, name = zipfile.ZipInfo(f"__/{number}.txt"), f"{label}/{number}.txt".encode()
            member.extra = (
                struct.pack("<HHBL", 0x7075, 5 + len(name), 1, crc32(member.filename.encode())) + name
            )
            archive.writestr(member, text)
    assert rows_in({"a.zip": data.getvalue()}) == tickets


def test_deflate64_is_unsupported_and_not_damaged(save, read):
    data = bytearray(save.zip({"a.txt": "text"}))
    data[data.index(b"PK\1\2") + 10] = 9
    with pytest.raises(InputError, match="Deflate64, which is not supported"):
        read({"a.zip": bytes(data)})


def test_links_and_empty_files_are_listed(save, read, tickets):
    lines = "\n".join(text for text, _ in tickets).encode()
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        for name, content in {"good.txt": lines, "bad.txt": lines, "empty.txt": b"", "link.txt": b""}.items():
            member = tarfile.TarInfo(name)
            member.size, member.type = (
                len(content),
                tarfile.SYMTYPE if name == "link.txt" else tarfile.REGTYPE,
            )
            archive.addfile(member, io.BytesIO(content))
    skipped = read({"a.tar": data.getvalue()}).receipt.skipped
    assert [item.where for item in skipped] == ["a.tar/empty.txt", "a.tar/link.txt"]


def test_shift_jis_is_detected(save, rows_in):
    rows = [("配達が遅すぎます。返金してください", "悪い"), ("とても美味しかったです", "良い")] * 2
    assert rows_in({"a.csv": save.csv([("text", "label"), *rows]).encode("cp932")}) == rows


def test_the_question_about_an_encoding_has_the_line_and_a_preview(save, read, tickets):
    with pytest.raises(ChoiceNeeded, match="line 901") as question:
        read({"a.csv": save.csv(tickets * 100).encode() + save.csv(tickets[:1]).encode("gbk")})
    assert question.value.previews["gb18030"].startswith(tickets[0][0])


def test_a_damaged_document_follows_its_neighbours(read, tickets):
    files = {f"{label}/{n}.txt": text.encode("gbk") for n, (text, label) in enumerate(tickets)}
    files["退款/0.txt"] = files["退款/0.txt"][:5] + b" " + files["退款/0.txt"][6:]
    assert read(files).texts[0] == "申请\ufffd 款三天了，钱还没有到账"


def test_cleaning_decodes_entities_and_nothing_else():
    text = "a=1&region=2&copy=3 &reg; R&D &amp; &nbsp5 &lt b"
    for markup in "{}", "<p>{}</p>":
        assert clean(markup.format(text), Cleaning(fold=False)) == "a=1&region=2&copy=3 ® R&D & \xa05 < b"
