"""Archives, folders and several files at once."""

import json

import pytest

from textcls.errors import ChoiceNeeded, InputError
from textcls.reading.read import read_files
from textcls.reading.sources.files import files_at


@pytest.fixture
def folders(tickets):
    return lambda top="": {f"{top}{label}/{number}.txt": text for number, (text, label) in enumerate(tickets)}


@pytest.mark.parametrize(
    "extra",
    ["README.md", "stop/stopword.txt", "main.py", "退款/0_files/page.css", "退款/.DS_Store", "loose.txt"],
)
def test_what_travels_with_folders_is_listed(save, read, folders, extra):
    corpus = read({"a.zip": save.zip({**folders(), extra: "的\n了\n"})})
    assert (len(corpus), [item.where for item in corpus.receipt.skipped]) == (9, [f"a.zip/{extra}"])


@pytest.mark.parametrize(
    ("extra", "content"),
    [
        ("about.txt", "Collected in 2020\nby the class\n"),
        ("news.vocab.txt", "的\n了\n"),
        ("sample_submission.csv", "id,label\n1,0\n"),
        ("scores.csv", "id,score\n1,0.5\n2,0.7\n"),
        ("empty.csv", ""),
        ("bayes.py", "import os\n"),
    ],
)
def test_what_travels_with_a_table_is_listed(save, read, tickets, extra, content):
    corpus = read({"a.zip": save.zip({"train.txt": save.csv(tickets, delimiter="\t"), extra: content})})
    assert list(zip(corpus.texts, corpus.labels, strict=True)) == tickets
    assert [item.where for item in corpus.receipt.skipped] == [f"a.zip/{extra}"]


def test_a_test_half_may_be_unlabelled(read, folders):
    corpus = read({**folders("train/"), "test/1.txt": "还没有收到"})
    assert (corpus.labels[-1], corpus.sides[-1]) == (None, "test")
    assert len(read({**folders("train/"), **folders("test/"), "test/urls.txt": "a list"})) == 18


def test_halves_with_different_columns(save, read, tickets):
    train, test = [("text", "label"), *tickets], [("类别", "内容"), ("物流", "快递还没有到")]
    corpus = read(
        {"train.csv": save.csv(train), "dev.csv": save.csv(train), "test.xlsx": save.xlsx(data=test)}
    )
    assert corpus.sides == ("train",) * 18 + ("test",)
    assert (corpus.texts[-1], corpus.labels[-1]) == ("快递还没有到", "物流")


@pytest.mark.parametrize("subfolder", ["2023", "old"])
def test_subfolders_of_a_class(rows_in, folders, subfolder):
    assert rows_in({**folders(), f"退款/{subfolder}/1.txt": "请退钱"})[-1] == ("请退钱", "退款")


def test_two_levels_of_folders_are_a_question(read, folders):
    files = folders("电话/") | folders("邮件/")
    with pytest.raises(ChoiceNeeded) as question:
        read(files)
    classes = [set(read(files, label=choice).labels) for choice in question.value.choices]
    assert classes == [{"电话", "邮件"}, {"退款", "物流", "发票"}]


def test_numbered_files_are_a_question(read):
    files = {"0.txt": "太慢了\n很难吃", "1.txt": "很好吃\n送得快"}
    with pytest.raises(ChoiceNeeded, match="layout"):
        read(files)
    assert read(files, layout="lines").labels == ("0", "0", "1", "1")
    assert read(files, layout="folders").texts == tuple(files.values())


def test_a_json_file_per_document(rows_in, tickets):
    files = {
        f"{label}/{number}.json": json.dumps({"title": text[-4:], "content": text})
        for number, (text, label) in enumerate(tickets)
    }
    assert rows_in(files) == tickets


def test_file_names_or_a_column_is_a_question(save, read, tickets):
    table = save.csv(
        [("评论", "部门"), *((text, ["售前", "售后"][n % 2]) for n, (text, _) in enumerate(tickets))]
    )
    files = {"pos.csv": table, "neg.csv": table}
    with pytest.raises(ChoiceNeeded) as question:
        read(files)
    assert question.value.choices == ("部门", "file")
    assert read(files, label="file").labels == ("pos",) * 9 + ("neg",) * 9


def test_a_label_column_outweighs_file_names(save, rows_in, tickets):
    table = save.csv([("内容", "问题类型"), *tickets])
    assert rows_in({"beijing.csv": table, "shanghai.csv": table}) == tickets * 2


@pytest.mark.parametrize(
    "others",
    [
        [("美联航订购25架波音787客机", "gbk")],  # alone, chardet takes it for Big5
        [("申請退款三天了，錢還沒有入帳", "big5")] * 9,
    ],
)
def test_a_doubtful_text_follows_its_neighbours_encoding_and_a_minority_its_own(read, tickets, others):
    texts = [(text, "gbk") for text, _ in tickets * 15] + [*others, ("你好", "utf-8")]
    corpus = read({f"{n % 2}/{n}.txt": text.encode(encoding) for n, (text, encoding) in enumerate(texts)})
    assert corpus.texts == tuple(text for text, _ in texts)


def test_a_western_archive_keeps_its_accents(read):
    texts = [f"Málaga {n}" if n % 2 else f"it cost {n} £" for n in range(120)]
    for encoding in ("cp1252", "utf-8"):
        corpus = read({f"{n % 2}/{n}.txt": text.encode(encoding) for n, text in enumerate(texts)})
        assert corpus.texts == tuple(texts)


def test_utf16_documents_whose_bytes_look_like_controls(rows_in):
    rows = [("中短期还可维持震荡格局", "股票"), ("人社部：求职失业有帮助。", "时政")]
    assert rows_in({f"{label}/1.txt": text.encode("utf-16") for text, label in rows}) == rows


@pytest.mark.parametrize("ending", [b"\0", b"\0" * 7, b"\x1a", b"\r\n"])
def test_padding_is_no_part_of_a_document(rows_in, folders, tickets, ending):
    assert rows_in({name: text.encode("gbk") + ending for name, text in folders().items()}) == tickets


def test_paragraphs_know_their_document(read):
    corpus = read({"a/1.txt": "第一段。\n第二段。", "b/1.txt": "第三段。"}, paragraphs=True)
    assert corpus.texts == ("第一段。", "第二段。", "第三段。")
    assert (corpus.labels, corpus.parents) == (("a", "a", "b"), (0, 0, 1))


def test_a_folder_on_disk(tmp_path, folders, tickets):
    for name, text in folders("corpus/").items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    corpus = read_files(files_at([tmp_path / "corpus"]))
    assert sorted(zip(corpus.texts, corpus.labels, strict=True)) == sorted(tickets)
    with pytest.raises(InputError, match="no file or folder"):
        files_at([tmp_path / "missing"])


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"%PDF-1.7", "PDF"), (b"Rar!\x1a\x07", "ZIP"), (bytes(range(256)), "neither text nor")],
)
def test_other_kinds_of_file_are_named(save, read, content, reason):
    for data in (content, save.zip({"a/1": content, "b/1": content})):
        with pytest.raises(InputError, match=reason):
            read({"upload": data})
