"""A trained model with all that it needs to label raw text."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, fields, replace
from functools import cache, partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import convert
from scipy.sparse import csr_matrix

from textcls.arrays import Codes, Floats, Ints, Mask
from textcls.atomic import written_whole
from textcls.corpus.copies import find_copies
from textcls.corpus.corpus import Label, Receipt
from textcls.corpus.label_sets import JOINT, label_text
from textcls.corpus.targets import LabelSets, Targets
from textcls.errors import InputError
from textcls.evaluation.calibration import Calibration
from textcls.evaluation.set_calibration import SetCalibration
from textcls.evaluation.thresholds import Thresholds
from textcls.experiment.settings import Settings
from textcls.features.vectorizer import Counted, Vectorizer, Vectors
from textcls.models.protocol import Fitted
from textcls.models.reasons import ABSENT, Explanation, Reasons
from textcls.models.stored import matrix_arrays, prefixed
from textcls.parallel import meanwhile
from textcls.prediction.model_file import VERSION, CarriedScores, Columns, Description, packed
from textcls.prediction.review_threshold import DEFAULT_PRECISION, plan_filing, wary_floor
from textcls.prediction.shares import likeliest_mix
from textcls.prediction.shift import Surge, find_surge

ADDED_COLUMNS = ("predicted_label", "confidence", "needs_review")
EACH_CONFIDENCE = "label_confidences"  # a fourth, with several labels


@dataclass(frozen=True, eq=False)
class Predictions:
    """Per text."""

    said: Targets
    labels: tuple[Label, ...]  # None for an empty text
    confidence: Floats  # NaN for a text with no known word
    needs_review: Mask
    probabilities: Floats  # (texts, classes)
    known: Floats  # the share of its words that training has seen
    families: Codes  # equal for copies
    surge: Surge | None  # what these texts speak of and training did not

    @property
    def classes(self) -> Ints | Mask:
        """The number of each answer, or with several labels a mask (texts, classes)."""
        return self.said.mask if self.said.several else self.said.numbers

    @property
    def columns(self) -> dict[str, list[Any]]:
        """What labelling adds to a table."""
        confidence = [None if np.isnan(value) else value for value in self.confidence.round(4).tolist()]
        cells = list(map(label_text, self.labels)), confidence, self.needs_review.tolist()
        columns: dict[str, list[Any]] = dict(zip(ADDED_COLUMNS, cells, strict=True))
        if self.said.several:
            columns[EACH_CONFIDENCE] = [
                JOINT.join(f"{self.said.classes[n]}:{chances[n]:.2f}" for n in np.flatnonzero(given))
                if label
                else None
                for label, given, chances in zip(self.labels, self.said.mask, self.probabilities, strict=True)
            ]
        return columns


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    name: str
    classes: tuple[str, ...]
    settings: Settings  # with the parameters and features that were chosen
    vectorizer: Vectorizer
    model: Fitted
    calibration: Calibration
    profile: csr_matrix | None  # see `term_profile`; None in a model of format 1
    scores: Mapping[str, Any]  # on validation and the test set, measured before the final fit
    receipt: Receipt  # the columns of the training file
    documents: tuple[str, ...] = ()  # kNN's examples; the other models keep no text
    thresholds: Thresholds | None = None  # with several labels

    @property
    def multilabel(self) -> bool:
        return self.thresholds is not None

    @property
    def added_columns(self) -> tuple[str, ...]:
        return (*ADDED_COLUMNS, EACH_CONFIDENCE) if self.multilabel else ADDED_COLUMNS

    def __repr__(self) -> str:
        return f"Classifier({self.name!r}, {len(self.classes)} classes)"

    def class_scores(self, texts: Iterable[str]) -> Floats:
        return self.scores_of(self.vectorizer.transform(as_texts(texts)))

    def scores_of(self, vectors: Vectors) -> Floats:
        scores = self.model.scores(vectors)
        return self.thresholds.apply(scores) if self.thresholds else scores

    def decided(self, scores: Floats) -> Targets:
        return (
            LabelSets.from_mask(self.classes, scores > 0)
            if self.multilabel
            else Targets(self.classes, scores.argmax(axis=1))
        )

    def predict(self, texts: Iterable[str]) -> list[Label]:
        """A label for every text, even an empty one. `classify` says which answers to trust."""
        said = self.decided(self.class_scores(texts))
        return list(map(said.label, range(len(said))))

    def classify(self, texts: Iterable[str], precision: float = DEFAULT_PRECISION) -> Predictions:
        """Labels with their confidence. At least `precision` of those that need no review are right.

        The texts are also judged as a whole: if they speak of new things, more of them need review.
        """
        filing, strings = plan_filing(self.calibration, precision), as_texts(texts)
        copies = cache(partial(find_copies, strings))
        with meanwhile(copies):
            counted = self.vectorizer.count(strings)
        vectors = self.vectorizer.transform(counted)
        scores = self.scores_of(vectors)
        said, probabilities = self.decided(scores), self.calibration.probabilities(scores)
        confidence = np.where(
            vectors.known > 0, self.calibration.confidence_in(probabilities, said.mask), np.nan
        )
        filed = filing.files(probabilities, said.mask, confidence)
        families = copies().families
        if surge := self._surge(counted, said, probabilities, families):
            filed &= ~surge.rows & (confidence >= wary_floor(precision))
        return Predictions(
            said,
            tuple(said.label(row) if text.strip() else None for row, text in enumerate(strings)),
            confidence,
            ~filed,
            probabilities,
            vectors.known,
            families,
            surge,
        )

    def _surge(self, counted: Counted, said: Targets, probabilities: Floats, families: Codes) -> Surge | None:
        evidence, once = self.calibration.evidence, np.unique(families, return_index=True)[1]
        if self.profile is None or evidence is None or not len(once):
            return None
        if isinstance(self.calibration, SetCalibration):
            sizes: Ints | Floats = self.calibration.portions.clip(min=1)
            mix = np.asarray(said[once].portions.mean(axis=0)).ravel()
        else:
            sizes, mix = evidence.sizes, likeliest_mix(probabilities[once], self.calibration)
        return find_surge(self.vectorizer, self.profile, sizes, counted, once, mix)

    def explain(self, text: str, label: str | None = None) -> Explanation:
        """The weight of each word, or for kNN the neighbours that vote.

        With several labels, the reasons are for and against `label`, or else the one that scores highest.
        """
        explain = partial(
            self.model.explain, self.vectorizer, as_texts([text])[0], self.documents.__getitem__
        )
        if not self.multilabel:
            return explain(None)
        if label is not None and label not in self.classes:
            raise InputError("The model has no label “{name}”.", name=label)
        [scores] = self.class_scores([text])
        number = int(scores.argmax()) if label is None else self.classes.index(label)
        found = explain((number, ABSENT))
        return found.ending_at(float(scores[number])) if isinstance(found, Reasons) else found

    def to_bytes(self) -> bytes:
        spec, calibration, receipt = self.vectorizer.spec, self.calibration, self.receipt
        evidence = calibration.evidence
        description = Description(
            format="textcls-model",
            version=VERSION if calibration.evidence else 1,
            model=self.name,
            classes=self.classes,
            settings=replace(self.settings, dictionary=(), stopwords=()).values,
            dictionary=[astuple(entry) for entry in spec.segmenting.dictionary],
            stopwords=sorted(spec.stopwords),
            character_sizes=(spec.character_sizes[0], spec.character_sizes[-1]),
            scale=calibration.scale,
            scores=convert(self.scores, dict[str, CarriedScores]),
            columns=Columns(receipt.text, receipt.label, receipt.header, receipt.ticks),
            documents=self.documents,
            encoder=self.vectorizer.encoder.origin if self.vectorizer.encoder else None,
            at_least_one=self.thresholds.at_least_one if self.thresholds else None,
            broad=bool(self.vectorizer.broad),
        )
        parts = {
            "": self.model.arrays(),
            **_vocabularies("", self.vectorizer),
            **(_vocabularies("broad_", self.vectorizer.broad) if self.vectorizer.broad else {}),
            "calibration_": {k: v for k, v in vars(calibration).items() if isinstance(v, np.ndarray)},
            "evidence_": {f.name: getattr(evidence, f.name) for f in fields(evidence)} if evidence else {},
            "threshold_": {"values": self.thresholds.values} if self.thresholds else {},
            "profile_": {} if self.profile is None else matrix_arrays(self.profile),
        }
        return packed(
            description, dict(chain.from_iterable(prefixed(*part).items() for part in parts.items()))
        )

    def save(self, path: str | PathLike[str]) -> None:
        with written_whole(Path(path)) as file:
            file.write(self.to_bytes())


def _vocabularies(prefix: str, vectorizer: Vectorizer) -> dict[str, dict[str, Any]]:
    blocks = {"word_": vectorizer.words, "character_": vectorizer.characters}
    return {prefix + name: vars(vocabulary) for name, vocabulary in blocks.items() if vocabulary}


def as_texts(texts: Iterable[Any]) -> tuple[str, ...]:
    """A missing value, as pandas has them, is an empty text."""
    if isinstance(texts, str | bytes) or getattr(texts, "ndim", 1) != 1:
        raise InputError("Give a list of texts, or one column of a table.")
    return tuple(_as_text(text) for text in texts)


def _as_text(value: Any) -> str:
    if isinstance(value, bytes):
        raise InputError("The texts are bytes. Decode them, or read the files with read_corpus.")
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # a lone surrogate is no character
    return "" if value is None or str(value) in ("nan", "<NA>", "NaT") else str(value)
