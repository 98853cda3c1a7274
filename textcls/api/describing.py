"""What a corpus holds: its counts and its terms."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from textcls.analysis.context import Context, contexts, matching_rows
from textcls.analysis.terms import Glossary, Term, class_rows, contrast, make_glossary, top_terms
from textcls.arrays import Ints
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Labelling, kept_rows
from textcls.corpus.splitting import sorted_classes
from textcls.experiment import Experiment
from textcls.i18n import Message
from textcls.text.cleaning import clean_word
from textcls.text.counting import Counts
from textcls.text.features import Recipe
from textcls.text.segmenting import Tokens

_CONTEXTS = 50


@dataclass(frozen=True, eq=False)
class Census:
    documents: int
    classes: dict[str, int]
    all_classes: tuple[str, ...]  # with those of a test corpus; a class's place here gives its colour
    unlabelled: int
    removed: int
    lengths: Ints  # in characters

    @property
    def median_length(self) -> int:
        return int(np.median(self.lengths)) if len(self.lengths) else 0


@dataclass(frozen=True)
class Concordance:
    documents: int
    idf: float
    places: tuple[Context, ...]  # spread over the corpus


def census(experiment: Experiment) -> Census:
    """Of the user's own rows, without a separate test corpus."""
    return experiment.memo.run(_census, experiment.own, experiment.labelling)


def describe_test_set(experiment: Experiment) -> Message:
    """Which test rows are in force."""
    plan, test = experiment.plan, experiment.test
    count = int(plan.split.held_out[experiment.rows].sum())
    if test:
        return Message(
            "Test set: the {count:,} documents of {name}. None of the corpus is held out.",
            count=len(test),
            name=test.name,
        )
    if plan.small or not count:
        return Message("There is no test set yet: too few documents have a label.")
    if plan.split.given:
        return Message("Test set: the {count:,} documents that the corpus marks as such.", count=count)
    return Message("Test set: {count:,} documents of the corpus, drawn at random.", count=count)


def inspection(experiment: Experiment) -> dict[str, Any]:
    counts, receipt = census(experiment), experiment.own.receipt
    return {
        "documents": counts.documents,
        "classes": counts.classes,
        "unlabelled": counts.unlabelled,
        "reading": {name: value for name, value in vars(receipt).items() if name != "skipped"},
        "skipped": [{"where": skipped.where, "reason": str(skipped.reason)} for skipped in receipt.skipped],
        "findings": [
            {
                **f.to_dict(),
                "rows": [experiment.corpus.sources[row] for row in f.rows],
            }
            for f in experiment.findings
        ],
    }


def glossary(experiment: Experiment) -> Glossary:
    """Of the user's own rows, labelled or not."""
    inputs = (
        experiment.tokens,
        experiment.words,
        experiment.recipe,
        len(experiment.own),
        experiment.labelling.removed,
    )
    return experiment.memo.run(_glossary, *inputs)


def rows_by_class(experiment: Experiment) -> dict[str, Ints]:
    return class_rows(experiment.plan.truth, experiment.rows, experiment.plan.classes)


def class_terms(experiment: Experiment, top: int) -> dict[str, tuple[Term, ...]]:
    return {
        name: top_terms(glossary(experiment), rows, top) for name, rows in rows_by_class(experiment).items()
    }


def terms_of(experiment: Experiment, scope: str | int | None, top: int) -> tuple[Term, ...]:
    """The top terms of a class, of one row, or of the whole corpus."""
    if isinstance(scope, int):
        return top_terms(glossary(experiment), np.intersect1d(experiment.rows, [scope]), top)
    return top_terms(
        glossary(experiment), rows_by_class(experiment)[scope] if scope else experiment.rows, top
    )


def telling_terms(
    experiment: Experiment, name: str, other: str | None, top: int
) -> tuple[tuple[Term, ...], ...]:
    """What sets a class apart from another, or from all others, and what sets those apart from it."""
    rows = rows_by_class(experiment)
    rest = [members for label, members in rows.items() if label != name and other in (None, label)]
    return contrast(glossary(experiment), rows[name], np.concatenate(rest), top)


def concordance(experiment: Experiment, term: str) -> Concordance | None:
    """None for a term that the vocabulary lacks."""
    terms, term = glossary(experiment), clean_word(term.strip(), experiment.settings.cleaning)
    if term not in terms.names:
        return None
    column, rows = terms.names.index(term), terms.rows_with(term)
    places = tuple(contexts(experiment.pieces, rows[:: len(rows) // _CONTEXTS + 1].tolist(), term))
    return Concordance(int(terms.frequency[column]), float(terms.idf[column]), places)


def find_documents(experiment: Experiment, query: str, label: str | None) -> Ints:
    """The rows that contain the query and have this label: any for None, and none for an empty one."""
    labels, rows = experiment.labelling.labels, experiment.rows
    if label is not None:
        rows = np.array([row for row in rows.tolist() if (labels[row] or "") == label], int)
    return matching_rows(experiment.own.texts, rows, query)


def _census(corpus: Corpus, labelling: Labelling) -> Census:
    rows = kept_rows(len(corpus), labelling.removed).tolist()
    counts = Counter(labelling.labels[row] for row in rows)
    classes = {name: counts[name] for name in sorted_classes(filter(None, counts))}
    lengths = np.array([len(corpus.texts[row]) for row in rows], int)
    all_classes = sorted_classes(filter(None, set(labelling.labels)))
    return Census(len(rows), classes, all_classes, counts[None], len(corpus) - len(rows), lengths)


def _glossary(tokens: Tokens, words: Counts, recipe: Recipe, own: int, removed: frozenset[int]) -> Glossary:
    return make_glossary(tokens, words, recipe, kept_rows(own, removed))
