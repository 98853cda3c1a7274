"""The tables that the pages, the commands and the report all show."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan

import numpy as np

from textcls.analysis.comparison import MacroF1
from textcls.analysis.overview import CorpusCounts
from textcls.analysis.terms import Term
from textcls.corpus.class_names import spelled_like
from textcls.corpus.corpus import Cell, Corpus, Receipt
from textcls.corpus.label_sets import label_text
from textcls.evaluation.metrics import FEW_DOCUMENTS, Scores
from textcls.experiment.experiment import ScoredOn
from textcls.experiment.results import Evaluation
from textcls.i18n import Message, _
from textcls.labelling.codebook import Entry
from textcls.models.registry import MODELS
from textcls.prediction.classifier import Classifier
from textcls.prediction.shares import Shares, whole_counts
from textcls.prediction.stats import PredictionSummary
from textcls.topics.topics import Topics
from textcls.views.wording import (
    accuracy_name,
    describe_params,
    excerpt,
    kappa,
    label_name,
    labels_per_text,
    layout_name,
    outcome_names,
    scored_on_title,
    separator_name,
    span,
    with_interval,
)

FEW_MARK = "†"
_FIGURE = re.compile(r"(< )?-?\d+\.\d[-–\d.,% ()]*")
_IN_SIGHT = 18  # classes; below more, the means would be out of sight, so they lead


@dataclass(frozen=True)
class Table:
    """Floats are shares, from 0 to 1. None is undefined."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def numeric(self) -> list[bool]:
        """Which columns stand to the right: numbers, also where they are written out with an interval."""
        first = self.rows[0] if self.rows else self.header
        is_figure = [not isinstance(cell, str) or bool(_FIGURE.fullmatch(cell)) for cell in first]
        return [not isinstance(first[0], str), *is_figure[1:]]


def reading_table(receipt: Receipt) -> Table:
    table = receipt.layout == "table"
    facts = {
        _("Layout"): layout_name(receipt.layout),
        _("Format"): ", ".join(_("plain text") if name == "text" else name for name in receipt.formats),
        _("Encoding"): ", ".join(receipt.encodings),
        _("Sheet"): receipt.sheet,
        _("Separator"): receipt.separator and separator_name(receipt.separator),
        _("Header row"): None if receipt.header is None else _("yes") if receipt.header else _("no"),
        _("Text columns"): table and ", ".join(receipt.text),
        _("Label column"): table and (receipt.label or ", ".join(receipt.ticks) or _("none")),
        _("Labels in the file"): receipt.multilabel and labels_per_text(True),
    }
    return Table((_("Reading"), _("Chosen")), [(name, value) for name, value in facts.items() if value])


def skipped_table(receipt: Receipt) -> Table:
    return Table((_("Skipped"), _("Reason")), [(item.where, str(item.reason)) for item in receipt.skipped])


def preview_table(corpus: Corpus, rows: int = 5) -> Table:
    cells = zip(corpus.sources[:rows], corpus.labels, corpus.texts, strict=False)
    return Table(
        (_("Source"), _("Label"), _("Text")),
        [(s, label_name(label), excerpt(text)) for s, label, text in cells],
    )


def classes_table(found: CorpusCounts) -> Table:
    counts, total = found.classes, found.labelled
    return Table((_("Class"), _("Texts"), _("Share")), [(name, n, n / total) for name, n in counts.items()])


def terms_table(terms: Mapping[str, Sequence[Term]]) -> Table:
    return Table(
        (_("Class"), _("Top terms")), [(name, "  ".join(t.term for t in top)) for name, top in terms.items()]
    )


def summary_table(evaluation: Evaluation) -> Table:
    validation = evaluation.validation if evaluation.scored_on == "test" else None
    several = evaluation.baseline.several
    rows: list[Sequence[Cell]] = [
        (
            str(MODELS[name].title),
            describe_params(result.params),
            with_interval(result.accuracy, result.intervals["accuracy"]),
            with_interval(result.macro_f1, result.intervals["macro_f1"]),
            with_interval(result.scores.micro_f1, result.intervals["micro_f1"])
            if several
            else kappa(result.scores),
            *([validation[name].macro_f1] if validation else []),
        )
        for name, result in evaluation.models.items()
    ]
    header = [
        _("Model"),
        _("Settings"),
        accuracy_name(several),
        _("Macro-F1"),
        _("Micro-F1") if several else _("Kappa"),
    ]
    header += [_("Macro-F1 on validation")] if validation else []
    guess = (
        _("Always the largest class"),
        "",
        evaluation.baseline.accuracy,
        evaluation.baseline.macro_f1,
        evaluation.baseline.micro_f1 if several else "",
        "",
    )
    return Table(header, [*rows, guess[: len(header)]])


def model_table(classifier: Classifier) -> Table:
    """The scores that a model carries."""
    rows = [
        (
            _("Test set") if on == "test" else _("Validation"),
            int(s["documents"]),
            s["accuracy"],
            with_interval(s["macro_f1"], (s["macro_f1_low"], s["macro_f1_high"])),
        )
        for on, s in classifier.scores.items()
    ]
    return Table((_("Scored on"), _("Texts"), accuracy_name(classifier.multilabel), _("Macro-F1")), rows)


def per_class_table(scores: Scores, beta: float = 1.0) -> Table:
    columns = {_("Precision"): scores.precision, _("Recall"): scores.recall, "F1": scores.f_score()}
    columns[f"F{beta:g}"] = scores.f_score(beta)
    spans = scores.class_intervals["f1"]
    rows: list[Sequence[Cell]] = [
        (
            f"{name} {FEW_MARK}" if scores.support[i] < FEW_DOCUMENTS else name,
            *(None if isnan(values[i]) else float(values[i]) for values in columns.values()),
            int(scores.support[i]),
            span(*spans[:, i]),
        )
        for i, name in enumerate(scores.classes)
    ]
    kinds = (_("Macro mean"), scores.macro), (_("Weighted mean"), scores.weighted)
    means: list[Sequence[Cell]] = [
        (title, *map(mean, columns.values()), int(scores.support.sum()), "") for title, mean in kinds
    ]
    return Table(
        (_("Class"), *columns, _("Support"), _("F1, 95% interval")),
        rows + means if len(rows) <= _IN_SIGHT else means + rows,
    )


def few_note(scores: Scores) -> str:
    """The legend of the mark in `per_class_table`, if it is used."""
    if scores.support.min() >= FEW_DOCUMENTS:
        return ""
    return _(
        "{mark} Fewer than {few} scored texts, so these scores are rough.", mark=FEW_MARK, few=FEW_DOCUMENTS
    )


def confusion_table(scores: Scores) -> Table:
    if scores.several:
        counts = zip(scores.classes, scores.outcomes.tolist(), strict=True)
        return Table((_("Label"), *outcome_names()), [(name, *three) for name, three in counts])
    rows = [(name, *counts) for name, counts in zip(scores.classes, scores.confusion.tolist(), strict=True)]
    return Table((_("True \\ predicted"), *scores.classes), rows)


def tuning_table(name: str, curve: Mapping[float, float]) -> Table:
    return Table((MODELS[name].dial, _("Macro-F1 on validation")), list(curve.items()))


def pairs_table(scores: Scores, top: int = 10) -> Table:
    rows = [
        (scores.classes[true], scores.classes[wrong], count, count / int(scores.support[true]))
        for true, wrong, count in scores.confused_pairs(top)
    ]
    return Table(
        (
            _("Missed label") if scores.several else _("True class"),
            _("Given in its place") if scores.several else _("Taken for"),
            _("Texts"),
            _("Share of the class"),
        ),
        rows,
    )


def shares_table(labelled: PredictionSummary, already: Mapping[str, int] = {}) -> Table:
    """`already` counts the labels that the rest of the corpus has."""

    def summed(counts: Sequence[int]) -> list[Cell]:
        return [*counts, sum(counts)]

    known = Counter({spelled_like(name, labelled.classes): count for name, count in already.items()})
    classes = tuple(dict.fromkeys([*labelled.classes, *known]))  # a model from elsewhere may lack some
    lacking = (0, len(classes) - len(labelled.classes))
    shares = Shares(*(np.pad(values, lacking) for values in vars(labelled.shares).values()))
    counted, corrected = (
        (part * labelled.texts).round().astype(int).tolist()
        if labelled.several
        else whole_counts(part, labelled.texts)
        for part in (shares.counted, shares.corrected)
    )
    columns: dict[str, Sequence[Cell]] = {
        _("Class"): [*classes, _("Total")],
        _("Counted"): summed(counted),
        _("Counted share"): [*shares.counted.tolist(), 1.0],
        _("Needs review"): summed([*labelled.to_review, *[0] * lacking[1]]),
        _("Corrected"): summed(corrected),
        _("Corrected share"): [*shares.corrected.tolist(), 1.0],
        _("95% interval"): [*map(span, shares.low, shares.high), ""],
    }
    if already:
        columns[_("Whole corpus, counted")] = summed(
            [known[name] + n for name, n in zip(classes, counted, strict=True)]
        )
        columns[_("Whole corpus, corrected")] = summed(
            [known[name] + n for name, n in zip(classes, corrected, strict=True)]
        )
    rows = list(zip(*columns.values(), strict=True))
    return Table(tuple(columns), rows[:-1] if labelled.several else rows)  # several labels have no total


def predictions_table(labelled: PredictionSummary) -> Table:
    rows = [
        (
            label_name(()) if label == label_text(()) else label,
            sure,
            _("yes") if review else "",
            excerpt(str(text), 150),
        )
        for text, label, sure, review in labelled.preview
    ]
    return Table((_("Predicted class"), _("Confidence"), _("Needs review"), _("Text")), rows)


def before_after_table(before: MacroF1, after: MacroF1) -> Table:
    def change(key: tuple[str, ScoredOn]) -> str:
        return (
            f"{before[key]:.1%} → {after[key]:.1%} ({100 * (after[key] - before[key]):+.1f})"
            if key in before
            else "—"
        )

    names, places = dict.fromkeys(name for name, _on in after), dict.fromkeys(on for _name, on in after)
    rows = [(scored_on_title(on), *(change((name, on)) for name in names)) for on in places]
    return Table((_("Macro-F1, before → after"), *(str(MODELS[name].title) for name in names)), rows)


def members_table(members: Mapping[Message, tuple[float, float]]) -> Table:
    rows = [(str(title), *figures) for title, figures in members.items()]
    return Table((_("Member"), _("Share of the weight"), _("Macro-F1 alone")), rows)


def topics_table(found: Topics) -> Table:
    total = sum(topic.size for topic in found.topics)
    rows = [
        (t.id, t.name, t.size, t.size / total, " ".join(t.terms), excerpt(t.examples[0]))
        for t in found.topics
    ]
    return Table(("#", _("Topic"), _("Texts"), _("Share"), _("Top terms"), _("Most typical text")), rows)


def codebook_table(entries: Mapping[str, Entry]) -> Table:
    rows = [
        (name, entry.description, "\n".join(excerpt(one, 200) for one in entry.examples))
        for name, entry in entries.items()
    ]
    return Table((_("Class"), _("Description"), _("Examples")), rows)
