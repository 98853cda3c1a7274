"""A corpus that is read again with other options keeps its edits, settings and test corpus."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from textcls.corpus.corpus import Corpus, Label
from textcls.corpus.edits import entries, rewrite
from textcls.corpus.labels import names_in
from textcls.errors import InputError
from textcls.experiment.settings import Settings
from textcls.project.experiments import WORD_LISTS, all_edits
from textcls.project.project import Project, State
from textcls.project.store import ProjectStore
from textcls.project.stored_corpus import StoredCorpus


def read_again(
    store: ProjectStore, old: Project, read: StoredCorpus, move_test: Callable[[Project], None]
) -> Project:
    """Label edits fit only the same rows with the same labels.

    Where they cannot come along, their project is kept, and any later reading that they fit takes them up.
    """
    state = old.state()
    relatives = [old, *_left_behind(store, state)]
    fitting = next((other for other in relatives if _has_same_rows(other.corpus(), read.corpus)), None)
    if fitting and fitting != old and _is_same_reading(fitting.corpus(), read.corpus):
        project = fitting
    else:
        project = store.create(read)
        _take_along(fitting or old, project, with_labels=fitting is not None)
    edited = [other for other in relatives if other != fitting and _has_label_edits(other)]
    words = all_edits(project.state().steps), all_edits(state.steps)
    if changes := [e for name in WORD_LISTS for e in rewrite(name, *(entries(w, name) for w in words))]:
        project.record(changes)
    group = state.settings.get("group")
    cleared = dict.fromkeys(project.state().settings.keys() - state.settings.keys())
    own = {"group": group if group in list(read.corpus.columns) else None, "earlier": [p.id for p in edited]}
    project.set_settings({**{name: Settings().values.get(name) for name in cleared}, **state.settings, **own})
    project.rename(state.name)
    move_test(project)
    for other in {old, fitting or old} - {project, *edited}:
        store.delete(other.id)
    return project


def _left_behind(store: ProjectStore, state: State) -> Iterator[Project]:
    """The projects that keep the label edits of earlier readings, the latest first."""
    earlier = state.settings.get("earlier")
    for project_id in earlier if isinstance(earlier, list) else [earlier]:  # format 1 knew one
        with suppress(InputError):  # there is none, or it was deleted
            project = store.peek(str(project_id))
            project.heading()
            yield project


def _has_same_rows(one: Corpus, other: Corpus) -> bool:
    return one.sources == other.sources and all(map(_is_same_label, one.labels, other.labels))


def _is_same_label(one: Label, other: Label) -> bool:
    return one == other or () != names_in(one) == names_in(other)


def _is_same_reading(one: Corpus, other: Corpus) -> bool:
    return (one.receipt, one.texts) == (other.receipt, other.texts)


def _has_label_edits(project: Project) -> bool:
    return any(edit.action not in ("add", "drop") for edit in all_edits(project.state().steps))


def _take_along(source: Project, project: Project, with_labels: bool) -> None:
    for step in source.state().steps:
        if edits := [edit for edit in all_edits([step]) if with_labels or edit.action in ("add", "drop")]:
            project.record(edits)
    for key, deal in source.deals().items() if with_labels else ():
        project.keep_deal(key, deal)
