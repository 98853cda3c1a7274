"""textcls as a scikit-learn estimator."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from textcls.arrays import Floats
from textcls.corpus.corpus import Corpus, Label
from textcls.errors import InputError
from textcls.prediction.classifier import as_texts
from textcls.prediction.training import train


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Raw texts in, labels out. A `k` or `alpha` of None is tuned; `settings` holds any other setting."""

    def __init__(
        self,
        model: str = "best",
        *,
        k: int | None = None,
        alpha: float | None = None,
        features: str | None = None,
        preset: str | None = None,
        seed: int = 0,
        encoder: str | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        self.model = model
        self.k = k
        self.alpha = alpha
        self.features = features
        self.preset = preset
        self.seed = seed
        self.encoder = encoder
        self.settings = settings

    def fit(self, X: Iterable[str], y: ArrayLike) -> Self:
        """With several labels, `y` is a 0/1 matrix with a column for each."""
        texts = as_texts(X)
        if (
            np.ndim(y) == 2
            and np.shape(y)[1] > 1
            and len(np.asarray(y)) == len(texts)
            and np.isin(y, (0, 1)).all()
        ):
            self.classes_ = np.arange(np.shape(y)[1])
            return self._trained(texts, tuple(tuple(map(str, np.flatnonzero(row))) for row in np.asarray(y)))
        if np.shape(y) != (len(texts),) or not texts:
            raise InputError("Give one label for each text, and at least two texts.")
        labels = np.asarray(y, object)
        if pd.isna(labels).any() or (labels == "").any():
            raise InputError("Some labels are missing. Leave those texts out.")
        if len({isinstance(label, str) for label in labels}) > 1 or len(set(labels)) < 2:
            raise InputError("Give labels of at least two classes, either all as text or all as numbers.")
        if any(isinstance(label, float | np.floating) and label % 1 != 0 for label in labels):
            raise InputError("The labels are continuous numbers. Give classes, such as 0 and 1.")
        self.classes_, numbers = np.unique(np.asarray(y), return_inverse=True)
        return self._trained(texts, tuple(map(str, numbers)))

    def _trained(self, texts: tuple[str, ...], labels: tuple[Label, ...]) -> Self:
        corpus = Corpus("", texts, labels, ("",) * len(texts))
        named: dict[str, Any] = {
            "k": self.k,
            "alpha": self.alpha,
            "features": self.features,
            "seed": self.seed,
            "encoder": self.encoder,
        }
        named["keep_rare_terms"] = True  # an estimator is for measuring, and is not handed on as a file
        self.classifier_ = train(corpus, self.model, None, self.preset, **{**named, **(self.settings or {})})
        return self

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        check_is_fitted(self)
        scores = self.classifier_.class_scores(X)
        if self.classifier_.multilabel:
            return self._in_all_columns(scores > 0).astype(int)
        return np.asarray(self.classes_[scores.argmax(axis=1)])

    def predict_proba(self, X: Iterable[str]) -> Floats:
        """Calibrated probabilities, in the order of `classes_`."""
        check_is_fitted(self)
        return self._in_all_columns(
            self.classifier_.calibration.probabilities(self.classifier_.class_scores(X))
        )

    def _in_all_columns(self, values: NDArray[Any]) -> NDArray[Any]:
        """A label that no text had is no class of the model."""
        filled = np.zeros((len(values), len(self.classes_)))
        filled[:, list(map(int, self.classifier_.classes))] = values
        return filled

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string = False, True
        return tags
