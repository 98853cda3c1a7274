"""The parts of a comparison that people explore: each model's slider, and the documents behind its scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from textcls.arrays import Ints, Mask
from textcls.corpus.targets import Targets
from textcls.errors import InputError
from textcls.evaluation.learning_curve import LearningCurve, learning_curve
from textcls.evaluation.tuning import with_values
from textcls.evaluation.validation import Outcome, answer
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.results import Result, result_of
from textcls.i18n import Message
from textcls.models.members import TITLES
from textcls.models.registry import MODELS
from textcls.models.stacking import spread

MacroF1: TypeAlias = Mapping[tuple[str, ScoredOn], float]

Missed: TypeAlias = Literal["either", "both", "nb", "knn"]


@dataclass(frozen=True, eq=False)
class ModelPanel:
    """One model at its present parameters."""

    outcome: Outcome
    result: Result
    value: float  # of the dial
    best: float  # the dial's value when the user leaves it alone
    curve: Mapping[float, float]  # empty where nothing is tuned


@dataclass(frozen=True)
class MatrixCell:
    """With several labels, no `predicted` means the misses of a label, and no `true` its false alarms."""

    model: str
    true: str | None
    predicted: str | None


@dataclass(frozen=True, eq=False)
class Scored:
    """Documents in file order, with what each model said."""

    rows: Ints
    answers: Mapping[str, Targets]


def score_choices(experiment: Experiment) -> tuple[ScoredOn, ...]:
    """What can be scored. Where nothing can, validation stands, and says why when it is tried."""
    if not experiment.dataset.plan.testable:
        return ("validation",)
    return ("validation", "test") if experiment.validates else ("test",)


def model_panel(experiment: Experiment, name: str, on: ScoredOn) -> ModelPanel:
    outcome, dial = experiment.outcome(name, on), MODELS[name].dial
    best = (
        experiment.tuning(name).best if experiment.tunes else experiment.changed(**{dial: None}).params(name)
    )
    curve = experiment.tuning(name).curve(outcome.params) if experiment.tunes else {}
    return ModelPanel(
        outcome, result_of(experiment, outcome), getattr(outcome.params, dial), getattr(best, dial), curve
    )


def scored_documents(experiment: Experiment, on: ScoredOn, wanted: Missed | MatrixCell) -> Scored:
    """The documents of a matrix's cell, or those that either model, both, or only the named one misses."""
    nb, knn = outcomes = experiment.outcome("nb", on), experiment.outcome("knn", on)
    if isinstance(wanted, MatrixCell):
        chosen = _in_cell(nb.truth, outcomes[wanted.model == "knn"].said, wanted)
    else:
        first, second = nb.wrong, knn.wrong
        chosen = {
            "either": first | second,
            "both": first & second,
            "nb": first & ~second,
            "knn": second & ~first,
        }[wanted]
    places = np.flatnonzero(chosen)[np.argsort(nb.rows[chosen])]
    return Scored(nb.rows[places], {"nb": nb.said[places], "knn": knn.said[places]})


def _in_cell(truth: Targets, said: Targets, cell: MatrixCell) -> Mask:
    if cell.true and cell.true == cell.predicted:
        return truth.rows_of(cell.true) & said.rows_of(cell.true)
    sides = (cell.true, truth, said), (cell.predicted, said, truth)
    return np.asarray(
        np.all([one.rows_of(name) & ~other.rows_of(name) for name, one, other in sides if name], axis=0)
    )


def learning(experiment: Experiment) -> LearningCurve:
    return learning_curve(experiment.dataset, {name: experiment.params(name) for name in experiment.models})


def macro_f1(experiment: Experiment, choices: tuple[ScoredOn, ...]) -> MacroF1:
    found = {on: experiment.outcomes(experiment.models, on) for on in choices}
    return {(name, on): outcome.scores.macro_f1 for on in choices for name, outcome in found[on].items()}


def validation_f1(experiment: Experiment) -> MacroF1:
    """Empty where nothing can be scored yet."""
    try:
        return macro_f1(experiment, ("validation",))
    except InputError:
        return {}


def member_scores(experiment: Experiment, on: ScoredOn) -> dict[Message, tuple[float, float]]:
    """Each member of the blend: its share of the weight, and its macro-F1 alone."""
    params = experiment.params("blend")
    precomputed, weights = experiment.precomputed(params, on), vars(params)["member_weights"]
    spreads = spread(np.concatenate(precomputed.parts, axis=1), experiment.plan.targets.several)
    shares = weights * spreads / max(weights @ spreads, 1e-9)
    alone = (with_values(params, {"member_weights": tuple(only)}) for only in np.eye(len(weights)))
    members = zip(TITLES.values(), shares.tolist(), alone, spreads, strict=True)
    return {
        title: (share, answer(precomputed, one).scores.macro_f1)
        for title, share, one, size in members
        if size
    }
