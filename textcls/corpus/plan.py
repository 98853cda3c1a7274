"""Which rows train, which are scored and which are the test set, given the present labels."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from textcls.arrays import Codes, Ints, Mask
from textcls.corpus.edits import Labelling
from textcls.corpus.splitting import FOLDS, Split, class_numbers
from textcls.errors import InputError
from textcls.i18n import Message

SMALL_CORPUS = 100  # distinct labelled texts
VALIDATION_ROWS = 5_000
Round: TypeAlias = tuple[Ints, Ints]  # the rows to learn from, and the rows to score


@dataclass(frozen=True, eq=False)
class Plan:
    """Rows are listed in an order that comes from their texts, so the order of the file changes no result."""

    classes: tuple[str, ...]
    truth: Ints  # per row of the corpus: its class, or -1
    split: Split
    labelled: Ints
    train: Ints
    test: Ints
    scorable: Mask  # per row of the corpus
    overlap: int  # training rows that share a group with a test row
    small: bool

    @property
    def testable(self) -> bool:
        """Whether a model could get any test document right."""
        return bool(np.isin(self.truth[self.test], self.truth[self.train]).any())

    def rounds(self, rows: Ints, limit: int | None = None) -> list[Round]:
        """Cross-validation over these rows, stopping once about `limit` are scored."""
        rounds: list[Round] = []
        groups = np.unique(np.stack([self.truth[rows], self.split.groups[rows]], axis=1) @ [1 << 32, 1])
        # A class with a single text cannot be learned and scored both, so it only trains.
        repeated = np.bincount(groups >> 32, minlength=len(self.classes))[self.truth[rows]] > 1
        wanted = limit or len(rows)
        for fold in range(FOLDS):
            inside = self.split.folds[rows] == fold
            scored = rows[inside & repeated & (self.scorable[rows] | (limit is None))]
            learned = rows[~inside | ~np.isin(self.split.groups[rows], self.split.groups[rows[repeated]])]
            if wanted > 0 and len(scored) and len(learned):
                rounds.append((learned, scored[: limit and int(1.5 * limit)]))
                wanted -= len(scored)
        return rounds


def make_plan(split: Split, labelling: Labelling, prints: Codes, keep_overlap: bool) -> Plan:
    classes, truth = class_numbers(labelling.labels)
    order = np.lexsort((truth, prints, split.groups))
    labelled = order[truth[order] >= 0]
    small = not split.given and len(np.unique(prints[labelled])) < SMALL_CORPUS
    scorable = np.ones(len(truth), bool)
    scorable[list(labelling.picked)] = False  # a model's picks are no random sample
    is_test = split.held_out[labelled] & scorable[labelled] & (not small)
    train, test = labelled[~is_test], labelled[is_test]
    seen_in_test = np.isin(split.groups[train], split.groups[test])
    train = train if keep_overlap else train[~seen_in_test]
    return Plan(classes, truth, split, labelled, train, test, scorable, int(seen_in_test.sum()), small)


def require_classes(plan: Plan) -> None:
    """Refuse a plan that leaves nothing to tell apart."""
    if len(np.unique(plan.truth[plan.train])) > 1:
        return
    if not plan.classes:
        raise InputError(
            Message("No document has a label. Choose the label column, or label some documents.")
        )
    if len(plan.classes) == 1:
        one = Message("Every label is “{name}”. A classifier needs a second class.", name=plan.classes[0])
        raise InputError(one)
    if plan.overlap:
        raise InputError(
            Message(
                "The training documents also occur in the test set. Give a different test corpus, or none."
            )
        )
    raise InputError(Message("Fewer than two classes have training documents. Label more documents."))
