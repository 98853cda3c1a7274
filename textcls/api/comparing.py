"""The parts of a comparison that people explore: each model's slider, and the documents behind its scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from textcls.api.evaluating import Result, result_of
from textcls.arrays import Ints
from textcls.evaluation.learning import LearningCurve, learning_curve
from textcls.evaluation.validation import Outcome
from textcls.experiment import Experiment, ScoredOn
from textcls.models.family import FAMILIES, Name, finish
from textcls.models.linear import Linear
from textcls.models.reasons import Neighbour, Reasons, list_neighbours, weigh_words

Missed: TypeAlias = Literal["either", "both", "nb", "knn"]


@dataclass(frozen=True, eq=False)
class Standing:
    """One model at its present parameters."""

    outcome: Outcome
    result: Result
    value: float  # of the dial
    best: float  # the dial's value when the user leaves it alone
    curve: Mapping[float, float]  # empty where nothing is tuned


@dataclass(frozen=True)
class MatrixCell:
    model: Name
    true: str
    predicted: str


@dataclass(frozen=True, eq=False)
class Scored:
    """Documents in file order, with what each model said."""

    rows: Ints
    answers: Mapping[Name, Ints]


def score_choices(experiment: Experiment) -> tuple[ScoredOn, ...]:
    """What can be scored. Where nothing can, validation stands, and says why when it is tried."""
    if not experiment.material.plan.testable:
        return ("validation",)
    return ("validation", "test") if experiment.validates else ("test",)


def standing(experiment: Experiment, name: Name, on: ScoredOn) -> Standing:
    outcome, dial = experiment.outcome(name, on), FAMILIES[name].dial
    best = (
        experiment.tuning(name).best if experiment.tunes else experiment.changed(**{dial: None}).params(name)
    )
    curve = experiment.tuning(name).curve(outcome.params) if experiment.tunes else {}
    return Standing(
        outcome, result_of(experiment, outcome), getattr(outcome.params, dial), getattr(best, dial), curve
    )


def scored_documents(experiment: Experiment, on: ScoredOn, wanted: Missed | MatrixCell) -> Scored:
    """The documents of a matrix's cell, or those that either model, both, or only the named one misses."""
    nb, knn = outcomes = experiment.outcome("nb", on), experiment.outcome("knn", on)
    if isinstance(wanted, MatrixCell):
        classes, outcome = np.array(nb.plan.classes, object), outcomes[wanted.model == "knn"]
        chosen = (classes[outcome.truth] == wanted.true) & (classes[outcome.predicted] == wanted.predicted)
    else:
        first, second = nb.wrong, knn.wrong
        chosen = {
            "either": first | second,
            "both": first & second,
            "nb": first & ~second,
            "knn": second & ~first,
        }[wanted]
    places = np.flatnonzero(chosen)[np.argsort(nb.rows[chosen])]
    return Scored(nb.rows[places], {"nb": nb.predicted[places], "knn": knn.predicted[places]})


def explain_scored(
    experiment: Experiment, name: Name, on: ScoredOn, row: int, against_label: bool = False
) -> Reasons | tuple[Neighbour, ...]:
    """The reasons of the very model that scored this row: against the runner-up, or against the label."""
    params, texts = experiment.params(name), experiment.corpus.texts
    prepared = experiment.prepared(params, on)
    pairs = zip(prepared.exam.folds, prepared.groundwork, strict=True)
    fold, groundwork = next(pair for pair in pairs if row in pair[0].scored)
    finished = finish(groundwork, params)
    if isinstance(finished, Linear):
        reasons = weigh_words(fold.vectorizer, finished, texts[row])
        between = reasons.winner, int(experiment.plan.truth[row])
        if against_label and between[0] != between[1] and np.isfinite(finished.bias[between[1]]):
            return weigh_words(fold.vectorizer, finished, texts[row], between)
        return reasons
    query, k = int(np.flatnonzero(fold.scored == row)[0]), vars(params)["k"]
    return list_neighbours(fold.vectorizer, texts[row], finished, query, k, lambda i: texts[fold.learned[i]])


def learning(experiment: Experiment) -> LearningCurve:
    return learning_curve(
        experiment.material, {name: experiment.params(name) for name in experiment.settings.models}
    )
