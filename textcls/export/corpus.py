"""The tables and arrays that users take away."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from scipy.sparse import save_npz

from textcls.analysis.overview import corpus_counts
from textcls.analysis.terms import TermTable
from textcls.atomic import written_whole
from textcls.corpus.added_columns import heading, spellings
from textcls.corpus.corpus import Cell, Corpus, Label, ReadOptions, Receipt
from textcls.corpus.edits import FIRST_LABEL, PICKED, first_label_column
from textcls.corpus.label_sets import label_cells, label_text
from textcls.corpus.labels import classes_in, names_in
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.export.tables import TableFormat, table_format, write_table
from textcls.export.workbook import MAX_CHARACTERS, MAX_ROWS, check_size
from textcls.features.counting import is_counted
from textcls.i18n import _
from textcls.reading.detect.columns import is_number
from textcls.reading.detect.roles import find_roles
from textcls.reading.detect.ticks import PREFIX
from textcls.reading.table import SourceTable
from textcls.topics.topics import Topics

_SAMPLE = 20_000
_TYPED = {"xlsx", "xls", "ods", "json", "jsonl", "parquet"}
_ID = re.compile("0[0-9]+|[0-9]{11,}")


@dataclass(frozen=True)
class Export:
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]  # read once
    literal: Sequence[str] = ()  # columns whose digits are text

    def write(self, file: BinaryIO, kind: TableFormat) -> None:
        write_table(file, kind, self.header, self.rows, self.literal)

    def content(self, kind: TableFormat) -> bytes:
        self.write(file := BytesIO(), kind)
        return file.getvalue()


def table_kinds(experiment: Experiment) -> tuple[TableFormat, ...]:
    """The kinds of file that can hold this corpus whole, also with spaces between its words."""
    lengths = corpus_counts(experiment).lengths
    fits = len(lengths) < MAX_ROWS and 2 * lengths.max(initial=0) <= MAX_CHARACTERS
    return ("xlsx", "csv") if fits else ("csv",)


def text_columns(corpus: Corpus) -> list[str]:
    """The columns whose digits must stay text: all where the source has types, and else those of ids."""
    receipt = corpus.receipt
    if _TYPED.intersection(receipt.formats):
        return [*corpus.columns, _label_column(corpus), *spellings(FIRST_LABEL)]
    ids = (
        name for name, cells in corpus.columns.items() if any(_ID.fullmatch(str(c)) for c in cells[:_SAMPLE])
    )
    return [*receipt.text, _label_column(corpus), *spellings(FIRST_LABEL), *ids]


def sides(experiment: Experiment) -> list[str]:
    """`train` or `test` for every row. A small corpus holds nothing out."""
    plan = experiment.plan
    tested = plan.split.held_out & plan.scorable & (not plan.small)
    return ["test" if is_test else "train" for is_test in tested.tolist()]


def segmented_corpus(experiment: Experiment) -> Export:
    """The words that the models see, with spaces between them."""
    corpus, tokens, labels = experiment.corpus, experiment.tokens, label_cells(experiment.labelling.labels)
    counted = {word for word in tokens.words if is_counted(word, experiment.feature_spec.stopwords)}
    side = sides(experiment)
    rows = (
        (corpus.sources[row], " ".join(filter(counted.__contains__, tokens.of(row))), labels[row], side[row])
        for row in experiment.rows.tolist()
    )
    header = tuple(map(heading, ("source", "text", "label", "split")))
    return Export(header, rows, header[1:3])


def save_segmented(experiment: Experiment, path: Path, inputs: Iterable[Path]) -> None:
    """As a table, or for any other suffix as the `text<TAB>label` lines that other tools read."""
    if path.suffix.lower() == ".xlsx":
        check_size(len(experiment.rows) + 1, 4)
    with written_whole(path, inputs) as file:
        export = segmented_corpus(experiment)
        if path.suffix.lower() in (".csv", ".xlsx"):
            export.write(file, table_format(path))
        else:
            for _source, text, label, _side in export.rows:
                file.write(f"{text}\t{' '.join(str(label or '').split())}\n".encode())


def present_columns(experiment: Experiment, ticked: bool = False) -> dict[str, Sequence[Cell]]:
    """The source's columns, with the present labels and, where a model has shaped any, the first ones."""
    corpus, labelling = experiment.own, experiment.labelling
    columns: dict[str, Sequence[Cell]] = {
        k: v for k, v in corpus.columns.items() if k not in corpus.receipt.ticks
    }
    columns[_label_column(corpus)] = label_cells(labelling.labels)
    if ticked:
        del columns[_label_column(corpus)]
        columns |= _ticks(labelling.labels[: len(corpus)], columns, corpus.receipt.text)
    if labelling.picked or any(labelling.labels[r] != labelling.first[r] for r in experiment.rows.tolist()):
        first = [
            PICKED if r in labelling.picked else cell for r, cell in enumerate(label_cells(labelling.first))
        ]
        columns[first_label_column(corpus) or heading(FIRST_LABEL, columns)] = first
    return columns


def _ticks(
    labels: Sequence[Label], beside: Mapping[str, Sequence[Cell]], text: Sequence[str]
) -> dict[str, Sequence[Cell]]:
    """Under the labels' bare names, unless those might be read back as something else."""
    ticks: dict[str, Sequence[Cell]] = {
        name: [None if label is None else int(name in label) for label in labels]
        for name in classes_in(labels)
    }
    columns = {name: tuple(cells) for name, cells in {**beside, **ticks}.items()}
    table = SourceTable(columns, ("",) * len(labels), Receipt(header=True))
    with suppress(InputError):
        found = find_roles("", table, ReadOptions(tuple(text)), None, ask=True).ticks
        if found == tuple(ticks) and ticks.keys().isdisjoint(beside) and not any(map(is_number, ticks)):
            return ticks
    return {PREFIX + name: cells for name, cells in ticks.items()}


def _label_column(corpus: Corpus) -> str:
    return corpus.receipt.label or heading("label", corpus.columns)


def corrected_corpus(experiment: Experiment, ticked: bool = False) -> Export:
    """With each row's side, which reading it back keeps. Removed rows are not in it."""
    corpus, columns = experiment.own, present_columns(experiment, ticked)
    stated = next((name for name in columns if name.casefold() in spellings("split") and corpus.sides), None)
    columns[stated or heading("split", columns)] = sides(experiment)
    rows = (tuple(cells[row] for cells in columns.values()) for row in experiment.rows.tolist())
    return Export(tuple(columns), rows, text_columns(corpus))


def label_changes(experiment: Experiment) -> Export:
    corpus, labelling = experiment.own, experiment.labelling
    changed = (
        r
        for r, old in enumerate(corpus.labels)
        if (old is None, names_in(old)) != (labelling.labels[r] is None, names_in(labelling.labels[r]))
        or r in labelling.removed
    )
    rows = (
        (
            corpus.sources[r],
            corpus.texts[r],
            label_text(corpus.labels[r]),
            label_text(labelling.labels[r]),
            r in labelling.removed,
        )
        for r in changed
    )
    header = (_("Source"), _("Text"), _("Original label"), _("Label"), _("Removed"))
    return Export(header, rows, header)


def vocabulary(term_table: TermTable) -> Export:
    """In the order of the matrix's columns."""
    rows = zip(
        range(len(term_table.names)),
        term_table.names,
        term_table.frequency.tolist(),
        term_table.idf.tolist(),
        strict=True,
    )
    header = _("file\x04column"), _("file\x04term"), _("file\x04documents"), "idf"
    return Export(header, rows, header[1:2])


def matrix_archive(experiment: Experiment, term_table: TermTable) -> bytes:
    """A ZIP of the TF-IDF matrix, for `scipy.sparse.load_npz`, with the names of its rows and columns."""
    sources, labels, side = (
        experiment.own.sources,
        label_cells(experiment.labelling.labels),
        sides(experiment),
    )
    documents = (
        (place, sources[row], labels[row], side[row]) for place, row in enumerate(term_table.rows.tolist())
    )
    matrix, buffer = BytesIO(), BytesIO()
    save_npz(matrix, term_table.matrix, compressed=False)
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("tfidf.npz", matrix.getvalue())
        archive.writestr("vocabulary.csv", vocabulary(term_table).content("csv"))
        archive.writestr(
            "documents.csv",
            Export((_("file\x04row"), *map(heading, ("source", "label", "split"))), documents).content("csv"),
        )
    return buffer.getvalue()


def with_topics(experiment: Experiment, found: Topics) -> Export:
    columns = present_columns(experiment)
    names: dict[int | None, str] = {topic.id: topic.name for topic in found.topics}
    added = [heading(name, columns) for name in ("topic", "topic_name")]
    topics = found.assignments
    rows = (
        (*(cells[row] for cells in columns.values()), topics[row], names.get(topics[row]))
        for row in experiment.rows.tolist()
    )
    return Export((*columns, *added), rows, (*text_columns(experiment.own), added[1]))
