import resource
from contextlib import contextmanager
from datetime import date

import pytest

from textcls.corpus.corpus import Corpus, File, ReadOptions, Receipt, Skipped
from textcls.i18n import Message
from textcls.storage.project import Upload
from textcls.storage.shelf import Shelf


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
    return Upload(files, ReadOptions(text=("内容",), label="", layout="table"), corpus)


@pytest.fixture
def shelf():
    return Shelf("owner")


@pytest.fixture
def project(shelf, upload):
    return shelf.create(upload)


@pytest.fixture
def full_disk():
    """A context in which no file can grow past a size."""

    @contextmanager
    def limited(size):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return limited
