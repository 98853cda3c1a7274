"""Scores documents with models that have not seen them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.plan import Plan, Round
from textcls.errors import InputError
from textcls.evaluation.metrics import Scores
from textcls.i18n import Message
from textcls.models import family
from textcls.models.examples import Examples
from textcls.models.family import Groundwork, Params
from textcls.progress import track
from textcls.text.counting import Counts
from textcls.text.features import Recipe, Vectorizer, Vectors

_NO_ROWS = np.zeros(0, int)


@dataclass(frozen=True, eq=False)
class Material:
    """All that training needs: the rows, their classes and their counted terms."""

    plan: Plan
    recipe: Recipe
    words: Counts
    characters: Counts | None
    shared_only: bool = False  # drops each term that one group of texts alone holds, such as a name

    def examples(self, rows: Ints, unlabelled: Ints = _NO_ROWS) -> tuple[Vectorizer, Examples]:
        """The vocabulary and IDF come from `rows` alone. `unlabelled` rows can show that a term is shared."""
        vectorizer = Vectorizer.learn(self.recipe, self.words, self.characters, rows)
        if self.shared_only and vectorizer.width:
            holding = np.concatenate([rows, unlabelled])
            vectorizer = vectorizer.shared(
                self.words, self.characters, holding, self.plan.split.holders[holding]
            )
            if not vectorizer.width:
                raise InputError(
                    Message(
                        "No term stands in two different texts, and a saved model keeps only such terms. "
                        "Add texts, or keep rare terms (--keep-rare-terms)."
                    )
                )
        if not vectorizer.width:
            raise InputError(
                Message(
                    "No words are left to learn from. Check the text column, the stop words, min_df and "
                    "max_df."
                )
            )
        matrix = vectorizer.matrix(self.words, self.characters, rows)
        return vectorizer, Examples(matrix, self.plan.truth[rows], len(self.plan.classes))

    def folds(self, rounds: Sequence[Round]) -> Iterator["Fold"]:
        split, spare = self.plan.split, self.plan.unlabelled
        spare = spare[~split.held_out[spare] | self.plan.small]
        for learned, scored in track(rounds, Message("Weighting terms")):
            vectorizer, examples = self.examples(
                learned, spare[~np.isin(split.groups[spare], split.groups[scored])]
            )
            queries = vectorizer.vectors(self.words, self.characters, scored)
            yield Fold(learned, scored, vectorizer, examples, queries)


@dataclass(frozen=True, eq=False)
class Fold:
    learned: Ints
    scored: Ints
    vectorizer: Vectorizer
    examples: Examples
    queries: Vectors


@dataclass(frozen=True, eq=False)
class Exam:
    """The folds of validation, or the one fold of the test set."""

    plan: Plan
    folds: tuple[Fold, ...]


@dataclass(frozen=True, eq=False)
class Prepared:
    """A model's slow work on each fold of an exam."""

    exam: Exam
    groundwork: tuple[Groundwork, ...]


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one model said of each scored document."""

    plan: Plan
    params: Params
    rows: Ints
    class_scores: Floats  # (rows, classes)
    known: Floats  # (rows,), the share of known words

    @property
    def truth(self) -> Ints:
        return self.plan.answers[self.rows]

    @property
    def groups(self) -> Ints:
        return self.plan.split.groups[self.rows]

    @cached_property
    def predicted(self) -> Ints:
        return np.asarray(self.class_scores.argmax(axis=1))

    @property
    def wrong(self) -> Mask:
        return np.asarray(self.predicted != self.truth)

    @property
    def margins(self) -> Floats:
        """How far each document's true class stands above the best other one."""
        own = np.arange(len(self.plan.classes)) == self.truth[:, None]
        return np.asarray(self.class_scores[own] - np.where(own, -np.inf, self.class_scores).max(axis=1))

    @cached_property
    def scores(self) -> Scores:
        return Scores.of(self.plan.classes, self.truth, self.predicted)

    @property
    def baseline(self) -> Scores:
        """The scores of always guessing the largest training class."""
        largest = np.bincount(self.plan.truth[self.plan.learned]).argmax()
        return Scores.of(self.plan.classes, self.truth, np.full(len(self.rows), largest))


def set_exam(material: Material, rounds: Sequence[Round]) -> Exam:
    return Exam(material.plan, tuple(material.folds(rounds)))


def prepare(exam: Exam, basis: Params) -> Prepared:
    folds = track(exam.folds, Message("Training"))
    return Prepared(exam, tuple(family.prepare(f.examples, f.queries.matrix, basis) for f in folds))


def answer(prepared: Prepared, params: Params) -> Outcome:
    folds = prepared.exam.folds
    parts = zip(folds, prepared.groundwork, strict=True)
    return Outcome(
        prepared.exam.plan,
        params,
        np.concatenate([fold.scored for fold in folds]),
        np.concatenate([family.score(work, fold.queries.matrix, params) for fold, work in parts]),
        np.concatenate([fold.queries.known for fold in folds]),
    )


def answer_in_turn(material: Material, rounds: Sequence[Round], models: Iterable[Params]) -> list[Outcome]:
    """An outcome per model, holding one fold in memory at a time."""
    answers: dict[Params, list[Outcome]] = {params: [] for params in models}
    for fold in material.folds(rounds):
        for params, parts in answers.items():
            parts.append(answer(prepare(Exam(material.plan, (fold,)), params), params))
    return [
        Outcome(
            material.plan,
            params,
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.class_scores for part in parts]),
            np.concatenate([part.known for part in parts]),
        )
        for params, parts in answers.items()
    ]


def unflattered(material: Material, outcome: Outcome) -> Floats:
    """The class scores of validation, without what reviewed labels may have lent them.

    A label that was changed to agree with a model has taken on the labels of the scored rows. So each row
    gets the worse of two models' scores: one learns today's labels, and the other the first ones.
    """
    plan, folds = material.plan, material.plan.split.folds
    if plan.answers is plan.truth:
        return outcome.class_scores
    first = replace(plan, truth=plan.answers)
    parts = [outcome.rows[folds[outcome.rows] == fold] for fold in np.unique(folds[outcome.rows])]
    rounds = [(first.to_learn(plan.train[folds[plan.train] != folds[rows[0]]]), rows) for rows in parts]
    [before] = answer_in_turn(replace(material, plan=first), rounds, [outcome.params])
    worse = (before.margins < outcome.margins) & np.isfinite(before.margins)
    return np.where(worse[:, None], before.class_scores, outcome.class_scores)
