from datetime import date

import pytest

from textcls.corpus.corpus import Corpus, File, ReadOptions, Receipt, Skipped
from textcls.i18n import Message
from textcls.project.store import ProjectStore
from textcls.project.stored_corpus import StoredCorpus


@pytest.fixture
def upload():
    texts = ("快递太慢", "味道很好", "还行")
    skipped = Skipped("a.csv:5", Message("The row has {count} cells.", count=3))
    corpus = Corpus(
        name="评论",
        texts=texts,
        labels=("差", "好", None),
        sources=("a.csv:2", "a.csv:3", "a.csv:4"),
        columns={"内容": texts, "日期": (date(2024, 1, 2), None, 7)},
        sides=("train", "test", None),
        parents=(0, 0, 1),
        receipt=Receipt(formats=("csv",), text=("内容",), header=True, skipped=(skipped,)),
    )
    files = (File("a.csv", b"\xff\0"), File("empty", b""), File("b/c.csv", b"c"))
    return StoredCorpus(files, ReadOptions(text=("内容",), label="", layout="table"), corpus)


@pytest.fixture
def store():
    return ProjectStore("owner")


@pytest.fixture
def project(store, upload):
    return store.create(upload)
