"""Between a stored project and the experiment that it describes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

from textcls.corpus.edits import Edit, WordList, entries, rewrite
from textcls.corpus.stale_edits import is_still_wanted
from textcls.errors import InputError
from textcls.experiment.cache import StageCache
from textcls.experiment.disk_cache import MOST_BYTES, DiskCache
from textcls.experiment.experiment import Experiment
from textcls.experiment.settings import USERS_OWN, Settings, preset
from textcls.project.project import Project, State, Step

WORD_LISTS: tuple[WordList, ...] = get_args(WordList)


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
    known = Settings().values
    own = {name: value for name, value in values.items() if name in known}
    return Settings().changed({**own, **{name: entries(edits, name) for name in WORD_LISTS}})


def open_experiment(project: Project) -> Experiment:
    stored = Experiment(project.corpus(), project.test(), deals=project.deals())
    stored = replace(stored, vector_cache=project.vector_cache)
    return resume(stored, project.state())


def resumable_experiment(project: Project) -> Experiment:
    """For the app: it keeps its slow results beside the project. A command writes nothing there."""
    disk = DiskCache(project.path, MOST_BYTES if project.quota is None else project.quota // 4)
    own, name = project.named_corpus("corpus")
    assert own is not None
    stored = Experiment(
        disk.name(own, name), cache=StageCache(disk), deals=project.deals(), vector_cache=project.vector_cache
    )
    return resume(with_stored_test(project, stored), project.state())


def with_stored_test(project: Project, experiment: Experiment) -> Experiment:
    test, name = project.named_corpus("test")
    return replace(experiment, test=experiment.cache.disk.name(test, name) if experiment.cache.disk else test)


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
    project.set_settings({key: value for key, value in preset(name).values.items() if key not in USERS_OWN})
