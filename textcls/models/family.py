"""The three models by name, each split into its slow part and the part that a slider redoes."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from scipy.sparse import csr_matrix

from textcls.arrays import Floats
from textcls.i18n import Message
from textcls.models import bayes, knn
from textcls.models.bayes import Bayes, ClassCounts
from textcls.models.examples import Examples
from textcls.models.knn import Knn, Nearest, Neighbours
from textcls.models.linear import Linear
from textcls.models.svm import Svm, fit_svm

Name: TypeAlias = Literal["nb", "knn", "svm"]
Params: TypeAlias = Bayes | Knn | Svm
Groundwork: TypeAlias = ClassCounts | Neighbours | Linear


@dataclass(frozen=True)
class Family:
    title: Message
    default: Params
    dial: str  # the parameter that has a curve
    values: tuple[float, ...]
    variants: dict[str, tuple[str, ...]]


FAMILIES: dict[Name, Family] = {
    "nb": Family(
        Message("Naive Bayes"),
        Bayes(),
        "alpha",
        bayes.ALPHAS,
        {"kind": get_args(bayes.Kind), "priors": get_args(bayes.Priors)},
    ),
    "knn": Family(
        Message("kNN"),
        Knn(),
        "k",
        tuple(range(1, knn.MAX_K + 1)),
        {"space": get_args(knn.Space), "votes": get_args(knn.Votes)},
    ),
    "svm": Family(Message("Linear SVM"), Svm(), "c", (0.3, 1.0), {}),
}


def basis(params: Params) -> Params:
    """The same for all parameters that share their groundwork."""
    match params:
        case Bayes():
            return Bayes()
        case Knn():
            return replace(params, k=params.depth, votes="plain")
    return params


def prepare(examples: Examples, queries: csr_matrix, params: Params) -> Groundwork:
    match params:
        case Bayes():
            return bayes.count(examples)
        case Knn():
            return Nearest(examples, params).neighbours(queries)
    return fit_svm(examples, params)


def finish(groundwork: Groundwork, params: Params) -> Linear | Neighbours:
    if isinstance(groundwork, ClassCounts):
        assert isinstance(params, Bayes)
        return bayes.smooth(groundwork, params)
    return groundwork


def score(groundwork: Groundwork, queries: csr_matrix, params: Params) -> Floats:
    finished = finish(groundwork, params)
    if isinstance(finished, Linear):
        return finished.scores(queries)
    assert isinstance(params, Knn)
    return knn.vote(finished, params)


def fit(examples: Examples, params: Params) -> Linear | Nearest:
    match params:
        case Bayes():
            return bayes.smooth(bayes.count(examples), params)
        case Knn():
            return Nearest(examples, params)
    return fit_svm(examples, params)
