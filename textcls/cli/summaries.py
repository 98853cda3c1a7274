"""Each command's result, for a person to read."""

from pathlib import Path

from textcls.analysis.overview import corpus_counts
from textcls.analysis.suspects import audit
from textcls.analysis.terms import class_terms, terms_of
from textcls.cli.terminal import print_json, print_table, say
from textcls.corpus.health.findings import HEALTHY
from textcls.experiment.experiment import Experiment
from textcls.experiment.results import Evaluation
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.prediction.classifier import Classifier
from textcls.prediction.review_threshold import DEFAULT_PRECISION
from textcls.prediction.stats import PredictionSummary
from textcls.views import tables, wording
from textcls.views.precision_promise import class_guards, promise

_WIDEST_MATRIX = 15
_ROWS_PER_FINDING = 5


def print_inspection(experiment: Experiment) -> None:
    counts, receipt = corpus_counts(experiment), experiment.own.receipt
    size = _(
        "{documents:,} texts in {classes:,} classes", documents=counts.documents, classes=len(counts.classes)
    )
    say(f"{size}; {counts.unlabelled:,} unlabelled.")
    print_table(tables.reading_table(receipt))
    print_table(tables.preview_table(experiment.own))
    print_table(tables.classes_table(counts))
    print_table(tables.skipped_table(receipt))
    for finding in experiment.findings:
        places = ", ".join(experiment.corpus.sources[row] for row in finding.rows[:_ROWS_PER_FINDING])
        more = " … (--json lists all)" if len(finding.rows) > _ROWS_PER_FINDING else ""
        say(f"{finding.code}: {finding.message}", places and f"    {places}{more}")
    if not experiment.findings:
        say(HEALTHY)


def print_terms(experiment: Experiment, top: int, as_json: bool) -> None:
    classes, overall = class_terms(experiment, top), terms_of(experiment, None, top)
    if as_json:
        by_class = {name: [vars(term) for term in terms] for name, terms in classes.items()}
        print_json({"classes": by_class, "corpus": [vars(term) for term in overall]})
    else:
        print_table(tables.terms_table({**classes, "(whole corpus)": overall}))


def print_evaluation(evaluation: Evaluation) -> None:
    say(*evaluation.method, *(f"{finding.code}: {finding.message}" for finding in evaluation.findings))
    for name, result in evaluation.models.items():
        scores = result.scores
        print_table(tables.per_class_table(scores), f"\n{MODELS[name].title}")
        say(tables.few_note(scores))
        print_table(
            (
                tables.confusion_table
                if scores.several or len(scores.classes) <= _WIDEST_MATRIX
                else tables.pairs_table
            )(scores)
        )
        if scores.several:
            print_table(tables.pairs_table(scores))
    print_table(
        tables.summary_table(evaluation),
        f"{wording.scored_on_title(evaluation.scored_on)}, with 95% intervals",
    )
    if verdict := evaluation.verdict:
        say(verdict.headline(evaluation.scored_on), verdict.method)
    say(evaluation.choice)


def print_model(classifier: Classifier, path: Path, as_json: bool) -> None:
    params = classifier.settings.given(classifier.name)
    if as_json:
        print_json(
            {
                "model": classifier.name,
                "params": params,
                "classes": classifier.classes,
                "scores": classifier.scores,
            }
        )
        return
    say(f"Saved {MODELS[classifier.name].title} with {len(classifier.classes)} classes to {path}.")
    print_table(tables.model_table(classifier))
    say(promise(classifier, DEFAULT_PRECISION), *class_guards(classifier, DEFAULT_PRECISION))


def print_labelled(classifier: Classifier, labelled: PredictionSummary, path: Path) -> None:
    say(f"Wrote {path}. {labelled.headline}")
    say(promise(classifier, labelled.precision), *class_guards(classifier, labelled.precision))
    say(*labelled.warnings, labelled.against_labels)
    print_table(tables.shares_table(labelled))


def print_suspects(experiment: Experiment, top: int | None, as_json: bool) -> None:
    suspects, corpus = audit(experiment, top), experiment.corpus
    if as_json:
        listed = [
            {
                "text": corpus.texts[s.row],
                "source": corpus.sources[s.row],
                **vars(s),
                "missing": s.missing,
                "surplus": s.surplus,
            }
            for s in suspects
        ]
        print_json({"suspects": listed})
        return
    rows = [
        (
            corpus.sources[s.row],
            "test" if s.test else "train",
            wording.label_name(s.label),
            wording.label_name(s.suggested),
            s.score,
            wording.excerpt(corpus.texts[s.row]),
        )
        for s in suspects
    ]
    print_table(tables.Table(("Source", "Side", "Label", "Suggested", "Score", "Text"), rows))
    say(
        "Correcting test rows towards a model flatters its test score."
        if suspects
        else "No label looks wrong."
    )
