"""The example files and the real corpora, read with no options."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from textcls.corpus.corpus import ReadOptions
from textcls.errors import InputError
from textcls.reading.read import read_files, read_lines, read_table
from textcls.reading.sources.files import files_at

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
EXPORTS = INPUTS.with_name("exports")
EXPORTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))


def test_every_example_has_an_expectation():
    assert {path.name for path in INPUTS.iterdir()} == {*EXPECTED, "expected.json"}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "rows" in EXPECTED[name]])
def test_example_gives_its_rows(name):
    corpus = read_files(files_at([INPUTS / name]))
    order = sorted if name.endswith(".zip") else list
    assert order(map(list, zip(corpus.texts, corpus.labels, strict=True))) == order(EXPECTED[name]["rows"])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "rows" not in EXPECTED[name]])
def test_example_is_refused_by_name(name):
    with pytest.raises(InputError, match=EXPECTED[name]["error"]):
        read_files(files_at([INPUTS / name]))


@pytest.mark.parametrize("name", EXPORTED)
def test_an_export_gives_its_rows_or_names_the_cause(name):
    expected = EXPORTED[name]
    try:
        corpus = read_files(files_at([EXPORTS / name]))
    except InputError as error:
        assert expected["error"] in f"{error} --{getattr(error, 'option', '')}"
    else:
        rows = [
            (text, tuple(sorted(label)) if isinstance(label, list) else label)
            for text, label in expected["rows"]
        ]
        assert Counter(zip(corpus.texts, corpus.labels, strict=True)) == Counter(rows)


@pytest.mark.parametrize(
    ("folder", "train", "test", "classes"),
    [
        ("thucnews", 33_590, 10_000, 10),
        ("waimai", 9_597, 2_390, 2),
        ("fudan", 2_211, 605, 10),
        ("weibo", 3_306, 200, 4),
        ("tnews", 1_185, 2_010, 15),
        ("banking77", 10_003, 3_080, 77),
        ("sogou", 4_800, 1_200, 10),
    ],
)
def test_corpus_in_halves(corpora, folder, train, test, classes):
    options = ReadOptions(("sentence",), "label") if folder == "tnews" else ReadOptions()
    corpus = read_files(files_at([corpora / folder]), options)
    assert Counter(corpus.sides) == {"train": train, "test": test}
    assert len(set(corpus.labels)) == classes
    assert corpus.receipt.encodings == (("gb18030",) if folder in ("weibo", "sogou") else ("utf-8",))


@pytest.mark.parametrize(
    ("folder", "rows", "blank", "classes"),
    [
        ("reviews", 21_107, 2, {"pos", "neg"}),
        ("sms-spam", 5_574, 0, {"ham", "spam"}),
        ("textbook", 6, 0, {"0", "1"}),
    ],
)
def test_corpus_in_one_piece(corpora, folder, rows, blank, classes):
    corpus = read_files(files_at([corpora / folder]))
    assert (len(corpus), len(corpus.receipt.skipped), set(corpus.labels)) == (rows - blank, blank, classes)


def test_numbers_are_a_table_but_no_corpus(corpora):
    files = files_at([corpora / "dating"])
    with pytest.raises(InputError, match="Learn page"):
        read_files(files)
    assert list(map(len, read_table(files[0]).values())) == [1000] * 4


def test_stop_list_loses_its_mark_and_padding(corpora):
    (file,) = files_at([corpora / "stopwords"])
    lines = file.content.read_text("utf-8-sig").split("\n")
    assert read_lines(file) == tuple(line.strip() for line in lines if line.strip())
    assert "的" in read_lines(file)


def test_text_and_archives_need_no_heavy_library():
    script = (
        "import sys; from textcls.reading.read import files_at, read_files\n"
        "for path in sys.argv[1:]: read_files(files_at([path]))\n"
        "print({'pandas', 'pyarrow', 'sklearn'} & set(sys.modules))"
    )
    paths = [INPUTS / name for name in ("gbk.csv", "records.json", "mac-folders.zip")]
    assert subprocess.check_output([sys.executable, "-c", script, *paths], text=True).strip() == "set()"
