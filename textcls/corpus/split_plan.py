"""Which rows train, which are scored and which are the test set, given the present labels."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from textcls.arrays import Ints, Mask, distinct
from textcls.corpus.edits import Labelling, kept_rows
from textcls.corpus.targets import Targets
from textcls.corpus.train_test_split import Split
from textcls.errors import InputError, TooFewLabels
from textcls.i18n import Message

SMALL_CORPUS = 100  # distinct labelled texts
VALIDATION_ROWS = 5_000
MOST_CLASSES = 2_000
Round: TypeAlias = tuple[Ints, Ints]  # the rows to learn from, and the rows to score


@dataclass(frozen=True, eq=False)
class Plan:
    """Rows are listed in an order that comes from their texts, so the order of the file changes no result."""

    targets: Targets  # per row of the corpus
    answers: Targets  # likewise, what scoring takes as right
    split: Split
    labelled: Ints
    unlabelled: Ints
    train: Ints
    test: Ints
    scorable: Mask  # per row of the corpus
    overlap: int  # training rows that share a group with a test row
    small: bool
    counts_copies: bool  # as textbooks do

    @property
    def classes(self) -> tuple[str, ...]:
        return self.targets.classes

    @cached_property
    def learned(self) -> Ints:
        """The training rows that a model learns from."""
        return self.to_learn(self.train)

    @cached_property
    def tested(self) -> Ints:
        """The test rows that are scored."""
        return self._one_per_text(self.test, self.answers)

    @property
    def spare(self) -> Ints:
        """The unlabelled rows that may shape features. Test rows never do."""
        is_tested = np.isin(self.split.groups[self.unlabelled], self.split.groups[self.test])
        return self.unlabelled[(~self.split.held_out[self.unlabelled] | self.small) & ~is_tested]

    @property
    def can_learn(self) -> bool:
        return self.targets[self.learned].can_learn

    @property
    def testable(self) -> bool:
        """Whether a model could get any test document right."""
        return bool(self.answers[self.tested].among(self.targets[self.learned].sizes > 0).any())

    def to_learn(self, rows: Ints) -> Ints:
        """One row for each text and its copies. A class that is outvoted in all its texts keeps them."""
        chosen = self._one_per_text(rows, self.targets)
        outvoted = rows[self.targets[rows].among(self.targets[chosen].sizes == 0)]
        return np.concatenate([chosen, self._one_per_text(outvoted, self.targets, losers_too=True)])

    def rounds(self, rows: Ints, limit: int | None = None) -> list[Round]:
        """Cross-validation over these rows, stopping once about `limit` texts are scored.

        Without a limit every row is scored, copies and a model's picks too, as the search for suspects needs.
        """
        rounds: list[Round] = []
        groups, folds, examples = self.split.groups, self.split.folds, self.to_learn(rows)
        asked = rows if limit is None else self._one_per_text(rows[self.scorable[rows]], self.answers)
        asked = asked[self.answers[asked].can_be_scored(self.targets[examples], groups[examples])]
        wanted = limit or len(rows)
        for fold in range(folds.max() + 1):
            scored = asked[folds[asked] == fold]
            learned = examples[(folds[examples] != fold) | ~np.isin(groups[examples], groups[asked])]
            if wanted > 0 and len(scored) and len(learned):
                rounds.append((learned, scored[: limit and int(1.5 * limit)]))
                wanted -= len(scored)
        return rounds

    def validation_size(self) -> int:
        return sum(len(scored) for _, scored in self.rounds(self.train, VALIDATION_ROWS))

    def _one_per_text(self, rows: Ints, targets: Targets, losers_too: bool = False) -> Ints:
        rows = rows[targets.labelled[rows]]
        if self.counts_copies:
            return rows
        return rows[targets[rows].majorities(self.split.copies.counted_as[rows], losers_too)]


def make_plan(split: Split, labelling: Labelling, keep_overlap: bool, as_first_labelled: bool) -> Plan:
    """`as_first_labelled` scores against the labels from before any review, which a model has not shaped."""
    targets, copies = Targets.of(labelling.labels, labelling.several), split.copies
    answers = targets.relabelled(labelling.first) if as_first_labelled else targets
    order = np.lexsort((targets.numbers, copies.spellings, copies.prints, split.groups))
    labelled, present = order[answers.labelled[order]], kept_rows(len(order), labelling.removed)
    small = not split.given and len(distinct(copies.counted_as[targets.labelled])) < SMALL_CORPUS
    scorable = np.ones(len(order), bool)
    scorable[list(labelling.picked)] = False  # a model's picks are no random sample
    is_test = split.held_out[labelled] & scorable[labelled] & (not small)
    train, test = labelled[~is_test], labelled[is_test]
    seen_in_test = np.isin(split.groups[train], split.groups[test])
    return Plan(
        targets=targets,
        answers=answers,
        split=split,
        labelled=labelled,
        unlabelled=present[~targets.labelled[present]],
        train=train if keep_overlap else train[~seen_in_test],
        test=test,
        scorable=scorable,
        overlap=int(seen_in_test.sum()),
        small=small,
        counts_copies=keep_overlap,
    )


def require_few_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise InputError(
            "There are {count:,} classes, and the limit is {most:,}. Check the label column, or "
            "merge classes.",
            count=count,
            most=MOST_CLASSES,
        )


def require_classes(plan: Plan) -> None:
    """Refuse a plan that leaves nothing to tell apart, or too much."""
    require_few_classes(len(plan.classes))
    if plan.can_learn:
        return
    if not plan.classes:
        raise TooFewLabels("No text has a label. Choose the label column, or label some texts.")
    if len(plan.classes) == 1:
        one = Message("Every label is “{name}”. A classifier needs a second class.", name=plan.classes[0])
        raise TooFewLabels(one)
    if plan.overlap:
        raise InputError(
            "The training texts also occur in the test set. Give a different test corpus, or none."
        )
    raise TooFewLabels("Fewer than two classes have training texts. Label more texts.")
