"""Uploaded files become a project, or its test corpus."""

from dataclasses import dataclass
from functools import partial

from textcls.corpus.corpus import File, ReadOptions
from textcls.errors import InputError
from textcls.project.project import Project
from textcls.project.rereading import read_again
from textcls.project.store import ProjectStore, is_project
from textcls.project.stored_corpus import StoredCorpus
from textcls.reading.limits import check_upload
from textcls.reading.read import read_files, read_test


@dataclass(frozen=True, eq=False)
class Upload:
    """Files that wait to be read."""

    files: tuple[File, ...]
    options: ReadOptions = ReadOptions()
    replaces: Project | None = None  # the project that read the same files in another way

    def __post_init__(self) -> None:
        check_upload(
            self.files[0].name, sum(len(f.content) for f in self.files if isinstance(f.content, bytes))
        )


def store_corpus(store: ProjectStore, upload: Upload) -> Project:
    files, options = upload.files, upload.options
    if len(files) == 1 and is_project(files[0]):
        return store.import_file(files[0])
    read = StoredCorpus(files, options, read_files(files, options))
    old = upload.replaces
    return read_again(store, old, read, partial(_move_test, old)) if old else store.create(read)


def store_test(project: Project, upload: Upload, undoable: bool = True) -> None:
    corpus = project.corpus()
    options = project.options() if upload.options == ReadOptions() else upload.options
    project.set_test(StoredCorpus(upload.files, options, read_test(upload.files, options, corpus)), undoable)


def _move_test(old: Project, project: Project) -> None:
    if test := old.test():
        files = old.files("test")
        try:
            store_test(project, Upload(files), undoable=False)
        except InputError:
            project.set_test(StoredCorpus(files, old.options("test"), test))
    else:
        project.set_test(None)
