"""Runs a design on the training rows. Settings that differ only in a model's parameters share their folds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from textcls.corpus.split_plan import Plan, Round
from textcls.corpus.train_test_split import deal_folds
from textcls.errors import InputError
from textcls.evaluation.metrics import Scores
from textcls.evaluation.set_metrics import score
from textcls.evaluation.tuning import with_values
from textcls.evaluation.validation import Dataset, answer_in_turn
from textcls.experiment.experiment import Experiment
from textcls.i18n import Message
from textcls.models.protocol import ModelSpec
from textcls.models.registry import MODELS
from textcls.progress import Countdown, as_one_step
from textcls.study.design import TRAIN_SIZE, Design, is_parameter
from textcls.threads import free_cores


@dataclass(frozen=True)
class Run:
    setting: int  # its place in the design's
    model: str
    seed: int
    fold: int
    macro_f1: float
    accuracy: float


def base_params(experiment: Experiment, design: Design) -> dict[str, ModelSpec]:
    """Tuned once, on the base settings, unless the design varies what that tuning holds for."""
    return {
        name: experiment.params(name)
        if MODELS[name].tuned_for.isdisjoint(dict(design.vary))
        else MODELS[name]
        for name in design.models
    }


def batches(design: Design) -> list[list[int]]:
    """The places of the settings that have the same features."""
    alike = defaultdict(list)
    for place, setting in enumerate(design.settings):
        alike[tuple(item for item in setting.items() if not is_parameter(item[0]))].append(place)
    return list(alike.values())


def run_batch(
    experiment: Experiment, design: Design, params: Mapping[str, ModelSpec], batch: Sequence[int]
) -> list[Run]:
    settings = [design.settings[place] for place in batch]
    shared = {name: value for name, value in settings[0].items() if not is_parameter(name)}
    size = shared.pop(TRAIN_SIZE, 1.0)
    dataset = experiment.changed(**shared).dataset
    wanted = {
        (place, name): with_values(
            base, {key: value for key, value in setting.items() if key in vars(base) and value is not None}
        )
        for place, setting in zip(batch, settings, strict=True)
        for name, base in params.items()
    }
    runs = []
    for seed in range(design.seeds):
        rounds = _rounds(dataset.plan, seed, design.folds, size)
        outcomes = _outcomes(dataset, rounds, set(wanted.values()))
        for (place, name), own in wanted.items():
            for fold, scores in enumerate(outcomes[own]):
                runs.append(Run(place, name, seed, fold, scores.macro_f1, scores.accuracy))
    return runs


def run_design(
    experiment: Experiment, design: Design, params: Mapping[str, ModelSpec], done: Sequence[Run] = ()
) -> Iterator[list[Run]]:
    """The runs that are still to do, a batch at a time, with the time that is left."""
    finished = {run.setting for run in done}
    countdown = Countdown(Message("Running the study"), len(batches(design)))
    for number, batch in enumerate(batches(design)):
        if batch[0] in finished:
            continue
        countdown.reach(number + 1e-9)  # so that the clock starts with the first batch
        with as_one_step():
            runs = run_batch(experiment, design, params, batch)
        yield runs


def expected_seconds(experiment: Experiment, design: Design) -> float:
    """From one fold of the base settings."""
    dataset, models = experiment.dataset, set(base_params(experiment, design).values())
    start = perf_counter()
    _outcomes(dataset, _rounds(dataset.plan, 0, design.folds, 1.0)[:1], models)
    rounds = design.seeds * len(batches(design)) * -(-design.folds // free_cores())
    return rounds * (perf_counter() - start)


def _rounds(plan: Plan, seed: int, count: int, size: float) -> list[Round]:
    """A seed deals only the folds: the test rows stay where they are, and play no part."""
    split = replace(plan.split, folds=deal_folds(plan.targets, plan.split.groups, plan.train, count, seed))
    rounds = replace(plan, split=split).rounds(plan.train, len(plan.train))
    if len(rounds) < count:
        raise InputError(
            "There are too few different labelled texts for {count} folds. Use fewer.", count=count
        )
    random = np.random.default_rng(seed)
    return [
        (
            random.permutation(rows)[: max(round(size * len(rows)) if size <= 1 else int(size), 2)]
            if size != 1
            else rows,
            scored,
        )
        for rows, scored in rounds
    ]


def _outcomes(
    dataset: Dataset, rounds: Sequence[Round], models: set[ModelSpec]
) -> dict[ModelSpec, list[Scores]]:
    folds = np.repeat(np.arange(len(rounds)), [len(scored) for _, scored in rounds])
    return {
        one.params: [score(one.truth[folds == fold], one.said[folds == fold]) for fold in range(len(rounds))]
        for one in answer_in_turn(dataset, rounds, list(models))
    }
