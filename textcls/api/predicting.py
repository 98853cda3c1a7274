"""Labels a file a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain
from math import floor
from typing import BinaryIO

from textcls.api.exports import text_columns, unlabelled_batches
from textcls.api.tally import Labelled, Tally
from textcls.api.uploading import Delivery
from textcls.classifier.classifier import Classifier
from textcls.corpus.corpus import Cell, Corpus
from textcls.corpus.reading.read import read_batches
from textcls.evaluation.calibration import assured_precision, find_threshold
from textcls.experiment import Experiment
from textcls.i18n import Message
from textcls.progress import listener, report
from textcls.storage.tables import Kind, unused_name, write_table


def promise(classifier: Classifier, precision: float) -> Message:
    """What asking for this precision means for texts like those of training."""
    if threshold := find_threshold(classifier.calibration, precision):
        return Message(
            "To be right {precision:.0%} of the time, this files about {filed:.0%} of the texts and leaves "
            "{left:.0%} for you.",
            precision=precision,
            filed=threshold.filed,
            left=1 - threshold.filed,
        )
    most = floor(100 * assured_precision(classifier.calibration).max(initial=0)) / 100
    if most < 0.5:
        return Message(
            "The labelled data supports no promise yet, so every text needs review. Label more documents."
        )
    return Message(
        "The labelled data cannot support being right {precision:.0%} of the time, so every text needs "
        "review. "
        "Ask for {most:.0%} or less, or label more documents.",
        precision=precision,
        most=most,
    )


def label_table(
    classifier: Classifier,
    batches: Iterable[Corpus],
    file: BinaryIO,
    kind: Kind,
    precision: float,
) -> Labelled:
    """Writes every row with its label, confidence and review flag. Memory does not grow with the rows."""
    tally = Tally(classifier, precision)
    batches = iter(batches)
    first = next(batches)
    added = [unused_name(name, first.columns) for name in classifier.classify([]).columns]
    header, literal = [*first.columns, *added], [*text_columns(first), added[0]]

    def rows(batches: Iterable[Corpus]) -> Iterator[Sequence[Cell]]:
        for batch in batches:
            report(Message("Labelling: {rows:,} rows done", rows=tally.rows))
            silence = listener.set(None)
            predictions = classifier.classify(batch.texts, precision)
            listener.reset(silence)
            tally.add(batch, predictions)
            yield from zip(*batch.columns.values(), *predictions.columns.values(), strict=True)

    write_table(file, kind, header, rows(chain([first], batches)), text_columns=literal)
    return tally.result(first)


def labelled_file(
    classifier: Classifier, source: Delivery | Experiment, kind: Kind, precision: float
) -> tuple[bytes, Labelled]:
    """The labelled table of some files, or of an experiment's unlabelled rows."""
    if isinstance(source, Experiment):
        batches = unlabelled_batches(source)
    else:
        batches = read_batches(source.files, source.options, classifier.receipt)
    file = BytesIO()
    labelled = label_table(classifier, batches, file, kind, precision)
    return file.getvalue(), labelled
