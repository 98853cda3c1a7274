"""Uploaded files become a project, or its test corpus."""

from dataclasses import dataclass

from textcls.api.projects import all_edits
from textcls.api.reading import read_test
from textcls.corpus.corpus import File, ReadOptions
from textcls.corpus.reading.limits import check_upload
from textcls.corpus.reading.read import read_files
from textcls.errors import InputError
from textcls.storage.project import Project, Upload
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
    project = shelf.create(Upload(files, options, read_files(files, options)))
    if delivery.replaces:
        _inherit(shelf, project, delivery.replaces)
    return project


def store_test(project: Project, delivery: Delivery) -> None:
    corpus = project.corpus()
    assert corpus is not None
    options = project.options() if delivery.options == ReadOptions() else delivery.options
    project.set_test(Upload(delivery.files, options, read_test(delivery.files, options, corpus)))


def _inherit(shelf: Shelf, project: Project, old: Project) -> None:
    """Another reading gives other rows, so label edits stay with the old project, which is then kept."""
    state = old.state()
    edits = all_edits(state.steps)
    word_edits = [edit for edit in edits if edit.action in ("add", "drop")]
    project.rename(state.name)
    project.set_settings({name: value for name, value in state.settings.items() if name != "group"})
    if word_edits:
        project.record(word_edits)
    if test := old.corpus("test"):
        files = old.files("test")
        try:
            store_test(project, Delivery(files))
        except InputError:
            project.set_test(Upload(files, old.options("test"), test))
    if len(word_edits) == len(edits):
        shelf.delete(old.id)
