"""Tables as spreadsheets, survey tools and crawlers export them."""

import io
import json

import pytest
import xlsxwriter

from textcls.errors import ChoiceNeeded, InputError


def skipped(corpus):
    return [item.where for item in corpus.receipt.skipped]


@pytest.mark.parametrize(
    "above",
    [
        [("客户原话", "处理部门")],
        [("2024年工单汇总",), (), ("内容", "类别")],
        [("2024年工单汇总",), ()],
        [("What would you like to tell us about our service?", "Which department is this about?")],
        [("Q1", "Q2"), ("Tell us what happened", "Topic"), ('{"ImportId":"QID1"}', '{"ImportId":"QID2"}')],
    ],
)
def test_headings_are_no_documents(save, rows_in, tickets, above):
    assert rows_in({"a.csv": save.csv(above + tickets)}) == tickets
    assert rows_in({"a.xlsx": save.xlsx(data=above + tickets)}) == tickets


@pytest.mark.parametrize(
    "last", [("合计", "9"), ("Total:", "9"), ("共 9 条记录",), ("text", "label"), ("", "退款")]
)
def test_a_last_row_that_is_no_document_is_listed(save, read, tickets, last):
    corpus = read({"a.csv": save.csv([("text", "label"), *tickets, last])})
    assert (len(corpus), skipped(corpus)) == (9, ["a.csv:11"])


@pytest.mark.parametrize("separator", [" ", "，", "_!_", "|||", "\x01"])
def test_rarer_separators(rows_in, tickets, separator):
    rows = [(f"{text[:4]} {text[4:]}", label) for text, label in tickets]
    assert (
        rows_in({"a.txt": "\n".join(label + separator + text for text, label in rows).encode("gbk")}) == rows
    )


def test_excels_separator_line(save, rows_in, tickets):
    assert rows_in({"a.csv": "sep=^\n" + save.csv(tickets, delimiter="^")}) == tickets


def test_spaces_after_separators(rows_in):
    text = 'text, label, id\n"Late, again", parcel, 1\nMoney back,"refund", 2\n'
    assert rows_in({"a.csv": text}) == [("Late, again", "parcel"), ("Money back", "refund")]


def test_sentences_are_not_cut_at_their_commas(rows_in):
    lines = [
        f"{start} order {n}, but it never came" for n, start in enumerate(["I sent", "We paid", "I made"] * 9)
    ]
    assert rows_in({"a.txt": "\n".join(lines)}) == [(line, None) for line in lines]


def test_a_word_that_could_name_a_column_swallows_no_row(save, rows_in, tickets):
    rows = [("这次的服务态度非常好，给五颗星", "评价"), *tickets]
    assert rows_in({"a.csv": save.csv(rows)}) == rows
    lines = ["Thanks", "No, I did not get it", *(f"Order {n} is late, by {n} days" for n in range(30))]
    assert rows_in({"a.txt": "\n".join(lines)}) == [(line, None) for line in lines]


def test_a_row_that_cannot_be_mended_is_refused_by_line(save, read, tickets):
    with pytest.raises(InputError, match=r"Line 11 of a\.csv"):
        read({"a.csv": save.csv([("text", "label"), *tickets, ("还没到", "物流", "请尽快处理")])})


def test_few_rows_of_many_classes(save, rows_in):
    rows = [(f"What happened to my order number {n} last week?", f"intent_{n % 25}") for n in range(30)]
    assert rows_in({"a.tsv": save.csv(rows, delimiter="\t")}) == rows


@pytest.mark.parametrize(
    "wrap",
    ["```json\n{}\n```\n", "// exported today\n{}", "# exported today\n{}"],
    ids=["fence", "slashes", "hash"],
)
def test_json_with_lines_around_it(rows_in, tickets, wrap):
    records = [{"text": text, "label": label} for text, label in tickets]
    for text in (json.dumps(records, indent=2), "\n".join(map(json.dumps, records))):
        assert rows_in({"a.json": wrap.format(text)}) == tickets


def test_json_from_a_labelling_tool(rows_in, tickets):
    records = [
        {"data": {"text": text}, "label": [label], "log": [{"by": text * 3}]} for text, label in tickets
    ]
    assert rows_in({"a.json": json.dumps(records)}) == tickets


def test_a_broken_json_line_is_listed(read):
    corpus = read({"a.jsonl": '{"text": "one"}\n{"text": "tw\n{"text": "three"}\n'})
    assert (corpus.texts, skipped(corpus)) == (("one", "three"), ["a.jsonl:2"])


def test_printed_python_is_not_read_as_csv(read, tickets):
    with pytest.raises(InputError, match="not valid JSON at line 1"):
        read({"a.json": "\n".join(str({"text": text, "label": label}) for text, label in tickets)})


def test_texts_that_are_web_pages(save, rows_in, tickets):
    rows = [(f"<html><p>{text}</p></html>", label) for text, label in tickets]
    assert rows_in({"a.tsv": save.csv(rows, delimiter="\t")}) == rows


def test_fasttext_labels_in_a_csv(save, rows_in, tickets):
    rows = [(f"__label__{label}", text) for text, label in tickets]
    assert rows_in({"a.csv": save.csv([("label", "text"), *rows])}) == tickets


def test_a_merged_label_belongs_to_each_row(rows_in, tickets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, [text for text, _ in tickets])
        for row in (0, 3, 6):
            sheet.merge_range(row, 1, row + 2, 1, tickets[row][1])
    assert rows_in({"a.xlsx": data.getvalue()}) == tickets


def test_a_sheet_of_notes_is_passed_over(save, read, tickets):
    corpus = read({"a.xlsx": save.xlsx(说明=[("本表为工单",)], 数据=[("内容", "类别"), *tickets])})
    assert (corpus.receipt.sheet, skipped(corpus)) == ("数据", ["a.xlsx:说明"])


def test_doubt_is_a_question_that_an_option_answers(save, read, rows_in, tickets):
    doubts = [
        ("sheet", "May", save.xlsx(May=tickets, June=tickets[::-1])),
        (
            "text",
            ("a",),
            save.csv([("a", "b", "label"), *((text, text[::-1], label) for text, label in tickets)]),
        ),
        (
            "label",
            "a",
            save.csv([("text", "a", "b"), *((*row, "xy"[n % 2]) for n, row in enumerate(tickets))]),
        ),
        ("encoding", "utf-8", save.csv(tickets * 9).encode() + save.csv(tickets).encode("gbk")),
    ]
    for option, answer, data in doubts:
        with pytest.raises(ChoiceNeeded) as question:
            read({"a": data})
        assert question.value.option == option
        assert rows_in({"a": data}, **{option: answer})[:9] == tickets


def test_options_override_detection(save, rows_in):
    table = {"a.csv": save.csv([("title", "body", "label"), ("Late", "It never came", "parcel")])}
    assert rows_in(table, text=("title", "BODY")) == [("Late It never came", "parcel")]
    assert rows_in(table, label="") == [("It never came", None)]
    assert rows_in(table, header=False, text=("1",), label="3") == [("title", "label"), ("Late", "parcel")]
    assert rows_in(table, separator="", header=True) == [("Late,It never came,parcel", None)]
    assert rows_in({"a.txt": "これは日本語です".encode("cp932")}, encoding="cp932") == [
        ("これは日本語です", None)
    ]


@pytest.mark.parametrize("options", [{"text": ("nope",)}, {"label": "nope"}, {"sheet": "nope"}])
def test_a_wrong_option_offers_the_right_ones(save, read, tickets, options):
    with pytest.raises(ChoiceNeeded, match="nope") as question:
        read({"a.xlsx": save.xlsx(data=[("text", "label"), *tickets])}, **options)
    assert question.value.choices in [("text", "label"), ("data",)]


def test_chinese_that_comes_after_a_megabyte_of_ascii(read):
    text = "text\n" + ("nothing but ASCII " * 50 + "\n") * 1300 + "申请退款三天了，钱还没有到账\n"
    assert read({"a.csv": text.encode("gbk")}).texts[-1] == "申请退款三天了，钱还没有到账"
