"""What a corpus holds: its counts and its terms."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from textcls.analysis.terms import Glossary, Term, class_rows, make_glossary, top_terms
from textcls.arrays import Ints
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Labelling, kept_rows
from textcls.corpus.splitting import sorted_classes
from textcls.experiment import Experiment
from textcls.text.counting import Counts
from textcls.text.features import Recipe
from textcls.text.segmenting import Tokens


@dataclass(frozen=True, eq=False)
class Census:
    documents: int
    classes: dict[str, int]
    unlabelled: int
    removed: int
    lengths: Ints  # in characters

    @property
    def median_length(self) -> int:
        return int(np.median(self.lengths)) if len(self.lengths) else 0


def census(experiment: Experiment) -> Census:
    """Of the user's own rows, without a separate test corpus."""
    return experiment.memo.run(_census, experiment.own, experiment.labelling)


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
                "code": f.code,
                "message": str(f.message),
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


def _census(corpus: Corpus, labelling: Labelling) -> Census:
    rows = kept_rows(len(corpus), labelling.removed).tolist()
    counts = Counter(labelling.labels[row] for row in rows)
    classes = {name: counts[name] for name in sorted_classes(filter(None, counts))}
    lengths = np.array([len(corpus.texts[row]) for row in rows], int)
    return Census(len(rows), classes, counts[None], len(corpus) - len(rows), lengths)


def _glossary(tokens: Tokens, words: Counts, recipe: Recipe, own: int, removed: frozenset[int]) -> Glossary:
    return make_glossary(tokens, words, recipe, kept_rows(own, removed))
