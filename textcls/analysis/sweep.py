"""A model's scores at every stop of its slider, so that moving it computes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from textcls.evaluation.significance import Standing
from textcls.evaluation.tuning import with_values
from textcls.evaluation.validation import Folds, Precomputed, answer
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.results import Result
from textcls.i18n import Message
from textcls.models.protocol import ModelSpec
from textcls.progress import track

Stop: TypeAlias = tuple[Precomputed, ModelSpec]
MOST_DRAWN, DRAWN_OF_MANY = 16, 12  # classes in a matrix


@dataclass(frozen=True, eq=False)
class Sweep:
    results: tuple[Result, ...]  # in the order of the dial's values
    standings: tuple[Standing, ...]

    @property
    def values(self) -> list[float]:
        return [getattr(result.params, result.params.dial) for result in self.results]


def stops(experiment: Experiment, name: str, on: ScoredOn) -> tuple[Stop, ...]:
    """The present variant at each value of its grid that suits this corpus, and at the present value."""
    params, examples = experiment.params(name), len(experiment.plan.learned)
    along = {params, *(with_values(params, {params.dial: value}).sized(examples) for value in params.grid)}
    ordered = sorted(along, key=lambda stop: getattr(stop, stop.dial))
    return tuple((experiment.precomputed(stop, on), stop) for stop in ordered)


def sweep(experiment: Experiment, name: str, on: ScoredOn) -> Sweep:
    steps = stops(experiment, name, on)
    return experiment.cache.run(
        _sweep, experiment.folds(on), steps, experiment.is_tuned_on(on), keep=6, lasting=True
    )


def _sweep(_folds: Folds, steps: Sequence[Stop], tuned_here: bool) -> Sweep:
    outcomes = (answer(*step) for step in track(steps, Message("Tuning")))
    results, standings = zip(*((Result.of(o), Standing.of(o, tuned_here)) for o in outcomes), strict=True)
    return Sweep(results, standings)


def drawn_classes(results: Sequence[Result]) -> list[int]:
    """All classes, or else those of the pairs that these results confuse most."""
    confusion = sum(result.scores.confusion for result in results)
    size = len(results[0].scores.classes)
    if size <= MOST_DRAWN:
        return list(range(size))
    if results[0].scores.several:
        mistakes = sum(result.scores.outcomes[:, 1:].sum(axis=1) for result in results)
        return [int(number) for number in np.argsort(-mistakes, kind="stable")[:DRAWN_OF_MANY]]
    either_way = np.triu(confusion + np.transpose(confusion), 1)
    pairs = np.argsort(-either_way, None, "stable")[: DRAWN_OF_MANY**2]
    return list(dict.fromkeys(number for pair in pairs.tolist() for number in divmod(pair, size)))[
        :DRAWN_OF_MANY
    ]
