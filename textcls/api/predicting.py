"""Labels a file a batch at a time, and sums up what it found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import chain
from math import floor
from typing import Any, BinaryIO

import numpy as np

from textcls.analysis.shares import Shares, estimate_shares
from textcls.api.exports import unlabelled_batches
from textcls.api.uploading import Delivery
from textcls.classifier.classifier import Classifier, Predictions
from textcls.corpus.corpus import Cell, Corpus
from textcls.corpus.reading.read import read_batches
from textcls.evaluation.calibration import Threshold, assured_precision, find_threshold
from textcls.evaluation.metrics import Scores
from textcls.experiment import Experiment
from textcls.i18n import Message
from textcls.progress import listener, report
from textcls.storage.tables import Kind, unused_name, write_table

_SHARES_SAMPLE = 50_000
_PREVIEW_ROWS = 500
_FEWEST_TO_WARN = 20


@dataclass(frozen=True, eq=False)
class Labelled:
    """What labelling a file found."""

    name: str
    columns: tuple[str, ...]
    text: tuple[str, ...]  # the columns that were read as the text
    classes: tuple[str, ...]
    rows: int
    needs_review: int
    precision: float
    threshold: Threshold | None
    shares: Shares
    texts: int  # the rows that are not empty, which the shares are shares of
    scores: Scores | None  # against the file's own labels
    filed_accuracy: float | None  # among those labelled rows that need no review
    warnings: tuple[Message, ...]
    preview: tuple[tuple[Cell, ...], ...]  # text, label, confidence and review flag of the first rows

    @property
    def against_labels(self) -> Message | None:
        if self.scores is None:
            return None
        facts = {
            "rows": self.scores.total,
            "accuracy": self.scores.accuracy,
            "macro_f1": self.scores.macro_f1,
        }
        if self.filed_accuracy is None:
            return Message(
                "Against the file's own {rows:,} labels: accuracy {accuracy:.1%}, macro-F1 {macro_f1:.1%}.",
                **facts,
            )
        return Message(
            "Against the file's own {rows:,} labels: accuracy {accuracy:.1%}, macro-F1 {macro_f1:.1%}. "
            "Of the rows that need no review, {filed:.1%} are right.",
            **facts,
            filed=self.filed_accuracy,
        )

    def to_dict(self) -> dict[str, Any]:
        shares = {
            name: {key: float(values[i]) for key, values in vars(self.shares).items()}
            for i, name in enumerate(self.classes)
        }
        return {
            "rows": self.rows,
            "needs_review": self.needs_review,
            "threshold": self.threshold and self.threshold.confidence,
            "shares": shares,
            "scores": self.scores
            and {
                **self.scores.to_dict(),
                "classes": self.scores.classes,
                "filed_accuracy": self.filed_accuracy,
            },
            "warnings": [str(warning) for warning in self.warnings],
        }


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
    tally = _Tally(classifier, precision)
    batches = iter(batches)
    first = next(batches)
    added = [unused_name(name, first.columns) for name in classifier.classify([]).columns]
    header, literal = [*first.columns, *added], [*first.receipt.text, first.receipt.label or "", added[0]]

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


class _Tally:
    """Running sums, and a bounded random sample of the probabilities."""

    def __init__(self, classifier: Classifier, precision: float) -> None:
        size = len(classifier.classes)
        self.classifier, self.precision = classifier, precision
        self.threshold = find_threshold(classifier.calibration, precision)
        self.numbers = {name.casefold(): number for number, name in enumerate(classifier.classes)}
        self.rows = self.needs_review = self.strange_labels = self.filed = self.filed_right = 0
        self.known = self.confidence = 0.0
        self.counts, self.confusion = np.zeros(size, int), np.zeros((size, size), int)
        self.random, self.lots, self.sample = np.random.default_rng(0), np.zeros(0), np.zeros((0, size))
        self.preview: list[tuple[Cell, ...]] = []

    def add(self, batch: Corpus, predictions: Predictions) -> None:
        if room := _PREVIEW_ROWS - len(self.preview):
            self.preview += zip(batch.texts[:room], *predictions.columns.values(), strict=False)
        real = np.array([label is not None for label in predictions.labels], bool)
        self.rows += len(batch)
        self.needs_review += int(predictions.needs_review.sum())
        self.counts += np.bincount(predictions.classes[real], minlength=len(self.counts))
        self.known += float(predictions.known.sum())
        self.confidence += float(np.nansum(predictions.confidence))

        lots = np.append(self.lots, self.random.random(real.sum()))
        drawn = np.argsort(lots)[:_SHARES_SAMPLE]
        self.lots, self.sample = lots[drawn], np.vstack([self.sample, predictions.probabilities[real]])[drawn]

        truth = np.array(
            [self.numbers.get(label.casefold(), -1) if label else -2 for label in batch.labels], int
        )
        scored = real & (truth >= 0)
        filed = scored & ~predictions.needs_review
        self.strange_labels += int((truth == -1).sum())
        self.confusion += Scores.of(
            self.classifier.classes, truth[scored], predictions.classes[scored]
        ).confusion
        self.filed += int(filed.sum())
        self.filed_right += int((truth == predictions.classes)[filed].sum())

    def result(self, first: Corpus) -> Labelled:
        classifier = self.classifier
        return Labelled(
            first.name,
            tuple(first.columns),
            first.receipt.text,
            classifier.classes,
            self.rows,
            self.needs_review,
            self.precision,
            self.threshold,
            estimate_shares(self.counts, self.sample, classifier.calibration),
            int(self.counts.sum()),
            Scores(classifier.classes, self.confusion) if self.confusion.any() else None,
            self.filed_right / self.filed if self.filed else None,
            tuple(self._warnings()),
            tuple(self.preview),
        )

    def _warnings(self) -> Iterator[Message]:
        if self.strange_labels and self.confusion.any():
            yield Message(
                "Rows whose label the model does not know ({count:,}) are not scored.",
                count=self.strange_labels,
            )
        texts, calibration = self.counts.sum(), self.classifier.calibration
        if texts < _FEWEST_TO_WARN or not len(calibration.confidence):
            return
        unknown, usual = (
            1 - self.known / texts,
            1 - self.classifier.scores.get("validation", {}).get("known_words", 0),
        )
        if unknown > usual + 0.1:
            yield Message(
                "These texts are unlike the training texts: {unknown:.0%} of their words are unknown, "
                "against {usual:.0%} "
                "in validation. The confidence and the shares may not hold.",
                unknown=unknown,
                usual=usual,
            )
        confidence, usual = self.confidence / texts, float(calibration.confidence.mean())
        if confidence < usual - 0.1:
            yield Message(
                "The model is less sure of these texts than of the training texts: {confidence:.0%} on "
                "average, against "
                "{usual:.0%}. They may be of another kind.",
                confidence=confidence,
                usual=usual,
            )
