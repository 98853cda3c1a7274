"""The settings that were tried, and how they did."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import Struct, convert

from textcls.corpus.edits import label_edits
from textcls.experiment.experiment import Experiment
from textcls.experiment.settings import Settings, preset
from textcls.project.experiments import WORD_LISTS, all_edits, stored_settings
from textcls.project.project import Project


@dataclass(frozen=True)
class Run:
    """Settings that were tried, and how they did on validation."""

    time: datetime
    settings: Settings
    changes: Mapping[str, Any]  # against the trial before; `labels` counts label edits
    macro_f1: Mapping[str, float]


class _StoredValues(Struct):
    settings: dict[str, Any]
    step: int
    labels: int
    macro_f1: dict[str, float]  # of the models that there were at the time


def record_run(project: Project, step: int, experiment: Experiment) -> None:
    """`step` is the latest step among the experiment's edits."""
    settings = experiment.settings
    if experiment.validates:
        project.add_run(
            {
                "settings": {
                    name: value for name, value in settings.values.items() if name not in WORD_LISTS
                },
                "step": step,
                "labels": len(label_edits(experiment.edits)),
                "macro_f1": {name: experiment.outcome(name).scores.macro_f1 for name in experiment.at_hand},
            }
        )


def past_runs(project: Project) -> Iterator[Run]:
    """Oldest first. An imported project may hold anything, and a run that makes no sense is passed over."""
    steps, before, labels = project.state().steps, Settings(), 0
    for run in project.runs():
        with suppress(ValueError):
            stored = convert(run.values, _StoredValues)
            settings = stored_settings(stored.settings, all_edits([s for s in steps if s.id <= stored.step]))
            changes = _changes(settings, before) | (
                {"labels": stored.labels} if stored.labels != labels else {}
            )
            yield Run(run.time, settings, changes, stored.macro_f1)
            before, labels = settings, stored.labels


def _changes(settings: Settings, before: Settings) -> dict[str, Any]:
    """A change of preset is one change, not one per setting."""
    if settings.preset == before.preset:
        return settings.differences(before)
    apart = settings.differences(preset(settings.preset))
    return {"preset": settings.preset} | {
        name: value for name, value in settings.differences(before).items() if name in apart
    }
