"""Between a stored project and the experiment that it describes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, get_args

from textcls.corpus.conflicts import is_still_wanted
from textcls.corpus.edits import Edit, WordList, entries, label_edits, rewrite
from textcls.errors import InputError
from textcls.experiment import Experiment
from textcls.models.family import FAMILIES, Name
from textcls.settings import PRESETS, Settings
from textcls.storage.project import Project, State, Step

WORD_LISTS: tuple[WordList, ...] = get_args(WordList)


@dataclass(frozen=True)
class Trial:
    """Settings that were tried, and how they did on validation."""

    time: datetime
    settings: Settings
    changes: Mapping[str, Any]  # against the trial before; `labels` counts label edits
    macro_f1: Mapping[Name, float]


def all_edits(steps: Sequence[Step]) -> tuple[Edit, ...]:
    """Those of the corpus. A change of the test corpus is a step only so that it can be undone."""
    return tuple(edit for step in steps for edit in step.edits if edit.action != "test")


def record_as_seen(project: Project, seen: Experiment, edits: Sequence[Edit]) -> None:
    """Records edits that were decided on `seen`, unless their targets have changed since."""

    def wanted(steps: tuple[Step, ...]) -> bool:
        now = all_edits(steps)
        return now == seen.edits or is_still_wanted(seen.own, seen.edits, now, edits)

    project.record(edits, wanted)


def stored_settings(values: Mapping[str, Any], edits: Sequence[Edit]) -> Settings:
    """The word lists live in the log of edits, so that a change can be undone and two tabs lose none."""
    own = {name: value for name, value in values.items() if name in vars(Settings())}
    return Settings().changed({**own, **{name: entries(edits, name) for name in WORD_LISTS}})


def open_experiment(project: Project) -> Experiment:
    stored = Experiment(project.corpus(), project.corpus("test"), deals=project.deals())
    return resume(stored, project.state())


def resume(experiment: Experiment, state: State) -> Experiment:
    """The same corpora and memo, with the project's present settings and edits."""
    edits = all_edits(state.steps)
    return replace(experiment, settings=stored_settings(state.settings, edits), edits=edits)


def with_stored_sides(project: Project, experiment: Experiment) -> Experiment:
    """Stores the sides when they are first dealt, so that no later way of grouping moves a row."""
    key = experiment.settings.seed, experiment.settings.group
    if experiment.test or key in experiment.deals:
        return experiment
    with suppress(InputError):  # a read-only project can still be read
        project.keep_deal(key, experiment.deal)
    return replace(experiment, deals=project.deals())


def store_settings(project: Project, settings: Settings) -> None:
    state = project.state()
    present = stored_settings(state.settings, all_edits(state.steps))
    changes = settings.differences(present)
    project.set_settings({name: value for name, value in changes.items() if name not in WORD_LISTS})
    if edits := [
        e for name in WORD_LISTS for e in rewrite(name, getattr(present, name), getattr(settings, name))
    ]:
        project.record(edits)


def apply_preset(project: Project, name: str) -> None:
    """The word lists and the split are the user's own, and stay."""
    project.set_settings(
        {
            key: value
            for key, value in vars(PRESETS[name]).items()
            if key not in (*WORD_LISTS, "seed", "group", "keep_rare_terms")
        }
    )


def record_trial(project: Project, step: int, experiment: Experiment) -> None:
    """`step` is the latest step among the experiment's edits."""
    settings = experiment.settings
    if experiment.validates:
        project.add_run(
            {
                "settings": {name: value for name, value in vars(settings).items() if name not in WORD_LISTS},
                "step": step,
                "labels": len(label_edits(experiment.edits)),
                "macro_f1": {name: experiment.outcome(name).scores.macro_f1 for name in FAMILIES},
            }
        )


def trials(project: Project) -> Iterator[Trial]:
    """Oldest first. An imported project may hold anything, and a run that makes no sense is passed over."""
    steps, before, labels = project.state().steps, Settings(), 0
    for run in project.runs():
        values: Mapping[str, Any] = run.values
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            settings = stored_settings(
                values["settings"], all_edits([s for s in steps if s.id <= values["step"]])
            )
            edited = int(values["labels"])
            scores = {name: float(values["macro_f1"][name]) for name in FAMILIES}
            changes = _changes(settings, before) | ({"labels": edited} if edited != labels else {})
            yield Trial(run.time, settings, changes, scores)
            before, labels = settings, edited


def _changes(settings: Settings, before: Settings) -> dict[str, Any]:
    """A change of preset is one change, not one per setting."""
    if settings.preset == before.preset:
        return settings.differences(before)
    apart = settings.differences(PRESETS[settings.preset])
    return {"preset": settings.preset} | {
        name: value for name, value in settings.differences(before).items() if name in apart
    }
