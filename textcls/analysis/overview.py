"""What a corpus holds: its counts and its terms."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from textcls.analysis.context import matching_rows
from textcls.arrays import Ints
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Labelling, kept_rows
from textcls.corpus.labels import classes_in, names_in
from textcls.experiment.experiment import Experiment
from textcls.i18n import Message


@dataclass(frozen=True, eq=False)
class CorpusCounts:
    documents: int
    classes: dict[str, int]
    all_classes: tuple[str, ...]  # with those of a test corpus; a class's place here gives its colour
    unlabelled: int
    none_applies: int
    with_several: int
    removed: int
    lengths: Ints  # in characters

    @property
    def labelled(self) -> int:
        return self.documents - self.unlabelled

    @property
    def median_length(self) -> int:
        return int(np.median(self.lengths)) if len(self.lengths) else 0


def corpus_counts(experiment: Experiment) -> CorpusCounts:
    """Of the user's own rows, without a separate test corpus."""
    return experiment.cache.run(_count, experiment.own, experiment.labelling)


def describe_test_set(experiment: Experiment) -> Message:
    """Which test rows are in force."""
    plan, test = experiment.plan, experiment.test
    count = int(plan.split.held_out[experiment.rows].sum())
    if test:
        return Message(
            "Test set: the {count:,} texts of {name}. None of the corpus is held out.",
            count=len(test),
            name=test.name,
        )
    if plan.small or not count:
        return Message("There is no test set yet: too few texts have a label.")
    if plan.split.given:
        return Message("Test set: the {count:,} texts that the corpus marks as such.", count=count)
    if (labelled := int((plan.split.held_out & plan.targets.labelled)[experiment.rows].sum())) < count:
        return Message(
            "Test set: {count:,} texts drawn at random, {labelled:,} of them labelled.",
            count=count,
            labelled=labelled,
        )
    return Message("Test set: {count:,} texts of the corpus, drawn at random.", count=count)


def inspection(experiment: Experiment) -> dict[str, Any]:
    counts, receipt = corpus_counts(experiment), experiment.own.receipt
    return {
        "documents": counts.documents,
        "classes": counts.classes,
        "unlabelled": counts.unlabelled,
        "multilabel": experiment.labelling.several,
        "reading": {name: value for name, value in vars(receipt).items() if name != "skipped"},
        "skipped": [{"where": skipped.where, "reason": str(skipped.reason)} for skipped in receipt.skipped],
        "findings": [
            {**f.to_dict(), "rows": [experiment.corpus.sources[row] for row in f.rows]}
            for f in experiment.findings
        ],
    }


def find_documents(experiment: Experiment, query: str, label: str | None) -> Ints:
    """The rows that contain the query and have this label: any for None, and none for an empty one."""
    targets, rows = experiment.plan.targets, experiment.rows
    if label is not None:
        rows = rows[(targets.rows_of(label) if label else ~targets.labelled)[rows]]
    return matching_rows(experiment.own.texts, rows, query)


def _count(corpus: Corpus, labelling: Labelling) -> CorpusCounts:
    rows = kept_rows(len(corpus), labelling.removed).tolist()
    counts = Counter(labelling.labels[row] for row in rows)
    classes = dict.fromkeys(classes_in(counts), 0)
    for label, count in counts.items():
        classes |= {name: classes[name] + count for name in names_in(label)}
    several = sum(count for label, count in counts.items() if len(names_in(label)) > 1)
    lengths = np.array([len(corpus.texts[row]) for row in rows], int)
    all_classes = classes_in(labelling.labels)
    return CorpusCounts(
        len(rows), classes, all_classes, counts[None], counts[()], several, len(corpus) - len(rows), lengths
    )
