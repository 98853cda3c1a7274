"""A format is one file and one line of the registry."""

import pytest

from textcls.corpus.corpus import File, Receipt
from textcls.reading.formats.protocol import Format
from textcls.reading.formats.registry import FORMATS
from textcls.reading.read import read_batches, read_files
from textcls.reading.sources.files import bytes_of
from textcls.reading.table import table_of


def tables(given):
    rows = [record.split("\1") for record in bytes_of(given.file)[4:].decode().split("\2")]
    yield table_of(given.name, ("text", "label"), list(enumerate(rows, 1)), Receipt(formats=("toy",)))


@pytest.mark.parametrize("binary", [True, False])
def test_a_toy_format_is_read_whole_and_in_batches(monkeypatch, binary):
    monkeypatch.setitem(FORMATS, "toy", Format(lambda given: given.start.startswith(b"TOY!"), tables, binary))
    files = [File("a.toy", "TOY!味道很好\1好\2送得太慢\1差".encode())]
    for corpus in read_files(files), *read_batches(files):
        assert (corpus.texts, corpus.labels) == (("味道很好", "送得太慢"), ("好", "差"))
        assert corpus.receipt.formats == ("toy",)
