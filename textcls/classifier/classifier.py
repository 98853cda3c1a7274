"""A trained model with all that it needs to label raw text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Codes, Floats, Ints, Mask
from textcls.classifier.novelty import Surge, find_surge
from textcls.classifier.shares import likeliest_mix
from textcls.classifier.writing import model_bytes
from textcls.corpus.copies import find_copies
from textcls.corpus.corpus import Receipt
from textcls.errors import InputError
from textcls.evaluation.calibration import Calibration
from textcls.evaluation.filing import DEFAULT_PRECISION, plan_filing, wary_floor
from textcls.i18n import Message
from textcls.models.family import Name
from textcls.models.knn import Nearest
from textcls.models.linear import Linear
from textcls.models.reasons import Neighbour, Reasons, list_neighbours, weigh_words
from textcls.settings import Settings
from textcls.storage.atomic import written_whole
from textcls.text.features import Counted, Vectorizer

ADDED_COLUMNS = ("predicted_label", "confidence", "needs_review")


@dataclass(frozen=True, eq=False)
class Predictions:
    """Per text."""

    classes: Ints
    labels: tuple[str | None, ...]  # None for an empty text
    confidence: Floats  # NaN for a text with no known word
    needs_review: Mask
    probabilities: Floats  # (texts, classes)
    known: Floats  # the share of its words that training has seen
    families: Codes  # equal for copies
    surge: Surge | None  # what these texts speak of and training did not

    @property
    def columns(self) -> dict[str, list[Any]]:
        """What labelling adds to a table."""
        confidence = [None if np.isnan(value) else value for value in self.confidence.round(4).tolist()]
        return dict(
            zip(ADDED_COLUMNS, (list(self.labels), confidence, self.needs_review.tolist()), strict=True)
        )


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    name: Name
    classes: tuple[str, ...]
    settings: Settings  # with the parameters and features that were chosen
    vectorizer: Vectorizer
    model: Linear | Nearest
    calibration: Calibration
    profile: csr_matrix | None  # see `term_profile`; None in a model of format 1
    scores: Mapping[str, Any]  # on validation and the test set, measured before the final fit
    receipt: Receipt  # the columns of the training file
    documents: tuple[str, ...] = ()  # kNN's examples; the other models keep no text

    def __repr__(self) -> str:
        return f"Classifier({self.name!r}, {len(self.classes)} classes)"

    def class_scores(self, texts: Iterable[str]) -> Floats:
        return self.model.scores(self.vectorizer.transform(as_texts(texts)).matrix)

    def predict(self, texts: Iterable[str]) -> list[str]:
        """A class for every text, even an empty one. `classify` says which answers to trust."""
        return [self.classes[number] for number in self.class_scores(texts).argmax(axis=1)]

    def classify(self, texts: Iterable[str], precision: float = DEFAULT_PRECISION) -> Predictions:
        """Labels with their confidence. At least `precision` of those that need no review are right.

        The texts are also judged as a whole: if they speak of new things, more of them need review.
        """
        filing, strings = plan_filing(self.calibration, precision), as_texts(texts)
        counted = self.vectorizer.count(strings)
        vectors = self.vectorizer.transform(counted)
        scores = self.model.scores(vectors.matrix)
        classes = scores.argmax(axis=1)
        probabilities = self.calibration.probabilities(scores)
        confidence = np.where(vectors.known > 0, probabilities[np.arange(len(classes)), classes], np.nan)
        filed = filing.files(probabilities, classes, confidence)
        families = find_copies(strings).families
        if surge := self._surge(counted, probabilities, families):
            filed &= ~surge.rows & (confidence >= wary_floor(precision))
        return Predictions(
            classes,
            tuple(
                self.classes[c] if text.strip() else None for c, text in zip(classes, strings, strict=True)
            ),
            confidence,
            ~filed,
            probabilities,
            vectors.known,
            families,
            surge,
        )

    def _surge(self, counted: Counted, probabilities: Floats, families: Codes) -> Surge | None:
        evidence, once = self.calibration.evidence, np.unique(families, return_index=True)[1]
        if self.profile is None or evidence is None or not len(once):
            return None
        mix = likeliest_mix(probabilities[once], self.calibration)
        return find_surge(self.vectorizer, self.profile, evidence.sizes, counted, once, mix)

    def explain(self, text: str) -> Reasons | tuple[Neighbour, ...]:
        """The weight of each word, or for kNN the neighbours that vote."""
        [text] = as_texts([text])
        if isinstance(self.model, Linear):
            return weigh_words(self.vectorizer, self.model, text)
        found = self.model.neighbours(self.vectorizer.transform([text]).matrix)
        return list_neighbours(
            self.vectorizer, text, found, 0, self.model.params.k, self.documents.__getitem__
        )

    def save(self, path: str | PathLike[str]) -> None:
        with written_whole(Path(path)) as file:
            file.write(model_bytes(self))


def as_texts(texts: Iterable[Any]) -> tuple[str, ...]:
    """A missing value, as pandas has them, is an empty text."""
    if isinstance(texts, str | bytes) or getattr(texts, "ndim", 1) != 1:
        raise InputError(Message("Give a list of texts, or one column of a table."))
    return tuple(_as_text(text) for text in texts)


def _as_text(value: Any) -> str:
    if isinstance(value, bytes):
        raise InputError(Message("The texts are bytes. Decode them, or read the files with read_corpus."))
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # a lone surrogate is no character
    return "" if value is None or str(value) in ("nan", "<NA>", "NaT") else str(value)
