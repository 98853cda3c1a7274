"""The command that reproduces what the app shows."""

import json
from collections.abc import Sequence
from dataclasses import replace

from textcls.corpus.corpus import File, ReadOptions
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.settings import Settings, preset
from textcls.models.registry import MODELS
from textcls.paths import SAMPLES
from textcls.project.experiments import WORD_LISTS
from textcls.project.project import Project
from textcls.shells import command_line
from textcls.study.design import Design

_OWN_OPTIONS = ("encoder", "features", "k", "alpha", "seed", "group")
_EXPORT = "project.textcls"


def project_command(
    project: Project, experiment: Experiment, on: ScoredOn = "test"
) -> tuple[str, str | None]:
    """The command, and the name of the exported project if the files alone will not do."""
    words, export = _inputs(project, experiment)
    words += [*_setting_words(_pinned(experiment)), *["--validation"] * (on == "validation")]
    return command_line(["textcls", "evaluate", *words]), export


def study_command(
    project: Project, present: Experiment, base: Settings, design: Design
) -> tuple[str, str | None]:
    """An exported project brings today's settings, so those that have changed since the study
    are named too.
    """
    words, export = _inputs(project, replace(present, settings=base))
    words += _setting_words(replace(base, models=preset(base.preset).models))
    for name, value in base.differences(present.settings).items() if export else ():
        words += ["--set", f"{name}={json.dumps(value, ensure_ascii=False)}"]
    for name, values in design.vary:
        words += ["--vary", f"{name}={','.join(v if isinstance(v, str) else json.dumps(v) for v in values)}"]
    words += ["--seeds", str(design.seeds), "--folds", str(design.folds), "--models", ",".join(design.models)]
    return command_line(["textcls", "experiment", *words]), export


def _inputs(project: Project, experiment: Experiment) -> tuple[list[str], str | None]:
    files, options = (project.files(), project.files("test") if experiment.test else ()), project.options()
    dealt_otherwise = experiment.deal != replace(experiment, deals={}).deal
    read_otherwise = experiment.test and project.options("test") != options
    if experiment.edits or dealt_otherwise or read_otherwise or not _can_be_named(*files):
        return [_EXPORT], _EXPORT
    words = [*_paths(files[0]), *(word for path in _paths(files[1]) for word in ("--test", path))]
    return words + _reading_words(options), None


def _paths(files: Sequence[File]) -> list[str]:
    tops = dict.fromkeys(file.name.partition("/")[0] for file in files)
    return [f"./{top}" if top.startswith("-") else top for top in tops]


def _can_be_named(own: Sequence[File], test: Sequence[File]) -> bool:
    """Whether the user has these files, and one folder can hold them under their names."""
    samples = {File(path.name, path.read_bytes()) for path in SAMPLES.glob("*.csv")}
    names_repeat = any(len({file.name for file in files}) < len(files) for files in (own, test))
    return not (names_repeat or set(_paths(own)) & set(_paths(test)) or samples.intersection(own))


def _reading_words(options: ReadOptions) -> list[str]:
    words = [word for column in options.text for word in ("--text", column)]
    for name, value in vars(options).items():
        if isinstance(value, str):
            # PowerShell drops an empty word, and no shell takes a pasted tab.
            words += [f"--{name}", value.replace("\t", "tab")] if value else [f"--{name}="]
        elif value is True or (value is False and name in ("header", "multilabel")):
            words.append(f"--{name}" if value else f"--no-{name}")
    return words


def _setting_words(settings: Settings) -> list[str]:
    """Apart from the word lists."""
    words = [] if settings.preset == "default" else ["--preset", settings.preset]
    for name, value in settings.differences(preset(settings.preset)).items():
        if name in _OWN_OPTIONS and value is not None:
            words += [f"--{name}", str(value)]
        elif name == "models" and value:
            words += ["--models", ",".join(value)]
        elif name not in WORD_LISTS:
            words += ["--set", f"{name}={value if isinstance(value, str) else json.dumps(value)}"]
    return words


def _pinned(experiment: Experiment) -> Settings:
    """With every slider set, `evaluate` skips validation, so the variants that it chose must be named."""
    settings = experiment.settings
    names = settings.models or [name for name, model in MODELS.items() if model.dial]
    if experiment.labelling.several or any(MODELS[name].dial not in settings.given(name) for name in names):
        return settings
    return settings.changed(
        {key: value for name in names for key, value in vars(experiment.params(name)).items()}
    )
