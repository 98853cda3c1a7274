"""A study's runs, their means, and which differences are more than chance."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from scipy.special import stdtr, stdtrit

from textcls.arrays import Floats
from textcls.corpus.corpus import Corpus
from textcls.experiment.experiment import Experiment
from textcls.experiment.results import experiment_on
from textcls.experiment.settings import with_encoder_installed
from textcls.study.design import Design, design_of
from textcls.study.running import Run, base_params, run_design

LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class Line:
    """One model at one setting."""

    setting: int
    model: str
    mean: float
    sd: float
    low: float
    high: float
    accuracy: float
    p_value: float | None  # of being no worse than the best line, allowing for all comparisons


@dataclass(frozen=True, eq=False)
class Study:
    design: Design
    params: Mapping[str, Mapping[str, Any]]  # per model, as tuned on the base settings
    runs: tuple[Run, ...] = ()

    @property
    def is_finished(self) -> bool:
        return len(self.runs) == self.design.runs

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        grouped = defaultdict(list)
        for run in sorted(
            self.runs, key=lambda r: (r.setting, self.design.models.index(r.model), r.seed, r.fold)
        ):
            grouped[run.setting, run.model].append(run)
        if not grouped:
            return ()
        scores = np.array([[run.macro_f1 for run in runs] for runs in grouped.values()])
        means, folds = scores.mean(axis=1), self.design.folds
        reach = stdtrit(scores.shape[1] - 1, 1 - LEVEL / 2) * _error(scores, folds)
        figures = np.column_stack(
            [means, scores.std(axis=1, ddof=1), (means - reach).clip(0), (means + reach).clip(max=1)]
        )
        chances, best = _against_the_best(scores, folds), int(means.argmax())
        lines = []
        for at, (key, runs) in enumerate(grouped.items()):
            mean, sd, low, high = figures[at].tolist()
            accuracy, chance = (
                float(np.mean([run.accuracy for run in runs])),
                None if at == best else float(chances[at]),
            )
            lines.append(Line(*key, mean, sd, low, high, accuracy, chance))
        return tuple(lines)

    @property
    def best(self) -> Line:
        return next(line for line in self.lines if line.p_value is None)

    def to_dict(self) -> dict[str, Any]:
        settings = self.design.settings

        def written(values: dict[str, Any]) -> dict[str, Any]:
            return {"settings": settings[values.pop("setting")], **values}

        varied = dict(self.design.vary)
        return {
            "runs": [written(asdict(run)) for run in self.runs],
            "summary": [written(asdict(line)) for line in self.lines],
            "fixed": {
                name: {k: v for k, v in own.items() if k not in varied} for name, own in self.params.items()
            },
            "seeds": self.design.seeds,
            "folds": self.design.folds,
        }


def _error(scores: Floats, folds: int) -> Floats:
    """Of the means along the last axis.

    Training sets overlap, so runs say less than their number (Nadeau and Bengio).
    """
    return np.asarray(np.sqrt((1 / scores.shape[-1] + 1 / (folds - 1)) * scores.var(axis=-1, ddof=1)))


def _against_the_best(scores: Floats, folds: int) -> Floats:
    """The best line is known only afterwards, so Holm's correction counts every pair of different lines."""
    distinct, places = np.unique(scores, axis=0, return_inverse=True)
    chances = np.ones((len(distinct),) * 2)
    for row, own in enumerate(distinct):
        gaps = own - distinct[:row]
        chances[row, :row] = 2 * stdtr(
            scores.shape[1] - 1, -np.abs(gaps.mean(axis=1)) / (_error(gaps, folds) + 1e-12)
        )
    pairs = np.tril_indices(len(distinct), -1)
    order = np.argsort(chances[pairs], kind="stable")
    corrected = np.maximum.accumulate(chances[pairs][order] * np.arange(len(order), 0, -1)).clip(max=1)
    chances[pairs[0][order], pairs[1][order]] = corrected
    return np.asarray(np.minimum(chances, chances.T)[distinct.mean(axis=1).argmax()][places])


def run_experiment(
    corpus: Corpus,
    vary: Mapping[str, Iterable[Any]] | None = None,
    seeds: int = 3,
    folds: int = 5,
    models: Iterable[str] | None = None,
    test: Corpus | None = None,
    preset: str | None = None,
    **settings: Any,
) -> Study:
    """Repeated cross-validation of every combination in `vary`, on the training rows."""
    design = asked_design(vary or {}, seeds, folds, models)
    return run_study(experiment_on(corpus, test, preset, settings), design)


def asked_design(
    vary: Mapping[str, Iterable[Any]], seeds: int, folds: int, models: Iterable[str] | None
) -> Design:
    """As a user has typed it, which is consent to download the encoders that it names."""
    design = design_of(vary, seeds, folds, models)
    if "encoder" not in vary:
        return design
    encoders = [with_encoder_installed({"encoder": one})["encoder"] for one in dict(design.vary)["encoder"]]
    return design_of(dict(design.vary) | {"encoder": encoders}, seeds, folds, models)


def run_study(experiment: Experiment, design: Design) -> Study:
    experiment = replace(experiment, for_scores=True)
    params = base_params(experiment, design)
    runs = tuple(chain.from_iterable(run_design(experiment, design, params)))
    return Study(design, {name: vars(own) for name, own in params.items()}, runs)
