"""Labels a file a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import chain, islice
from math import floor
from typing import BinaryIO

from textcls.api.exports import present_columns, text_columns
from textcls.api.tally import Labelled, Tally
from textcls.api.uploading import Delivery
from textcls.classifier.classifier import ADDED_COLUMNS, Classifier
from textcls.corpus.corpus import Cell, Corpus, File, ReadOptions
from textcls.corpus.reading.read import read_batches
from textcls.evaluation.filing import assured_precision, plan_filing
from textcls.experiment import Experiment
from textcls.i18n import Message
from textcls.progress import listener, report
from textcls.storage.tables import Kind, unused_name, write_table

_BATCH = 20_000
_MOST_HELD = 60_000  # rows; more are read again, so that memory stays level


def promise(classifier: Classifier, precision: float) -> Message:
    """What asking for this precision means for texts like those of training."""
    filing = plan_filing(classifier.calibration, precision)
    if filing.filed:
        return Message(
            "To be right {precision:.0%} of the time, this files about {filed:.0%} of the texts and leaves "
            "{left:.0%} for you.",
            precision=precision,
            filed=filing.filed,
            left=1 - filing.filed,
        )
    most = floor(100 * assured_precision(classifier.calibration).max(initial=0)) / 100
    if most < 0.5 or filing.threshold:
        return Message(
            "The labelled data supports no promise yet, so every text needs review. Label more documents."
        )
    return Message(
        "The labelled data cannot support being right {precision:.0%} of the time, so every text needs "
        "review. Ask for {most:.0%} or less, or label more documents.",
        precision=precision,
        most=most,
    )


def class_guards(classifier: Classifier, precision: float) -> Iterator[Message]:
    """Where the promise for one class sends more rows to review."""
    filing = plan_filing(classifier.calibration, precision)
    if not filing.filed:
        return
    for number, needed in filing.labels_needed.items():
        yield Message(
            "Every text taken for “{name}” needs review: too few such answers have proved right. About "
            "{needed:,} more labels of that class would help.",
            name=classifier.classes[number],
            needed=needed,
        )
    if filing.guarded is not None:
        yield Message(
            "The model often misses “{name}”, so texts that might belong to it need review too.",
            name=classifier.classes[filing.guarded],
        )


def texts_to_label(
    classifier: Classifier, files: Sequence[File], options: ReadOptions, kind: Kind
) -> Iterable[Corpus]:
    """For xlsx the files are read through first, so that too large a table is refused before the work."""
    read = partial(read_batches, files, options, classifier.receipt)
    if kind != "xlsx":
        return read()
    from textcls.storage.workbook import check_cells, check_size  # XlsxWriter is slow to import

    rows = 1
    held: list[Corpus] = []
    for batch in read():
        report(Message("Checking that the table fits in a sheet"))
        check_cells(batch.columns.values(), rows)
        rows += len(batch)
        check_size(rows, len(batch.columns) + len(ADDED_COLUMNS))
        held = [*held, batch] if rows <= _MOST_HELD else []
    return held or read()


def label_table(
    classifier: Classifier, batches: Iterable[Corpus], file: BinaryIO, kind: Kind, precision: float
) -> Labelled:
    """Writes every row with its label, confidence and review flag. Memory does not grow with the rows."""
    tally, batches = Tally(classifier, precision), iter(batches)
    first = next(batches)
    added = [unused_name(name, first.columns) for name in ADDED_COLUMNS]
    rows = (
        (*cells, *answer)
        for batch in chain([first], batches)
        for cells, answer in zip(
            zip(*batch.columns.values(), strict=True), _answers(batch, tally), strict=True
        )
    )
    write_table(file, kind, [*first.columns, *added], rows, [*text_columns(first), added[0]])
    return tally.result(first)


def complete_corpus(
    classifier: Classifier, experiment: Experiment, file: BinaryIO, kind: Kind, precision: float
) -> Labelled:
    """Writes the whole corpus. Only unlabelled rows get an answer; `final_label` has every row's label."""
    corpus, labels, tally = experiment.own, experiment.labelling.labels, Tally(classifier, precision)
    columns = present_columns(experiment)
    added = [unused_name(name, columns) for name in (*ADDED_COLUMNS, "final_label")]
    if kind == "xlsx":
        from textcls.storage.workbook import check_cells, check_size  # XlsxWriter is slow to import

        check_size(len(experiment.rows) + 1, len(columns) + len(added))
        check_cells(([cells[row] for row in experiment.rows.tolist()] for cells in columns.values()), 1)
    answers = chain.from_iterable(_answers(batch, tally) for batch in _unlabelled(experiment))

    def completed(row: int) -> tuple[Cell, ...]:
        answer = (None, None, False) if labels[row] else next(answers)
        return *(cells[row] for cells in columns.values()), *answer, labels[row] or answer[0]

    literal = [*text_columns(corpus), added[0], added[-1]]
    write_table(file, kind, [*columns, *added], map(completed, experiment.rows.tolist()), literal)
    return tally.result(corpus)


def labelled_file(
    classifier: Classifier, source: Delivery | Experiment, kind: Kind, precision: float
) -> tuple[bytes, Labelled]:
    file = BytesIO()
    if isinstance(source, Experiment):
        labelled = complete_corpus(classifier, source, file, kind, precision)
    else:
        batches = texts_to_label(classifier, source.files, source.options, kind)
        labelled = label_table(classifier, batches, file, kind, precision)
    return file.getvalue(), labelled


def _answers(batch: Corpus, tally: Tally) -> Iterator[tuple[Cell, ...]]:
    report(Message("Labelling: {rows:,} rows done", rows=tally.rows))
    silence = listener.set(None)
    predictions = tally.classifier.classify(batch.texts, tally.precision)
    listener.reset(silence)
    tally.add(batch, predictions)
    return zip(*predictions.columns.values(), strict=True)


def _unlabelled(experiment: Experiment) -> Iterator[Corpus]:
    labels = experiment.labelling.labels
    texts = (experiment.own.texts[row] for row in experiment.rows.tolist() if labels[row] is None)
    while batch := tuple(islice(texts, _BATCH)):
        yield Corpus("", batch, (None,) * len(batch), ("",) * len(batch))
