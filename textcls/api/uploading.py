"""Uploaded files become a project, or its test corpus."""

from contextlib import suppress
from dataclasses import dataclass

from textcls.api.projects import all_edits
from textcls.api.reading import read_test
from textcls.corpus.corpus import Corpus, File, ReadOptions
from textcls.corpus.reading.limits import check_upload
from textcls.corpus.reading.read import read_files
from textcls.errors import InputError
from textcls.storage.project import Project, State, Upload
from textcls.storage.shelf import Shelf, is_project


@dataclass(frozen=True, eq=False)
class Delivery:
    """Files that wait to be read."""

    files: tuple[File, ...]
    options: ReadOptions = ReadOptions()
    replaces: Project | None = None  # the project that read the same files in another way

    def __post_init__(self) -> None:
        check_upload(
            self.files[0].name, sum(len(f.content) for f in self.files if isinstance(f.content, bytes))
        )


def store_corpus(shelf: Shelf, delivery: Delivery) -> Project:
    files, options = delivery.files, delivery.options
    if len(files) == 1 and is_project(files[0]):
        return shelf.import_file(files[0])
    upload = Upload(files, options, read_files(files, options))
    return _read_again(shelf, delivery.replaces, upload) if delivery.replaces else shelf.create(upload)


def store_test(project: Project, delivery: Delivery) -> None:
    corpus = project.corpus()
    options = project.options() if delivery.options == ReadOptions() else delivery.options
    project.set_test(Upload(delivery.files, options, read_test(delivery.files, options, corpus)))


def _read_again(shelf: Shelf, old: Project, upload: Upload) -> Project:
    """Label edits fit only the same rows with the same labels.

    Where they cannot come along, their project is kept, and going back to its reading opens it again.
    """
    state, before = old.state(), old.corpus()
    same_rows = (before.sources, before.labels) == (upload.corpus.sources, upload.corpus.labels)
    steps = [[e for e in step.edits if same_rows or e.action in ("add", "drop")] for step in state.steps]
    whole = sum(map(len, steps)) == len(all_edits(state.steps))
    project = _earlier(shelf, state, upload.corpus) if whole else None
    if project is None:
        project = shelf.create(upload)
        project.set_settings({"earlier": state.settings.get("earlier") if whole else old.id})
        for key, deal in old.deals().items() if same_rows else ():
            project.keep_deal(key, deal)
        for edits in filter(None, steps):
            project.record(edits)
    settings = {name: value for name, value in state.settings.items() if name != "earlier"}
    group = settings.get("group")
    project.set_settings({**settings, "group": group if group in list(upload.corpus.columns) else None})
    project.rename(state.name)
    _move_test(old, project)
    if whole:
        shelf.delete(old.id)
    return project


def _earlier(shelf: Shelf, state: State, corpus: Corpus) -> Project | None:
    """The project that was left behind, if it has this reading and nothing has been edited since."""
    with suppress(InputError):  # there is none, or it was deleted
        project = shelf.peek(str(state.settings.get("earlier")))
        stored, known = project.corpus(), set(all_edits(project.state().steps))
        if (
            stored.receipt == corpus.receipt
            and stored.texts == corpus.texts
            and known >= set(all_edits(state.steps))
        ):
            return project
    return None


def _move_test(old: Project, project: Project) -> None:
    if test := old.corpus("test"):
        files = old.files("test")
        try:
            store_test(project, Delivery(files))
        except InputError:
            project.set_test(Upload(files, old.options("test"), test))
