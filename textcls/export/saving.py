"""The tables and reports that a command may be asked to write."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from textcls.atomic import written_whole
from textcls.export.corpus import Export
from textcls.export.document import Document
from textcls.export.rendering import rendered, report_format
from textcls.export.tables import table_format
from textcls.views.tables import Table


@contextmanager
def saving_table(
    path: Path | None, inputs: Iterable[Path]
) -> Iterator[Callable[[Callable[[], Export]], None]]:
    """A name that will not do is refused before the work."""
    if path is None:
        yield lambda _make: None
        return
    kind = table_format(path)
    with written_whole(path, inputs) as file:
        yield lambda make: make().write(file, kind)


@contextmanager
def saving_report(
    path: Path | None, inputs: Iterable[Path]
) -> Iterator[Callable[[Callable[[], Document]], object]]:
    if path is None:
        yield lambda _make: None
        return
    kind = report_format(path)
    with written_whole(path, inputs) as file:
        yield lambda make: file.write(rendered(make(), kind))


def table_export(table: Table) -> Export:
    return Export(
        table.header,
        ([round(cell, 6) if isinstance(cell, float) else cell for cell in row] for row in table.rows),
        table.header,
    )
