"""Studies in a project. Each is saved as it goes, so one that was stopped goes on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from hashlib import blake2b
from itertools import product
from typing import Any

from msgspec import convert, to_builtins

from textcls.corpus.edits import label_edits
from textcls.evaluation.tuning import with_values
from textcls.experiment.experiment import Experiment
from textcls.experiment.settings import Settings
from textcls.models.registry import MODELS
from textcls.project.project import Project, State
from textcls.study.design import Design, design_of
from textcls.study.running import Run, base_params, run_design
from textcls.study.study import Study

_PREFIX = "study "


@dataclass(frozen=True, eq=False)
class KeptStudy:
    name: str  # of the setting that holds it
    study: Study
    base: Settings
    labels: str  # a digest of the labels that it ran on

    def experiment(self, present: Experiment) -> Experiment | None:
        """What it ran on, unless the labels have changed since."""
        return replace(present, settings=self.base) if self.labels == _labels(present) else None


@dataclass(frozen=True)
class _Stored:
    design: Design
    params: dict[str, dict[str, Any]]
    runs: list[tuple[int, str, int, int, float, float]]
    base: dict[str, Any]
    labels: str


def begin_study(project: Project, experiment: Experiment, design: Design) -> str:
    """The same design on the same settings and labels is the same study."""
    name = _PREFIX + _digest((design, experiment.settings, _labels(experiment)))
    if not project.state().settings.get(name):
        params = {model: vars(own) for model, own in base_params(experiment, design).items()}
        _save(project, KeptStudy(name, Study(design, params), experiment.settings, _labels(experiment)))
    return name


def go_on(project: Project, experiment: Experiment, kept: KeptStudy) -> None:
    """Runs one more batch."""
    study = kept.study
    params = {name: with_values(MODELS[name], own) for name, own in study.params.items()}
    runs = next(run_design(experiment, study.design, params, study.runs), [])
    _save(project, replace(kept, study=replace(study, runs=(*study.runs, *runs))))


def kept_studies(state: State) -> Iterator[KeptStudy]:
    """The oldest first.

    An imported project may hold anything, and a study that makes no sense is passed over.
    """
    for name, value in state.settings.items():
        with suppress(ValueError):
            if name.startswith(_PREFIX):
                stored = convert(value, _Stored)
                design = design_of(dict(stored.design.vary), *astuple(stored.design)[1:])
                runs = tuple(Run(*run) for run in stored.runs)
                places = {(run.setting, run.model) for run in runs}
                if len(runs) != len(places) * design.seeds * design.folds or not places <= set(
                    product(range(len(design.settings)), design.models)
                ):
                    continue
                params = {
                    model: Settings().changed(stored.params.get(model, {})).given(model)
                    for model in design.models
                }
                yield KeptStudy(
                    name, Study(design, params, runs), Settings().changed(stored.base), stored.labels
                )


def _save(project: Project, kept: KeptStudy) -> None:
    study = kept.study
    params = {name: dict(own) for name, own in study.params.items()}
    stored = _Stored(study.design, params, list(map(astuple, study.runs)), kept.base.values, kept.labels)
    project.set_settings({kept.name: to_builtins(stored)})


def _labels(experiment: Experiment) -> str:
    return _digest((label_edits(experiment.edits), experiment.test and experiment.test.texts))


def _digest(value: object) -> str:
    return blake2b(ascii(value).encode(), digest_size=6).hexdigest()
