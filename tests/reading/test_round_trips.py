"""Random corpora, written in every layout, format and encoding, are read back equal."""

import gzip
import html
import io
import json
import tarfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from textcls.errors import InputError
from textcls.export.corpus import Export
from textcls.reading.read import read_batches, read_lines


def table_bytes(kind, *table):
    return Export(*table).content(kind)


SIMPLIFIED = [
    "申请退款三天了",
    "钱还没有到账",
    "快递一直没有更新",
    "我们需要一张发票",
    "这个问题什么时候解决",
]
TRADITIONAL = [
    "申請退款三天了",
    "錢還沒有入帳",
    "包裹一直沒有更新",
    "我們需要一張發票",
    "這個問題什麼時候解決",
]
WESTERN = [
    "the café charged me twice",
    "my parcel’s in Málaga",
    "please send £5 back",
    "nobody rang the bell",
]
PHRASES = {
    "utf-8": SIMPLIFIED + WESTERN + ["𠮷祥路关门了😢", "one\u2028line\x85still"],
    "utf-8-sig": SIMPLIFIED,
    "utf-16": SIMPLIFIED + WESTERN,
    "gb18030": [*SIMPLIFIED, "𠮷祥路的自提点关门了"],
    "big5": TRADITIONAL,
    "cp1252": WESTERN,
}
MARKS = [" ", ", ", ",", ";", "|", ' "', '" ', "'", "\\", " <3 "]
LABELS = ["01", "1", "NA", "None", "null", "true", "refund", "late parcel", "-1"]
HEADERS = [("text", "label"), ("Review", "Category"), ("sentence", "intent")]
few = settings(max_examples=12)


@st.composite
def corpora(draw, encoding="utf-8", marks=MARKS):
    """Rows of (text, label), with each class at least three times and no text twice."""
    phrase = st.sampled_from(PHRASES[encoding])
    classes = draw(st.lists(st.sampled_from(LABELS), min_size=2, max_size=4, unique=True))
    labels = draw(st.permutations(classes * draw(st.integers(3, 5))))
    return [
        (f"{draw(phrase)}{draw(st.sampled_from(marks))}{draw(phrase)} #{number}", label)
        for number, label in enumerate(labels)
    ]


@pytest.mark.parametrize("encoding", PHRASES)
@given(data=st.data())
def test_delimited(save, rows_in, encoding, data):
    rows = data.draw(corpora(encoding, [*MARKS, "\n", "\r\n"]))
    header = data.draw(st.lists(st.sampled_from(HEADERS), max_size=1))
    direction = data.draw(st.sampled_from([1, -1]))
    text = save.csv(
        [row[::direction] for row in header + rows],
        delimiter=data.draw(st.sampled_from(",;\t|")),
        lineterminator=data.draw(st.sampled_from(["\r\n", "\n"])),
        quoting=data.draw(st.integers(0, 1)),
    )
    name = data.draw(st.sampled_from(["a.csv", "a.txt", "a.xls", "a"]))
    assert rows_in({name: text.encode(encoding)}) == rows


def as_ods(save, rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(html.escape(text)) for text in row) for row in [HEADERS[0], *rows])
    return save.ods("".join(f"<table:table-row>{line}</table:table-row>" for line in lines))


def as_records(rows):
    return [{"id": number, "text": text, "label": label} for number, (text, label) in enumerate(rows)]


FORMATS = {
    "xlsx": lambda save, rows: save.xlsx(data=[HEADERS[1], *rows]),
    "xlsx without a header": lambda save, rows: save.xlsx(data=rows),
    "ods": as_ods,
    "parquet": lambda save, rows: save.parquet([HEADERS[0], *rows]),
    "json": lambda save, rows: json.dumps(as_records(rows), indent=1),
    "json in an envelope": lambda save, rows: json.dumps({"code": 0, "data": as_records(rows)}),
    "json by column": lambda save, rows: json.dumps(
        dict(zip(HEADERS[0], zip(*rows, strict=True), strict=True))
    ),
    "json lines": lambda save, rows: "\n".join(
        json.dumps(row, ensure_ascii=False) for row in as_records(rows)
    ),
    "tabs without quoting": lambda save, rows: "".join(f"{label}\t{text}\n" for text, label in rows),
    "html": lambda save, rows: (
        "<table>" + "".join(f"<tr><td>{html.escape(text)}<td>{label}" for text, label in [HEADERS[0], *rows])
    ),
    "gzip": lambda save, rows: gzip.compress(save.csv(rows).encode()),
    "table in a zip": lambda save, rows: save.zip({"data/all.csv": save.csv(rows), "data/README": "Hello"}),
}


@pytest.mark.parametrize("name", FORMATS)
@few
@given(rows=corpora())
def test_other_formats(save, rows_in, name, rows):
    assert rows_in({"data": FORMATS[name](save, rows)}) == rows


@few
@given(rows=corpora())
def test_fasttext(rows_in, rows):
    rows = [(text, label.replace(" ", "_")) for text, label in rows]
    assert rows_in({"data": "".join(f"__label__{label} {text}\n" for text, label in rows)}) == rows


def as_tar(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize("encoding", PHRASES)
@few
@given(data=st.data())
def test_folder_per_class(save, read, encoding, data):
    rows = data.draw(corpora(encoding, [*MARKS, "\n"]))
    top = data.draw(st.sampled_from(["", "corpus/", "course/week 3/语料/"]))
    sides = data.draw(st.sampled_from([[""], ["train/", "test/"]]))
    members = {
        f"{top}{side}{label}/{number}.txt": text.encode(encoding)
        for side in sides
        for number, (text, label) in enumerate(rows)
    }
    corpus = read(
        data.draw(st.sampled_from([members, {"a.zip": save.zip(members)}, {"a.tgz": as_tar(members)}]))
    )
    assert list(zip(corpus.texts, corpus.labels, strict=True)) == rows * len(sides)
    assert corpus.sides == (("train",) * len(rows) + ("test",) * len(rows) if sides[0] else None)


@pytest.mark.parametrize("encoding", PHRASES)
@few
@given(data=st.data())
def test_file_per_class(save, rows_in, encoding, data):
    # Three lines that each hold one comma would be a table.
    drawn = data.draw(corpora(encoding, [mark for mark in MARKS if mark.strip() not in (",", ";", "|")]))
    rows = [(text, f"class {chr(97 + LABELS.index(label))}") for text, label in drawn]
    extension = data.draw(st.sampled_from(["txt", "xlsx"]))
    files = {}
    for label in {label for _, label in rows}:
        texts = [text for text, other in rows if other == label]
        lines = "\r\n".join(texts).encode(encoding)
        files[f"{label}.{extension}"] = lines if extension == "txt" else save.xlsx(data=zip(texts))
    assert sorted(rows_in(dict(sorted(files.items())))) == sorted(rows)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@few
@given(rows=corpora(marks=[*MARKS, "\n"]), start=st.sampled_from(["=", "+", "-", "@", "'=", "'"]))
def test_our_own_exports(read, kind, rows, start):
    header = [
        "id",
        "day",
        "text",
        "original_label",
        "predicted_label",
        "confidence",
        "needs_review",
        "label",
        "split",
    ]
    table = [
        (
            f"0{n}",
            date(2024, 1, 2),
            start + text,
            "old",
            "guess",
            0.5,
            True,
            start + label,
            "train" if n % 3 else "test",
        )
        for n, (text, label) in enumerate(rows)
    ]
    corpus = read({f"export.{kind}": table_bytes(kind, header, table, ["text", "label"])})
    written = dict(zip(header, zip(*table, strict=True), strict=True))
    assert list(corpus.columns) == header
    assert (corpus.texts, corpus.labels, corpus.sides) == (
        written["text"],
        written["label"],
        written["split"],
    )
    assert corpus.columns["id"] == written["id"]


EXAMPLES = sorted(
    path for path in (Path(__file__).parent / "inputs").iterdir() if path.name != "expected.json"
)


@pytest.fixture(scope="module")
def samples(save, tickets):
    written = [write(save, tickets) for write in FORMATS.values()] + [as_tar({"a/1": b"one", "b/1": b"two"})]
    return [
        data.encode() if isinstance(data, str) else data
        for data in written + [p.read_bytes() for p in EXAMPLES]
    ]


@settings(max_examples=400)
@given(random=st.randoms(use_true_random=True))
def test_damage_raises_only_input_error(save, read, samples, random):
    data = bytearray(random.choice(samples))
    for _ in range(random.randint(1, 4)):
        start = random.randint(0, len(data))
        patch = random.choice([b"", b"\0", b'"', b"\n", b",", b"\xff\xfe", random.randbytes(4)])
        data[start : start + random.choice([0, len(patch), len(patch), 40, len(data)])] = patch
    files = save.files({"damaged": bytes(data)})
    with suppress(InputError):
        corpus = read({"damaged": bytes(data)})
        assert len(corpus.texts) == len(corpus.labels) == len(corpus.sources) > 0
    with suppress(InputError):
        assert all(map(len, read_batches(files)))
    with suppress(InputError):
        assert all(read_lines(files[0]))


PIECES = st.sampled_from(
    [
        '"',
        '""',
        ",",
        "\t",
        ";",
        "|",
        "，",
        " ",
        "\n",
        "\r\n",
        "\r",
        "\n\n",
        "text,label\n",
        "退款",
        "a b",
        "1",
    ]
)
LETTERS = st.builds(
    lambda pieces, times: "".join(pieces) * times,
    st.lists(PIECES, max_size=8),
    st.sampled_from([1, 2, 40, 700]),
)
WRITERS = {
    "csv": lambda save, rows: save.csv(rows),
    "csv, all quoted": lambda save, rows: save.csv(rows, quoting=1),
    "tabs": lambda save, rows: save.csv(rows, delimiter="\t"),
    "pandas": lambda save, rows: pd.DataFrame(rows[1:], columns=rows[0]).to_csv(
        index=False, lineterminator="\r\n"
    ),
    "ours": lambda save, rows: table_bytes("csv", rows[0], rows[1:]),
}


def looks_like_rows(text):
    lines = io.StringIO(f"{text}\tlabel", newline="").readlines()
    return len(lines) > 1 and all(line.count("\t") == 1 for line in lines)


@pytest.mark.parametrize("writer", WRITERS)
@settings(max_examples=150)
@given(st.lists(st.tuples(LETTERS, LETTERS, st.sampled_from(["好", "差", "a, b"])), min_size=1, max_size=8))
def test_a_well_formed_table_keeps_its_rows_and_cells(save, rows_in, writer, drawn):
    rows = [(f"{before}信{number}{after}", label) for number, (before, after, label) in enumerate(drawn)]
    if writer == "tabs":  # lines that each look like a row are read as rows between two stray quotes
        assume(not any(map(looks_like_rows, dict(rows))))
    assert rows_in({"a.csv": WRITERS[writer](save, [("text", "label"), *rows])}) == rows
