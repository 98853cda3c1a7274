"""The command that reproduces what the app shows."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import replace

from textcls.api.projects import WORD_LISTS
from textcls.corpus.corpus import ReadOptions
from textcls.experiment import Experiment
from textcls.models.family import FAMILIES
from textcls.settings import PRESETS, Settings
from textcls.storage.project import Project, Role

_OWN_OPTIONS = ("features", "k", "alpha", "seed", "group")
_EXPORT = "project.textcls"


def project_command(project: Project, experiment: Experiment) -> tuple[str, str | None]:
    """The command, and the name of the exported project if it needs that for its edits or sides."""

    def paths(role: Role) -> list[str]:
        return list(dict.fromkeys(file.name.partition("/")[0] for file in project.files(role)))

    test = paths("test") if experiment.test else []
    dealt_otherwise = experiment.deal != replace(experiment, deals={}).deal
    if experiment.edits or dealt_otherwise or (test and project.options("test") != project.options()):
        return evaluate_command([_EXPORT], [], ReadOptions(), _pinned(experiment)), _EXPORT
    return evaluate_command(paths("corpus"), test, project.options(), _pinned(experiment)), None


def evaluate_command(
    paths: Sequence[str], test: Sequence[str], options: ReadOptions, settings: Settings
) -> str:
    """The command for these files, options and settings, apart from the word lists."""
    words = ["textcls", "evaluate", *paths, *(word for path in test for word in ("--test", path))]
    words += [word for column in options.text for word in ("--text", column)]
    for name, value in vars(options).items():
        if isinstance(value, str):
            words += [f"--{name}", value]
        elif value is True or (value is False and name == "header"):
            words.append(f"--{name}" if value else f"--no-{name}")
    words += [] if settings.preset == "default" else ["--preset", settings.preset]
    for name, value in settings.differences(PRESETS[settings.preset]).items():
        if name in _OWN_OPTIONS and value is not None:
            words += [f"--{name}", str(value)]
        elif name not in WORD_LISTS:
            words += ["--set", f"{name}={value if isinstance(value, str) else json.dumps(value)}"]
    return shlex.join(words)


def _pinned(experiment: Experiment) -> Settings:
    """With every slider set, `evaluate` skips validation, so the variants that it chose must be named."""
    settings = experiment.settings
    if any(FAMILIES[name].dial not in settings.given(name) for name in settings.models):
        return settings
    return settings.changed(
        {key: value for name in settings.models for key, value in vars(experiment.params(name)).items()}
    )
