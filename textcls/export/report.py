"""What the reports of Compare, Experiments and Results say."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from textcls.analysis.overview import corpus_counts
from textcls.analysis.terms import class_terms
from textcls.corpus.health.findings import HEALTHY
from textcls.corpus.train_test_split import FOLDS
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.method import describe_method
from textcls.experiment.results import Evaluation, run_evaluation
from textcls.export.document import Block, Document, Exhibit, Text
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.results.results import Results
from textcls.study.study import Study
from textcls.views import shares, studies, tables, wording
from textcls.views.plots import Bars
from textcls.views.wording import joined, option_name, setting_name

_MOST_IN_A_MATRIX = 25  # classes
_PACKAGES = ("textcls", "jieba", "rjieba", "scikit-learn", "numpy", "scipy", "sparse-dot-topn")
_MOST_GROUPS = 12  # that fit on a page


def comparison_report(
    experiment: Experiment, command: str, project_file: str | None = None, on: ScoredOn | None = None
) -> Document:
    evaluation, corpus = run_evaluation(experiment, on), experiment.own
    scored, verdict = wording.scored_on_title(evaluation.scored_on), evaluation.verdict
    readable = evaluation.baseline.several or len(evaluation.classes) <= _MOST_IN_A_MATRIX
    found = [
        (str(MODELS[name].title), MODELS[name].colour, result.macro_f1, *result.intervals["macro_f1"])
        for name, result in evaluation.models.items()
    ]
    summary = tables.summary_table(evaluation)  # its settings are too wide for paper, and stand in the method
    blocks: list[Block] = [
        Text(joined(verdict.headline(evaluation.scored_on), verdict.method) if verdict else "", "lead"),
        Text(_("Method"), "heading"),
        Text(joined(*_method(experiment), *evaluation.method, *_tuning(experiment, evaluation))),
        Text(scored, "heading"),
        Exhibit(
            joined(_("The models' scores."), _("Brackets hold 95% intervals.")),
            tables.Table(
                [summary.header[0], *summary.header[2:]], [[row[0], *row[2:]] for row in summary.rows]
            ),
        ),
        Exhibit(_("Macro-F1, with 95% intervals."), Bars(*zip(*found, strict=True))),
        Text(_("Corpus"), "heading"),
        Exhibit(_("Texts per class"), tables.classes_table(corpus_counts(experiment))),
        Exhibit(_("How it was read"), tables.reading_table(corpus.receipt)),
        Text(_("Health check"), "heading"),
        *(
            Text(str(message))
            for message in [finding.message for finding in evaluation.findings] or [HEALTHY]
        ),
    ]
    for name, result in evaluation.models.items():
        title, scores = MODELS[name].title, result.scores
        blocks += [
            Text(f"{title} · {scored}", "heading"),
            Exhibit(f"{title}: {_('Scores per class')}", tables.per_class_table(scores)),
            Text(tables.few_note(scores), "note"),
            *[Exhibit(f"{title}: {_('Confusion matrix')}", tables.confusion_table(scores), shaded=True)]
            * readable,
            Exhibit(
                f"{title}: {_('Most confused classes')}", tables.pairs_table(scores, 10 if readable else 30)
            ),
        ]
    blocks += [
        Text(_("Top terms"), "heading"),
        Exhibit(_("Top terms"), tables.terms_table(class_terms(experiment, 12))),
    ]
    return Document(
        _("Classification report: {name}", name=corpus.name),
        [*blocks, *_reproduction(experiment, command, project_file)],
    )


def study_report(
    experiment: Experiment, study: Study, command: str, project_file: str | None = None
) -> Document:
    lines, varied = studies.study_lines(study), studies.describe_design(study.design)
    method = *_method(experiment), *describe_method(experiment, validated=False), *studies.study_method(study)
    blocks = [
        Text(joined(*studies.conclusion(study)), "lead"),
        Text(_("Method"), "heading"),
        Text(joined(*method)),
        Text(_("Findings"), "heading"),
        *([Exhibit(_("Mean macro-F1 by {name}, with 95% bands.", name=varied), lines)] if lines else []),
        Exhibit(
            _(
                "Macro-F1 over {count} runs for each row: mean, standard deviation in points, and interval.",
                count=study.design.seeds * study.design.folds,
            ),
            studies.study_table(study),
        ),
        *_reproduction(experiment, command, project_file),
    ]
    return Document(_("Experiment on {name}: {varied}", name=experiment.own.name, varied=varied), blocks)


def results_report(results: Results) -> Document:
    """One page for a reader who wants the answer."""
    blocks: list[Block] = [
        Text(joined(results.headline, *results.warnings), "lead"),
        Exhibit(_("Each class's share, with its 95% interval."), shares.shares_bars(results)),
    ]
    if part := results.breakdown:
        blocks += [
            Text(_("By {name}", name=part.grouping.column), "heading"),
            *(Text(str(one.message)) for one in part.highlights),
        ]
        numbers, title = (
            shares.featured(results, part, shares.MOST_LINES),
            _("Shares by {name}.", name=part.grouping.column),
        )
        groups = shares.featured_groups(part, _MOST_GROUPS)
        if part.grouping.kind == "dates":
            blocks.append(Exhibit(title, shares.trend_lines(results, part, numbers)))
        elif results.method == "counted":
            table = shares.wide_table(results, part, numbers)
            blocks.append(Exhibit(title, tables.Table(table.header, [table.rows[at] for at in groups])))
        else:
            title = joined(title, _("Brackets hold 95% intervals."))
            blocks.append(Exhibit(title, shares.interval_table(results, part, groups, numbers)))
        if means := shares.means_table(results, part):
            blocks.append(Exhibit(means.header[1], means))
        is_partial = shares.is_partial(results, part, groups, numbers)
        partial = is_partial and _("Only the largest and those that stand out are shown.")
        blocks.append(Text(joined(*shares.breakdown_notes(part), partial), "note"))
    blocks.append(
        Text(
            joined(*shares.whole_notes(results), _("Computed with {versions}.", versions=_versions(1))),
            "note",
        )
    )
    return Document(_("How common each class is: {name}", name=results.census.corpus.name), blocks)


def _method(experiment: Experiment) -> Iterator[str]:
    """What comes before the models, from the settings in force."""
    counts, settings = corpus_counts(experiment), experiment.settings
    yield _(
        "The corpus has {documents:,} texts, of which {labelled:,} are labelled with {classes:,} classes.",
        documents=counts.documents,
        labelled=counts.labelled,
        classes=len(counts.classes),
    )
    yield _(
        "Texts were segmented by {engine} (mode: {mode}) and weighted by TF-IDF (term frequency: {tf}).",
        engine=f"{settings.engine} {version(settings.engine)}",
        mode=option_name(settings.mode),
        tf=option_name(settings.tf),
    )
    yield _("Computed with {versions}.", versions=f"{_versions(1)}, scikit-learn {version('scikit-learn')}")


def _tuning(experiment: Experiment, evaluation: Evaluation) -> Iterator[object]:
    for name, result in evaluation.models.items():
        model = MODELS[name]
        yield _("{name}: {settings}.", name=model.title, settings=wording.describe_params(result.params))
        if model.dial and experiment.tunes and model.dial not in experiment.settings.given(name):
            yield _(
                "Its {dial} was chosen from {low:g} to {high:g} by {folds}-fold cross-validation.",
                dial=model.dial,
                low=min(model.grid),
                high=max(model.grid),
                folds=FOLDS,
            )
    yield evaluation.choice
    if evaluation.scored_on == "validation" and experiment.tunes:
        yield _("Validation also chose the settings, so its scores run slightly high.")


def _reproduction(experiment: Experiment, command: str, project_file: str | None) -> list[Block]:
    chosen = " · ".join(
        f"{setting_name(name)} = {_value(name, value)}" for name, value in experiment.settings.values.items()
    )
    return [
        Text(_("To reproduce this"), "heading"),
        Text(
            _("Export the project as {name}, and run this beside it.", name=project_file)
            if project_file
            else ""
        ),
        Text(command, "code"),
        Text(f"{_('Settings')}: {chosen}", "note"),
        Text(f"{_('Versions')}: Python {platform.python_version()}, {_versions(len(_PACKAGES))}", "note"),
    ]


def _versions(count: int) -> str:
    return ", ".join(f"{name} {version(name)}" for name in _PACKAGES[:count])


def _value(name: str, value: Any) -> str:
    if name == "max_features":
        return studies.value_name(name, value)
    if name in ("group", "encoder") or value == ():
        return str(value or _("none"))
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value[:10]))}{f', … ({len(value):,})' if len(value) > 10 else ''}]"
    return option_name(value)
