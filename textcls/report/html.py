"""One HTML file that needs no network and no script, and prints."""

import json
import platform
import shlex
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from textcls.api.describing import census, class_terms
from textcls.api.evaluating import run_evaluation
from textcls.api.projects import WORD_LISTS
from textcls.corpus.corpus import ReadOptions
from textcls.experiment import Experiment
from textcls.i18n import _, language
from textcls.models.family import FAMILIES
from textcls.report import tables
from textcls.settings import PRESETS, Settings

_PACKAGES = ("textcls", "jieba", "rjieba", "scikit-learn", "numpy", "scipy", "sparse-dot-topn")
_OWN_OPTIONS = ("features", "k", "alpha", "seed", "group")


def html_report(experiment: Experiment, command: str) -> str:
    from jinja2 import Environment

    evaluation, corpus, settings = run_evaluation(experiment), experiment.own, experiment.settings
    models = [
        {
            "title": str(FAMILIES[name].title),
            "scores": result.scores,
            "per_class": tables.per_class_table(result.scores),
            "note": tables.few_note(result.scores),
            "confusion": tables.confusion_table(result.scores),
            "pairs": tables.pairs_table(result.scores),
        }
        for name, result in evaluation.models.items()
    ]
    chosen = [(name, _value(value)) for name, value in vars(settings).items()]
    versions = [("Python", platform.python_version()), *((name, version(name)) for name in _PACKAGES)]
    template = Environment(autoescape=True).from_string(
        files("textcls.report").joinpath("report.html").read_text("utf-8")
    )
    return template.render(
        language=language.get(),
        shown=tables.shown,
        title=_("Classification report: {name}", name=corpus.name),
        evaluation=evaluation,
        best=evaluation.best and _("Validation chooses: {model}.", model=FAMILIES[evaluation.best].title),
        summary=tables.summary_table(evaluation),
        classes=tables.classes_table(census(experiment).classes),
        reading=tables.reading_table(corpus.receipt),
        findings=[str(finding.message) for finding in evaluation.findings]
        or [_("The health check found nothing.")],
        models=models,
        terms=tables.terms_table(class_terms(experiment, 12)),
        settings=" · ".join(f"{name} = {value}" for name, value in chosen),
        versions=" · ".join(" ".join(pair) for pair in versions),
        command=command,
        say={
            "scores": tables.scored_on_title(evaluation.scored_on),
            "intervals": _("Brackets hold 95% intervals."),
            "corpus": _("Corpus"),
            "findings": _("Health check"),
            "terms": _("Top terms"),
            "reproduce": _("To reproduce this"),
            "settings": _("Settings"),
            "versions": _("Versions"),
        },
    )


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


def _value(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(value[:10])}{f', … ({len(value):,})' if len(value) > 10 else ''}]"
    return tables.option_name(value)
