"""Which rows train, which are scored and which are the test set, given the present labels."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from textcls.arrays import Ints, Mask, distinct
from textcls.corpus.edits import Labelling, kept_rows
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
    answers: Ints  # likewise, the class that scoring takes as right
    split: Split
    labelled: Ints
    unlabelled: Ints
    train: Ints
    test: Ints
    scorable: Mask  # per row of the corpus
    overlap: int  # training rows that share a group with a test row
    small: bool
    counts_copies: bool  # as textbooks do

    @cached_property
    def learned(self) -> Ints:
        """The training rows that a model learns from."""
        return self.to_learn(self.train)

    @cached_property
    def tested(self) -> Ints:
        """The test rows that are scored."""
        return self._one_per_voice(self.test, self.answers)

    @property
    def testable(self) -> bool:
        """Whether a model could get any test document right."""
        return bool(np.isin(self.answers[self.tested], self.truth[self.learned]).any())

    def to_learn(self, rows: Ints) -> Ints:
        """One row for each text and its copies. A class that is outvoted in all its texts keeps them."""
        chosen = self._one_per_voice(rows, self.truth)
        outvoted = rows[~np.isin(self.truth[rows], self.truth[chosen])]
        return np.concatenate([chosen, self._one_per_voice(outvoted, self.truth, by_class=True)])

    def rounds(self, rows: Ints, limit: int | None = None) -> list[Round]:
        """Cross-validation over these rows, stopping once about `limit` texts are scored.

        Without a limit every row is scored, copies and a model's picks too, as the search for suspects needs.
        """
        rounds: list[Round] = []
        groups, folds, examples = self.split.groups, self.split.folds, self.to_learn(rows)
        kinds = distinct(self.truth[examples].astype(np.int64) << 32 | groups[examples])
        # A class with a single text cannot be learned and scored both, so it only trains.
        repeated = np.bincount(kinds >> 32, minlength=len(self.classes)) > 1
        asked = rows if limit is None else self._one_per_voice(rows[self.scorable[rows]], self.answers)
        asked = asked[repeated[self.answers[asked]]]
        wanted = limit or len(rows)
        for fold in range(FOLDS):
            scored = asked[folds[asked] == fold]
            learned = examples[(folds[examples] != fold) | ~np.isin(groups[examples], groups[asked])]
            if wanted > 0 and len(scored) and len(learned):
                rounds.append((learned, scored[: limit and int(1.5 * limit)]))
                wanted -= len(scored)
        return rounds

    def _one_per_voice(self, rows: Ints, classes: Ints, by_class: bool = False) -> Ints:
        """Of each text and its copies, the first row that has their majority label. Chance breaks a tie."""
        rows = rows[classes[rows] >= 0]
        if self.counts_copies:
            return rows
        voices = self.split.copies.voices[rows]
        ballots = voices * len(self.classes) + classes[rows]
        _, firsts, votes = np.unique(ballots, return_index=True, return_counts=True)
        if not by_class:
            lots = ballots[firsts].astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
            ranked = firsts[np.lexsort((lots, -votes))]
            firsts = ranked[np.unique(voices[ranked], return_index=True)[1]]
        return rows[np.sort(firsts)]


def make_plan(split: Split, labelling: Labelling, keep_overlap: bool, as_first_labelled: bool) -> Plan:
    """`as_first_labelled` scores against the labels from before any review, which a model has not shaped."""
    classes, truth = class_numbers(labelling.labels)
    answers, copies = truth, split.copies
    if as_first_labelled:
        number: dict[str | None, int] = {name: place for place, name in enumerate(classes)}
        answers = np.array([number.get(*pair) for pair in zip(labelling.first, truth.tolist(), strict=True)])
    order = np.lexsort((truth, copies.spellings, copies.prints, split.groups))
    labelled, present = order[answers[order] >= 0], kept_rows(len(truth), labelling.removed)
    small = not split.given and len(distinct(copies.voices[truth >= 0])) < SMALL_CORPUS
    scorable = np.ones(len(truth), bool)
    scorable[list(labelling.picked)] = False  # a model's picks are no random sample
    is_test = split.held_out[labelled] & scorable[labelled] & (not small)
    train, test = labelled[~is_test], labelled[is_test]
    seen_in_test = np.isin(split.groups[train], split.groups[test])
    return Plan(
        classes=classes,
        truth=truth,
        answers=answers,
        split=split,
        labelled=labelled,
        unlabelled=present[truth[present] < 0],
        train=train if keep_overlap else train[~seen_in_test],
        test=test,
        scorable=scorable,
        overlap=int(seen_in_test.sum()),
        small=small,
        counts_copies=keep_overlap,
    )


def require_classes(plan: Plan) -> None:
    """Refuse a plan that leaves nothing to tell apart."""
    if len(np.unique(plan.truth[plan.learned])) > 1:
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
