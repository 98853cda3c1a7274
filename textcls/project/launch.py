"""What a command line asks for: a corpus with its options and settings, or a project."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from msgspec import convert

from textcls.corpus.class_names import naming_edits
from textcls.corpus.corpus import Corpus, File, ReadOptions
from textcls.corpus.edits import Edit
from textcls.experiment.experiment import Experiment
from textcls.experiment.settings import Settings
from textcls.project.experiments import open_experiment, store_settings
from textcls.project.project import Project, verify
from textcls.project.store import ProjectStore, is_project
from textcls.project.stored_corpus import StoredCorpus
from textcls.reading.read import read_files, read_lines, read_test
from textcls.reading.sources.files import files_at

ENVIRONMENT_VARIABLE = "TEXTCLS_LAUNCH"  # carries a request from `textcls app` to the server
SHARING_VARIABLE, PUBLIC_URL_VARIABLE = "TEXTCLS_SHARING", "TEXTCLS_PUBLIC_URL"  # likewise


@dataclass(frozen=True)
class Request:
    paths: tuple[str, ...]
    test: tuple[str, ...] = ()
    options: ReadOptions = ReadOptions()
    changes: Mapping[str, Any] = field(default_factory=dict)  # to the settings
    lists: Mapping[str, str] = field(default_factory=dict)  # files: dictionary, stopwords, class_names

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Request":
        return convert(json.loads(text), cls)

    @property
    def inputs(self) -> list[Path]:
        return [Path(path) for path in (*self.paths, *self.test, *self.lists.values())]

    @property
    def project_file(self) -> File | None:
        file = File(self.paths[0], Path(self.paths[0]))
        return file if len(self.paths) == 1 and is_project(file) else None

    def experiment(self) -> Experiment:
        if file := self.project_file:
            stored = replace(open_experiment(verify(Path(file.name))), vector_cache=None)
        else:
            stored = Experiment(read_files(files_at(self.paths), self.options))
        test = read_test(files_at(self.test), self.options, stored.own) if self.test else stored.test
        edits = stored.edits + self._naming(stored.own)
        return replace(stored, test=test, settings=self._settings(stored.settings), edits=edits)

    def project_on(self, store: ProjectStore) -> Project:
        """The same request on unchanged files resumes the project that it made before."""
        origin = sha256("".join([self.to_json(), *_digests(self.inputs)]).encode()).hexdigest()
        for summary in store.projects():
            if not summary.damaged and store.peek(summary.id).state().settings.get("origin") == origin:
                return store.open(summary.id)
        experiment = self.experiment()
        file = self.project_file
        project = (
            store.import_file(file)
            if file
            else store.create(StoredCorpus(files_at(self.paths), self.options, experiment.own))
        )
        if self.test and experiment.test:
            project.set_test(StoredCorpus(files_at(self.test), self.options, experiment.test))
        if naming := self._naming(experiment.own):
            project.record(naming)
        store_settings(project, experiment.settings)
        project.set_settings({"origin": origin})
        return project

    def _lines(self, name: str) -> tuple[str, ...]:
        return tuple(line for file in files_at([self.lists[name]]) for line in read_lines(file))

    def _settings(self, base: Settings) -> Settings:
        lists = {name: self._lines(name) for name in self.lists if name != "class_names"}
        return base.changed({**self.changes, **lists})

    def _naming(self, corpus: Corpus) -> tuple[Edit, ...]:
        return naming_edits(corpus.labels, self._lines("class_names")) if "class_names" in self.lists else ()


def _digests(paths: Iterable[Path]) -> Iterable[str]:
    for file in files_at(paths):
        assert isinstance(file.content, Path)
        with file.content.open("rb") as content:
            yield file_digest(content, "sha256").hexdigest()
