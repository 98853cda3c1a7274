"""Between a stored project and the experiment that it describes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any, get_args

from textcls.corpus.edits import Edit, WordList, entries, label_edits, rewrite
from textcls.experiment import Experiment
from textcls.settings import Settings
from textcls.storage.project import Project, State, Step

WORD_LISTS: tuple[WordList, ...] = get_args(WordList)


@dataclass(frozen=True)
class Trial:
    """Settings that were tried, and how they did on validation."""

    time: datetime
    settings: Settings
    changes: Mapping[str, Any]  # against the trial before; `labels` counts label edits
    macro_f1: Mapping[str, float]


def all_edits(steps: Sequence[Step]) -> tuple[Edit, ...]:
    return tuple(chain.from_iterable(step.edits for step in steps))


def stored_settings(values: Mapping[str, Any], edits: Sequence[Edit]) -> Settings:
    """The word lists live in the log of edits, so that a change can be undone and two tabs lose none."""
    own = {name: value for name, value in values.items() if name in vars(Settings())}
    return Settings().changed({**own, **{name: entries(edits, name) for name in WORD_LISTS}})


def open_experiment(project: Project) -> Experiment:
    corpus = project.corpus()
    assert corpus is not None
    return resume(Experiment(corpus, project.corpus("test")), project.state())


def resume(experiment: Experiment, state: State) -> Experiment:
    """The same corpora and memo, with the project's present settings and edits."""
    edits = all_edits(state.steps)
    return Experiment(
        experiment.own, experiment.test, stored_settings(state.settings, edits), edits, experiment.memo
    )


def store_settings(project: Project, settings: Settings) -> None:
    state = project.state()
    present = stored_settings(state.settings, all_edits(state.steps))
    changes = settings.differences(present)
    project.set_settings({name: value for name, value in changes.items() if name not in WORD_LISTS})
    if edits := [
        e for name in WORD_LISTS for e in rewrite(name, getattr(present, name), getattr(settings, name))
    ]:
        project.record(edits)


def record_trial(project: Project, state: State, experiment: Experiment) -> None:
    settings = experiment.settings
    project.add_run(
        {
            "settings": {name: value for name, value in vars(settings).items() if name not in WORD_LISTS},
            "step": state.steps[-1].id if state.steps else 0,
            "labels": len(label_edits(experiment.edits)),
            "macro_f1": {name: experiment.outcome(name).scores.macro_f1 for name in settings.models},
        }
    )


def trials(project: Project) -> Iterator[Trial]:
    """Oldest first."""
    steps, before, labels = project.state().steps, Settings(), 0
    for run in project.runs():
        values: Mapping[str, Any] = run.values
        settings = stored_settings(
            values["settings"], all_edits([s for s in steps if s.id <= values["step"]])
        )
        changes = settings.differences(before) | (
            {"labels": values["labels"]} if values["labels"] != labels else {}
        )
        yield Trial(run.time, settings, changes, values["macro_f1"])
        before, labels = settings, values["labels"]
