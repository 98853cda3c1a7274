"""One HTML file that needs no network and no script, and prints."""

import platform
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from textcls.analysis.overview import corpus_counts
from textcls.analysis.terms import class_terms
from textcls.corpus.health.findings import HEALTHY
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.results import run_evaluation
from textcls.i18n import _, language
from textcls.models.registry import MODELS
from textcls.views import tables, wording
from textcls.views.wording import setting_name

_MOST_IN_A_MATRIX = 25  # classes
_PACKAGES = ("textcls", "jieba", "rjieba", "scikit-learn", "numpy", "scipy", "sparse-dot-topn")


def html_report(
    experiment: Experiment, command: str, project_file: str | None = None, on: ScoredOn | None = None
) -> str:
    from jinja2 import Environment

    evaluation, corpus, settings = run_evaluation(experiment, on), experiment.own, experiment.settings
    readable = evaluation.baseline.several or len(evaluation.classes) <= _MOST_IN_A_MATRIX
    models = [
        {
            "title": str(MODELS[name].title),
            "scores": result.scores,
            "per_class": tables.per_class_table(result.scores),
            "note": tables.few_note(result.scores),
            "confusion": readable and tables.confusion_table(result.scores),
            "pairs": tables.pairs_table(result.scores, 10 if readable else 30),
        }
        for name, result in evaluation.models.items()
    ]
    chosen = [(setting_name(name), _value(name, value)) for name, value in settings.values.items()]
    versions = [("Python", platform.python_version()), *((name, version(name)) for name in _PACKAGES)]
    template = Environment(autoescape=True).from_string(
        files("textcls.export").joinpath("report.html").read_text("utf-8")
    )
    return template.render(
        language=language.get(),
        shown=wording.shown,
        title=_("Classification report: {name}", name=corpus.name),
        evaluation=evaluation,
        best=evaluation.choice,
        summary=tables.summary_table(evaluation),
        classes=tables.classes_table(corpus_counts(experiment)),
        reading=tables.reading_table(corpus.receipt),
        findings=[str(finding.message) for finding in evaluation.findings] or [HEALTHY],
        models=models,
        terms=tables.terms_table(class_terms(experiment, 12)),
        settings=" · ".join(f"{name} = {value}" for name, value in chosen),
        versions=" · ".join(" ".join(pair) for pair in versions),
        command=command,
        say={
            "scores": wording.scored_on_title(evaluation.scored_on),
            "intervals": _("Brackets hold 95% intervals."),
            "corpus": _("Corpus"),
            "findings": _("Health check"),
            "terms": _("Top terms"),
            "reproduce": _("To reproduce this"),
            "export": project_file
            and _("Export the project as {name}, and run this beside it.", name=project_file),
            "settings": _("Settings"),
            "versions": _("Versions"),
        },
    )


def _value(name: str, value: Any) -> str:
    if name in ("group", "encoder"):
        return value or _("none")
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value[:10]))}{f', … ({len(value):,})' if len(value) > 10 else ''}]"
    return wording.option_name(value)
