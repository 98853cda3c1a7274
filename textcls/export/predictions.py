"""Labels a file a batch at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from io import BytesIO
from itertools import chain, islice
from typing import BinaryIO

from textcls.corpus.added_columns import heading
from textcls.corpus.corpus import Cell, Corpus, File, Label, ReadOptions
from textcls.corpus.label_sets import label_text
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import present_columns, text_columns
from textcls.export.own_sheet import extend_sheet, open_sheet
from textcls.export.tables import TableFormat, write_table
from textcls.export.workbook import check_cells, check_size
from textcls.i18n import Message
from textcls.prediction.classifier import Classifier
from textcls.prediction.stats import PredictionStats, PredictionSummary
from textcls.progress import listener, report
from textcls.project.project import Project
from textcls.project.uploads import Upload
from textcls.reading.read import read_batches

FINAL = "final_label"
_BATCH = 20_000
_MOST_HELD = 60_000  # rows; more are read again, so that memory stays level


def texts_to_label(
    classifier: Classifier, files: Sequence[File], options: ReadOptions, kind: TableFormat = "csv"
) -> Iterable[Corpus]:
    """For xlsx the files are read through first, so that too large a table is refused before the work."""
    read = partial(read_batches, files, options, classifier.receipt)
    if kind != "xlsx":
        return read()
    rows = 1
    held: list[Corpus] = []
    for batch in read():
        report(Message("Checking that the table fits in a sheet"))
        check_cells(batch.columns.values(), rows)
        rows += len(batch)
        check_size(rows, len(batch.columns) + len(classifier.added_columns))
        held = [*held, batch] if rows <= _MOST_HELD else []
    return held or read()


def label_table(
    classifier: Classifier,
    batches: Iterable[Corpus],
    file: BinaryIO,
    kind: TableFormat,
    precision: float,
    files: Sequence[File] = (),
    reviews: tuple[tuple[str, Label], ...] = (),
) -> PredictionSummary:
    """Writes every row with its label, confidence and review flag. An xlsx in `files` comes back itself."""
    stats, batches = PredictionStats(classifier, precision), iter(batches)
    first = next(batches)
    added = [heading(name, first.columns) for name in (*classifier.added_columns, *[FINAL] * bool(reviews))]
    answered = (
        (batch, _reviewed(batch, _answers(batch, stats), dict(reviews))) for batch in chain([first], batches)
    )
    if sheet := kind == "xlsx" and open_sheet(files, first):
        placed = chain.from_iterable(zip(batch.sources, answers, strict=True) for batch, answers in answered)
        extend_sheet(file, sheet, first, added, placed)
    else:
        rows = (
            (*cells, *answer)
            for batch, answers in answered
            for *cells, answer in zip(*batch.columns.values(), answers, strict=True)
        )
        write_table(
            file,
            kind,
            [*first.columns, *added],
            rows,
            [*text_columns(first), added[0], added[-1]],
            first.receipt.sheet,
        )
    return stats.result(first)


def complete_corpus(
    classifier: Classifier,
    experiment: Experiment,
    file: BinaryIO,
    kind: TableFormat,
    precision: float,
    files: Sequence[File] = (),
) -> PredictionSummary:
    """Writes the whole corpus. Only unlabelled rows get an answer; `final_label` has every row's label."""
    corpus, labels, rows = experiment.own, experiment.labelling.labels, experiment.rows.tolist()
    stats, columns = PredictionStats(classifier, precision), present_columns(experiment)
    added = [heading(name, columns) for name in (*classifier.added_columns, FINAL)]
    if kind == "xlsx":
        check_size(len(rows) + 1, len(columns) + len(added))
        check_cells(([cells[row] for row in rows] for cells in columns.values()), 1)
    answers = chain.from_iterable(_answers(batch, stats) for batch in _unlabelled(experiment))

    def completed(row: int) -> tuple[Cell, ...]:
        own = label_text(labels[row])
        answer = (
            (None, None, row in experiment.labelling.partly_labelled, None)[: len(added) - 1]
            if own
            else next(answers)
        )
        return *(cells[row] for cells in columns.values()), *answer, own or answer[0]

    if sheet := kind == "xlsx" and open_sheet(files, corpus):
        is_edited = labels[: len(corpus)] != corpus.labels
        columns = {
            name: cells
            for name, cells in columns.items()
            if cells is not corpus.columns.get(name) and is_edited
        }
        placed = ((corpus.sources[row], completed(row)) for row in rows)
        extend_sheet(file, sheet, corpus, [*columns, *added], placed)
    else:
        literal = [*text_columns(corpus), added[0], added[-1]]
        write_table(file, kind, [*columns, *added], map(completed, rows), literal, corpus.receipt.sheet)
    return stats.result(corpus)


def labelled_file(
    classifier: Classifier,
    source: Upload | Experiment,
    kind: TableFormat,
    precision: float,
    project: Project | None = None,
    reviews: tuple[tuple[str, Label], ...] = (),
) -> tuple[bytes, PredictionSummary]:
    file = BytesIO()
    if isinstance(source, Experiment):
        labelled = complete_corpus(
            classifier, source, file, kind, precision, project.files() if project else ()
        )
    else:
        batches = texts_to_label(classifier, source.files, source.options, kind)
        labelled = label_table(classifier, batches, file, kind, precision, source.files, reviews)
    return file.getvalue(), labelled


def _answers(batch: Corpus, stats: PredictionStats) -> Iterator[tuple[Cell, ...]]:
    report(Message("Labelling: {rows:,} rows done", rows=stats.rows))
    silence = listener.set(None)
    predictions = stats.classifier.classify(batch.texts, stats.precision)
    listener.reset(silence)
    stats.add(batch, predictions)
    return zip(*predictions.columns.values(), strict=True)


def _reviewed(
    batch: Corpus, answers: Iterable[tuple[Cell, ...]], reviews: Mapping[str, Label]
) -> Iterator[tuple[Cell, ...]]:
    """A person's answer ends the need for review, and is the final label."""
    for text, (label, confidence, doubt, *more) in zip(batch.texts, answers, strict=True):
        own = label_text(reviews.get(text))
        yield label, confidence, doubt and not own, *more, *[own or label] * bool(reviews)


def doubted_texts(classifier: Classifier, upload: Upload, precision: float) -> dict[str, Label]:
    """Those that need review, with the model's answer. The batches are those that labelling judges."""
    doubted: dict[str, Label] = {}
    for batch in texts_to_label(classifier, upload.files, upload.options):
        said = classifier.classify(batch.texts, precision)
        answers = zip(batch.texts, said.labels, said.needs_review.tolist(), strict=True)
        doubted |= {text: label for text, label, doubt in answers if doubt and label is not None}
    return doubted


def _unlabelled(experiment: Experiment) -> Iterator[Corpus]:
    labels = experiment.labelling.labels
    texts = (experiment.own.texts[row] for row in experiment.rows.tolist() if labels[row] is None)
    while batch := tuple(islice(texts, _BATCH)):
        yield Corpus("", batch, (None,) * len(batch), ("",) * len(batch))
