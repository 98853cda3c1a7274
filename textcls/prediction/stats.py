"""Sums up what labelling a file finds, a batch at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from scipy.special import pdtr

from textcls.arrays import Mask
from textcls.corpus.corpus import Cell, Corpus, Label, Skipped, unused_name
from textcls.corpus.label_sets import label_text, respelled
from textcls.corpus.labels import names_in
from textcls.corpus.targets import LabelSets, Targets
from textcls.evaluation.metrics import Scores
from textcls.evaluation.set_metrics import score
from textcls.i18n import Message
from textcls.prediction.classifier import Classifier, Predictions
from textcls.prediction.review_threshold import Filing, plan_filing
from textcls.prediction.shares import Shares, class_shares

_SHARES_SAMPLE = 50_000
_PREVIEW_ROWS = 500
_FEWEST_TO_WARN = 20
_NEW_WORDS_NAMED = 8
_FEWEST_UNKNOWN = 3  # texts' worth of unknown words to expect, before their absence says anything


@dataclass(frozen=True, eq=False)
class PredictionSummary:
    """What labelling a file found."""

    name: str
    columns: tuple[str, ...]
    text: tuple[str, ...]  # the columns that were read as the text
    classes: tuple[str, ...]
    rows: int
    needs_review: int
    unsure: int  # those of them that have a text
    several: bool
    to_review: tuple[int, ...]  # per class
    precision: float
    filing: Filing
    shares: Shares
    texts: int  # the rows that are not empty, which the shares are shares of
    scores: Scores | None  # against the file's own labels
    filed_accuracy: float | None  # among those labelled rows that need no review
    warnings: tuple[Message, ...]
    preview: tuple[tuple[Cell, ...], ...]  # text, label, confidence and review flag of the first rows

    @property
    def headline(self) -> Message:
        counts = {"rows": self.texts, "review": self.unsure}
        done = Message("{rows:,} rows labelled, of which {review:,} need review.", **counts)
        empty = self.rows - self.texts
        return Message("{done} Rows without text: {empty:,}.", done=done, empty=empty) if empty else done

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
            "empty": self.rows - self.texts,
            "threshold": self.filing.threshold,
            "held_back": [
                {"label": self.classes[number], "labels_needed": needed}
                for number, needed in self.filing.labels_needed.items()
            ],
            "shares": shares,
            "scores": self.scores
            and {
                **self.scores.to_dict(),
                "classes": self.scores.classes,
                "filed_accuracy": self.filed_accuracy,
            },
            "warnings": [str(warning) for warning in self.warnings],
        }


class PredictionStats:
    """Running sums, and a bounded random sample of the probabilities."""

    def __init__(self, classifier: Classifier, precision: float) -> None:
        size = len(classifier.classes)
        self.classifier, self.precision = classifier, precision
        self.filing = plan_filing(classifier.calibration, precision)
        # The last stands for any class that the model lacks.
        self.classes = (*classifier.classes, unused_name("(other)", classifier.classes))
        self.rows = self.needs_review = self.skipped = self.filed = self.filed_right = 0
        self.known = self.confidence = 0.0
        self.counts, self.to_review = np.zeros(size, int), np.zeros(size, int)
        self.texts = self.unsure = 0
        self.scores: Any = None
        self.labelled_unknown = 0.0
        self.first_skipped: Skipped | None = None
        self.random, self.lots, self.sample = np.random.default_rng(0), np.zeros(0), np.zeros((0, size))
        self.families = np.zeros(0, np.uint64)
        self.new_words: dict[str, None] = {}
        self.new_rows = 0
        self.preview: list[tuple[Cell, ...]] = []

    def add(self, batch: Corpus, predictions: Predictions) -> None:
        if room := _PREVIEW_ROWS - len(self.preview):
            self.preview += zip(batch.texts[:room], *list(predictions.columns.values())[:3], strict=False)
        real = np.array([label is not None for label in predictions.labels], bool)
        self.rows += len(batch)
        self.skipped += len(batch.receipt.skipped)
        self.first_skipped = self.first_skipped or next(iter(batch.receipt.skipped), None)
        self.needs_review += int(predictions.needs_review.sum())
        self.texts += int(real.sum())
        self.unsure += int(predictions.needs_review[real].sum())
        self.counts += predictions.said[real].sizes
        self.to_review += predictions.said[real & predictions.needs_review].sizes
        self.known += float(predictions.known.sum())
        self.confidence += float(np.nansum(predictions.confidence))

        lots = np.append(self.lots, self.random.random(real.sum()))
        drawn = np.argsort(lots)[:_SHARES_SAMPLE]
        self.lots, self.sample = lots[drawn], np.vstack([self.sample, predictions.probabilities[real]])[drawn]
        self.families = np.append(self.families, predictions.families[real])[drawn]
        if surge := predictions.surge:
            self.new_rows += int(surge.rows.sum())
            self.new_words |= dict.fromkeys(surge.words)

        scored = real & np.array([label is not None for label in batch.labels], bool)
        if scored.any():
            truth, said = (self._targets(labels, scored) for labels in (batch.labels, predictions.labels))
            self.scores = score(truth, said) + self.scores if self.scores else score(truth, said)
            filed = ~predictions.needs_review[scored]
            self.labelled_unknown += float((1 - predictions.known[scored]).sum())
            self.filed += int(filed.sum())
            self.filed_right += int((~truth.differs(said))[filed].sum())

    def _targets(self, labels: Sequence[Label], rows: Mask) -> Targets:
        several, other = self.classifier.multilabel, self.classes[-1]
        own = [label if several else label_text(label) for label in compress(labels, rows)]
        spelled = respelled(own, self.classifier.classes, several)
        known = {one: tuple(n if n in self.classes else other for n in names_in(one)) for one in set(spelled)}
        blank = np.full(len(own), -1)
        if several:
            return LabelSets(self.classes, blank, np.zeros((0, len(self.classes)), bool)).relabelled(
                [known[one] for one in spelled]
            )
        return Targets(self.classes, blank).relabelled([known[one][0] for one in spelled])

    def result(self, first: Corpus) -> PredictionSummary:
        classifier = self.classifier
        return PredictionSummary(
            first.name,
            tuple(first.columns),
            first.receipt.text,
            classifier.classes,
            self.rows,
            self.needs_review,
            self.unsure,
            classifier.multilabel,
            tuple(self.to_review.tolist()),
            self.precision,
            self.filing,
            class_shares(self.counts, self.texts, self.sample, self.families, classifier.calibration),
            self.texts,
            self._scores(),
            self.filed_right / self.filed if self.filed else None,
            (*self._doubts_of_reading(first), *self._signs_of_drift()),
            tuple(self.preview),
        )

    def _scores(self) -> Scores | None:
        scores: Scores | None = self.scores
        if scores is None or not scores.support[:-1].any():
            return None
        return scores if scores.support[-1] else scores.without_last()

    def _doubts_of_reading(self, first: Corpus) -> Iterator[Message]:
        if skipped := self.first_skipped:
            yield Message(
                "Rows or files that were not read: {count:,}. The first is {where}. {reason}",
                count=self.skipped,
                where=skipped.where,
                reason=skipped.reason,
            )
        strange = int(self.scores.support[-1]) if self.scores else 0
        if strange and self._scores():
            yield Message(
                "Rows whose label the model does not know ({count:,}) count as wrong.", count=strange
            )
        elif strange and first.receipt.label == self.classifier.receipt.label:
            yield Message("None of the file's own labels is a class of the model, so nothing is scored.")

    def _too_few_mistakes(self) -> bool:
        """Against those that validation expects of the same classes."""
        evidence, scores = self.classifier.calibration.evidence, self.scores
        if not evidence or not scores:
            return False
        said, truth = evidence.masks
        expected = scores.support[:-1] @ ((truth & ~said).sum(axis=0) / truth.sum(axis=0).clip(min=1))
        made = (scores.support - scores.hits)[:-1].sum()
        return bool(made < expected / 3 and pdtr(made, expected) < 0.001)

    def _signs_of_drift(self) -> Iterator[Message]:
        texts, calibration = self.texts, self.classifier.calibration
        if self.new_rows:
            yield Message(
                "These texts speak of things that training seldom did ({words}), and may hold a new class. "
                "The {count:,} rows with such terms need review, as do all that the model is not very sure "
                "of. The shares may not hold.",
                words=" ".join(list(self.new_words)[:_NEW_WORDS_NAMED]) or "…",
                count=self.new_rows,
            )
        if texts < _FEWEST_TO_WARN or not len(calibration.confidence):
            return
        unknown = 1 - self.known / texts
        usual = 1 - self.classifier.scores.get("validation", {}).get("known_words", 0)
        labelled = self.scores.total if self._scores() else 0
        familiar = labelled * usual >= _FEWEST_UNKNOWN and self.labelled_unknown < labelled * usual / 5
        if familiar or self._too_few_mistakes():
            yield Message(
                "The model knows the labelled rows far better than new texts, so it has probably learned "
                "from them. Its scores on them are then far too high."
            )
        if unknown > usual + 0.1:
            yield Message(
                "These texts are unlike the training texts: {unknown:.0%} of their words are unknown, "
                "against {usual:.0%} in validation. The confidence and the shares may not hold.",
                unknown=unknown,
                usual=usual,
            )
        confidence, usual = self.confidence / texts, float(calibration.confidence.mean())
        if confidence < usual - 0.1:
            yield Message(
                "The model is less sure of these texts than of the training texts: {confidence:.0%} on "
                "average, against {usual:.0%}. They may be of another kind.",
                confidence=confidence,
                usual=usual,
            )
