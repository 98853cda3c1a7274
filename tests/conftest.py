import os
import resource
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

import textcls
from tests.tiny_encoder import write_encoder
from textcls.corpus.corpus import Corpus, Receipt
from textcls.corpus.labels import label_set
from textcls.paths import SAMPLES

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for servers and commands, whose idle threads would spin
settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, which may not be shipped with the project."""
    if not (SHARED / "corpora").is_dir():
        pytest.skip("the real corpora are not in ../shared/corpora")
    return SHARED / "corpora"


@pytest.fixture(scope="session")
def real(corpora):
    """(text, label) pairs of one file of a real corpus."""

    @cache
    def read(name):
        corpus = textcls.read_corpus(corpora / name)
        return list(zip(corpus.texts, corpus.labels, strict=True))

    return read


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the projects of whoever runs it."""
    monkeypatch.setenv("TEXTCLS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def news():
    return textcls.read_corpus(SAMPLES / "news.csv")


@pytest.fixture(scope="session")
def tickets():
    return textcls.read_corpus(SAMPLES / "tickets.csv")


@pytest.fixture(scope="session")
def corpus_of():
    def make(texts, labels=None, **columns):
        texts, labels = tuple(texts), tuple(labels or [None] * len(texts))
        cells = {name: tuple(values) for name, values in {"text": texts, "label": labels, **columns}.items()}
        sources = tuple(f"made:{row}" for row in range(len(texts)))
        return Corpus(
            "made", texts, labels, sources, cells, receipt=Receipt(text=("text",), label="label", header=True)
        )

    return make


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


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folder of an encoder that needs no network."""
    return write_encoder(tmp_path_factory.mktemp("encoder") / "tiny")


@pytest.fixture(scope="session")
def few_labels(news, corpus_of):
    """The news, with every fourth label."""
    return corpus_of(news.texts, [None if row % 4 else label for row, label in enumerate(news.labels)])


@pytest.fixture(scope="session")
def mixed(news, corpus_of):
    """Several labels: a third of the news joined in pairs, and travel as what no label applies to."""
    rows = [(text, {label} - {"旅游"}) for text, label in zip(news.texts, news.labels, strict=True)]
    Random(0).shuffle(rows)
    pairs = [(a + b, ones | others) for (a, ones), (b, others) in zip(rows[:80], rows[80:160], strict=True)]
    texts, labels = zip(*pairs, *rows[160:], strict=True)
    return corpus_of(texts, [label_set(names) for names in labels])
