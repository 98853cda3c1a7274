"""A table whose text and label columns are known becomes a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from textcls.corpus.corpus import Cell, Corpus, Label, ReadOptions, Receipt, Side, Skipped, cell_text
from textcls.corpus.label_sets import Unclear, read_labels, ticked_labels
from textcls.corpus.labels import unified_labels
from textcls.errors import ChoiceNeeded
from textcls.i18n import Message
from textcls.reading import limits
from textcls.reading.detect.columns import NO_ANSWER, filled, is_answer, is_error, is_number
from textcls.reading.detect.conventions import TOTAL, key
from textcls.reading.detect.ticks import PREFIX
from textcls.reading.paragraphs import paragraphs_of
from textcls.reading.table import NamedSplit, SourceTable, SpannedNumber

T = TypeVar("T")
_MERGING = {"xlsx", "xls", "html"}
_HEADER_AGAIN = Message("This row repeats the header.")


def corpus_of(name: str, table: SourceTable, options: ReadOptions, keep_all: bool) -> Corpus:
    """`keep_all` keeps the rows that have no text, in their places."""
    texts, paragraphs = _texts(table), options.paragraphs
    longest = max(map(len, texts), default=0)
    if longest > limits.MAX_TEXT_CHARACTERS:
        limits.check_text(table.sources[list(map(len, texts)).index(longest)], longest)
    left_out = {} if keep_all else _left_out(table, texts)
    rows: Sequence[int] = range(len(table))
    if left_out:
        rows = [row for row in rows if row not in left_out]
        texts = [texts[row] for row in rows]
    parents = None
    if paragraphs:
        divided = [paragraphs_of(text) or [""] for text in texts]
        parents = tuple(parent for parent, parts in enumerate(divided) for _ in parts)
        limits.check_shape(name, len(parents), len(table.columns))
        rows, texts = [rows[parent] for parent in parents], [part for parts in divided for part in parts]
    columns = {column: _at(cells, rows) for column, cells in table.columns.items()}
    receipt = table.receipt
    if _MERGING.intersection(receipt.formats):
        columns = {name: _unspanned(cells, name == receipt.label) for name, cells in columns.items()}
    if paragraphs and len(receipt.text) == 1:
        columns[receipt.text[0]] = tuple(texts)
    skipped = [Skipped(table.sources[row], reason) for row, reason in sorted(left_out.items()) if reason]
    sources, splits = _at(table.sources, rows), _at(table.halves, rows)
    labels = unified_labels(columns[receipt.label]) if receipt.label in columns else (None,) * len(texts)
    if errors := set(filter(is_error, set(labels))):
        skipped += [
            Skipped(sources[row], _no_label(label)) for row, label in enumerate(labels) if label in errors
        ]
    read = _labels(name, columns, receipt, options, _placeholders(labels, splits, errors)) or labels
    return Corpus(
        name=name,
        texts=tuple(texts),
        labels=read,
        sources=sources,
        columns=columns,
        sides=_sides(splits),
        parents=parents,
        receipt=replace(
            receipt,
            skipped=(*receipt.skipped, *skipped),
            multilabel=options.multilabel or tuple in map(type, read),
        ),
    )


def _unspanned(cells: tuple[Cell, ...], is_label: bool) -> tuple[Cell, ...]:
    return tuple(
        [(str(cell) if is_label else None) if type(cell) is SpannedNumber else cell for cell in cells]
    )


def _labels(
    name: str,
    columns: Mapping[str, Sequence[Cell]],
    receipt: Receipt,
    options: ReadOptions,
    blank: set[str | None],
) -> tuple[Label, ...]:
    if receipt.ticks:
        ticks = {column.removeprefix(PREFIX): columns[column] for column in receipt.ticks}
        return ticked_labels(ticks, options.multilabel)
    several = options.multilabel if receipt.layout == "table" else bool(options.multilabel)
    try:
        return read_labels(columns.get(receipt.label or "", ()), several, blank)
    except Unclear as doubt:
        message = Message("In {name}, is “{label}” one label, or several?", name=name, label=doubt.args[0])
        raise ChoiceNeeded(message, "multilabel", ("several", "one")) from None


def _placeholders(
    labels: tuple[str | None, ...], splits: Sequence[NamedSplit | None], errors: set[str | None]
) -> set[str | None]:
    """Benchmarks hide a test file's labels as -1. Beside other labels of that file, it is a class."""
    blank = errors | NO_ANSWER.intersection(labels)
    tested = {label for label, split in zip(labels, splits, strict=False) if split == "test"} or set(labels)
    if tested == {"-1"} and "-1" not in (
        label for label, split in zip(labels, splits, strict=False) if split == "train"
    ):
        blank.add("-1")
    return blank


def _no_label(error: str | None) -> Message:
    return Message(
        "The label is the spreadsheet error {error}, so this row counts as unlabelled.", error=error
    )


def _no_text(cells: Sequence[Cell]) -> Message:
    if error := next(filter(is_error, map(cell_text, cells)), None):
        return Message("The text is the spreadsheet error {error}.", error=error)
    return Message("There is no text here.")


def _at(values: tuple[T, ...], rows: Sequence[int]) -> tuple[T, ...]:
    return values if isinstance(rows, range) else tuple([values[row] for row in rows])


def _texts(table: SourceTable) -> list[str]:
    columns = [map(cell_text, table.columns[column]) for column in table.receipt.text]
    if len(columns) == 1:
        return [text if is_answer(text) else "" for text in columns[0]]
    return [" ".join(part for part in parts if is_answer(part)) for parts in zip(*columns, strict=True)]


def _left_out(table: SourceTable, texts: Sequence[str]) -> dict[int, Message | None]:
    """The rows that are no documents, and why. A blank row needs no reason."""
    receipt = table.receipt

    def cells(row: int) -> list[str]:
        return filled([column[row] for column in table.columns.values()])

    left_out: dict[int, Message | None] = {}
    heading = " ".join(receipt.text) if receipt.header else ""
    for row in [row for row, text in enumerate(texts) if not text or text == heading]:
        if not texts[row]:
            is_blank = receipt.layout == "lines" or not cells(row)
            left_out[row] = (
                None if is_blank else _no_text([table.columns[name][row] for name in receipt.text])
            )
        elif set(cells(row)) <= table.columns.keys():
            left_out[row] = _HEADER_AGAIN
    last = len(table) - 1
    if receipt.header and _is_total(cells(last)):
        left_out[last] = Message("This row is a total.")
    return left_out


def _is_total(cells: Sequence[str]) -> bool:
    return bool(cells) and bool(TOTAL.fullmatch(key(cells[0]))) and all(map(is_number, cells[1:]))


def _sides(halves: Sequence[NamedSplit | None]) -> tuple[Side | None, ...] | None:
    """A validation set trains, since we cross-validate. It tests if nothing else does."""
    present = set(halves)
    sides: dict[NamedSplit | None, Side | None] = {"train": "train", "test": "test", None: None}
    sides["dev"] = "train" if "test" in present else "test"
    if not {"train", "test"} <= {sides[half] for half in present}:
        return None
    return tuple(map(sides.__getitem__, halves))
