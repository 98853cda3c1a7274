"""Parquet."""

from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from textcls.corpus.corpus import Cell, File, Receipt
from textcls.corpus.reading import limits
from textcls.corpus.reading.files import opened, size_of
from textcls.corpus.reading.json_tables import plain_cell
from textcls.corpus.reading.refusals import refusing_damage
from textcls.corpus.reading.table import Row, Table, chunks, table_of, unique_names
from textcls.i18n import Message
from textcls.progress import report

_BATCH_ROWS = 128  # few, because one stored text can stand for any number of rows


def parquet_tables(file: File, streaming: bool) -> Iterator[Table]:
    import pyarrow.parquet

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
