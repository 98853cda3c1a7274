"""A table that a command may be asked to write."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from textcls.atomic import written_whole
from textcls.export.corpus import Export
from textcls.export.tables import table_format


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
