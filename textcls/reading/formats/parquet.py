"""Parquet."""

from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from textcls.corpus.corpus import Cell, File, Receipt
from textcls.i18n import Message
from textcls.progress import report
from textcls.reading import limits
from textcls.reading.formats.json import plain_cell
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.refusals import refusing_damage
from textcls.reading.sources.files import opened, size_of
from textcls.reading.table import Row, SourceTable, chunks, table_of, unique_names

_BATCH_ROWS = 128  # few, because one stored text can stand for any number of rows


def _tables(given: Input) -> Iterator[SourceTable]:
    import pyarrow.parquet

    file, streaming = given.file, given.streaming
    with opened(file) as stream:
        with refusing_damage(file.name):
            parquet = pyarrow.parquet.ParquetFile(stream, buffer_size=limits.MEGABYTE, pre_buffer=False)
            names = unique_names(parquet.schema_arrow.names)
            total = parquet.metadata.num_rows
            groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
            stated = sum(group.total_byte_size for group in groups)
        limits.check_shape(file.name, 0 if streaming else total, len(names))
        limits.check_unpacked(file.name, 0 if streaming else stated, packed=size_of(file))
        for chunk in chunks(_rows(file, parquet, streaming), len(names)):
            if total > len(chunk):
                report(Message("Reading {name}", name=file.name), min(1, chunk[-1][0] / total))
            yield table_of(file.name, names, chunk, Receipt(formats=("parquet",)))


def _rows(file: File, parquet: Any, streaming: bool) -> Iterator[Row]:
    number, size, packed = 1, 0, size_of(file)
    with refusing_damage(file.name):
        for batch in parquet.iter_batches(_BATCH_ROWS, use_threads=False):
            size = batch.nbytes + (0 if streaming else size)
            limits.check_unpacked(file.name, size, packed)
            columns = [list(map(_cell, column.to_pylist())) for column in batch.columns]
            yield from enumerate(zip(*columns, strict=True), number)
            number += batch.num_rows


def _cell(value: object) -> Cell:
    if isinstance(value, bytes):
        value = value.decode("utf-8", "replace")
    if value is None or isinstance(value, str | int | float | list | dict):
        return plain_cell(value)
    return value if isinstance(value, date | time | timedelta) else str(value)


FORMAT = Format(lambda given: given.start.startswith(b"PAR1\x15"), _tables, binary=True)
