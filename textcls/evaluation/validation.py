"""Scores documents with models that have not seen them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.split_plan import Plan, Round
from textcls.corpus.targets import Targets
from textcls.errors import InputError
from textcls.evaluation.metrics import Metric, Scores
from textcls.evaluation.set_metrics import score
from textcls.evaluation.thresholds import Thresholds, cross_fitted, fit_thresholds, untuned
from textcls.features.selection import with_selected_terms
from textcls.features.unlabelled import Unlabelled
from textcls.features.vectorizer import Counted, FeatureSpec, Vectorizer, Vectors
from textcls.i18n import Message
from textcls.models.protocol import Examples, ModelSpec
from textcls.progress import track
from textcls.threads import map_threads

_NO_ROWS = np.zeros(0, int)
_THINNED = 1_500  # rows


@dataclass(frozen=True, eq=False)
class Dataset:
    """All that training needs: the rows, their classes and their counted terms."""

    plan: Plan
    spec: FeatureSpec
    counted: Counted
    shared_only: bool = False  # drops each term that one group of texts alone holds, such as a name
    unlabelled: Unlabelled | None = None  # where they can pay

    def examples(self, rows: Ints, unlabelled: Ints = _NO_ROWS) -> tuple[Vectorizer, Examples]:
        """The vocabulary and IDF come from `rows` alone. `unlabelled` rows can show that a term is shared."""
        vectorizer = Vectorizer.learn(self.spec, self.counted, rows)
        if self.shared_only and vectorizer.width:
            holding = np.concatenate([rows, unlabelled])
            vectorizer = vectorizer.shared(self.counted, holding, self.plan.split.holders[holding])
            if not vectorizer.width:
                raise InputError(
                    "No term stands in two different texts, and a saved model keeps only such terms. "
                    "Add texts, or keep rare terms (--keep-rare-terms)."
                )
        if not vectorizer.width:
            raise InputError(
                "No words are left to learn from. Check the text column, the stop words, min_df and max_df."
            )
        vectorizer = with_selected_terms(vectorizer, self.counted, rows, self.plan.targets[rows])
        if self.unlabelled:
            vectorizer = replace(vectorizer, broad=self.unlabelled.vectorizer)
        if meanings := self.counted.meanings:
            vectorizer = replace(vectorizer, encoder=meanings.encoder, vector_cache=meanings.cache)
        vectors = vectorizer.vectors(self.counted, rows)
        return vectorizer, Examples(vectors, self.plan.targets[rows], self.unlabelled)

    def folds(self, rounds: Sequence[Round]) -> Iterator["Fold"]:
        split, spare = self.plan.split, self.plan.spare
        for learned, scored in track(rounds, Message("Weighting terms")):
            vectorizer, examples = self.examples(
                learned, spare[~np.isin(split.groups[spare], split.groups[scored])]
            )
            queries = vectorizer.vectors(self.counted, scored)
            yield Fold(learned, scored, vectorizer, examples, queries)


@dataclass(frozen=True, eq=False)
class Fold:
    learned: Ints
    scored: Ints
    vectorizer: Vectorizer
    examples: Examples
    queries: Vectors


@dataclass(frozen=True, eq=False)
class Folds:
    """The folds of validation, or the one fold of the test set."""

    plan: Plan
    each: tuple[Fold, ...]
    is_test: bool = False

    @cached_property
    def truth(self) -> Targets:
        return self.plan.answers[np.concatenate([fold.scored for fold in self.each])]

    @cached_property
    def thinned(self) -> "Folds":
        """With the first rows of the first folds. They stand in a shuffled order."""
        if len(self.truth) < 2 * _THINNED:
            return self
        some, folds = slice(_THINNED), self.each[: -(-_THINNED // len(self.each[0].scored))]
        return replace(
            self, each=tuple(replace(f, scored=f.scored[some], queries=f.queries[some]) for f in folds)
        )


@dataclass(frozen=True, eq=False)
class Precomputed:
    """A model's slow work on each fold."""

    folds: Folds
    parts: tuple[Any, ...]
    validation: "Precomputed | None" = None  # with several labels, it gives the test set its thresholds


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one model said of each scored document."""

    plan: Plan
    params: ModelSpec
    rows: Ints
    class_scores: Floats  # (rows, classes); with several labels, less their thresholds
    known: Floats  # (rows,), the share of known words

    @cached_property
    def truth(self) -> Targets:
        return self.plan.answers[self.rows]

    @property
    def groups(self) -> Ints:
        return self.plan.split.groups[self.rows]

    @cached_property
    def said(self) -> Targets:
        return self.truth.decided(self.class_scores)

    @property
    def wrong(self) -> Mask:
        return self.truth.differs(self.said)

    @property
    def margins(self) -> Floats:
        return self.truth.margins(self.class_scores)

    @cached_property
    def scores(self) -> Scores:
        return score(self.truth, self.said)

    def influence(self, metric: Metric) -> Floats:
        return self.scores.influence(self.truth, self.said, metric)

    @property
    def baseline(self) -> Scores:
        """The scores of always giving the commonest label of training."""
        learned = self.plan.targets[self.plan.learned]
        return score(
            self.truth,
            replace(learned, numbers=np.full(len(self.rows), np.bincount(learned.numbers).argmax())),
        )


def make_dataset(
    plan: Plan, spec: FeatureSpec, counted: Counted, unlabelled: Unlabelled | None, shared_only: bool
) -> Dataset:
    if counted.meanings:  # all at once, for one count of the time that is left
        counted.meanings.prepare(np.concatenate([plan.labelled, unlabelled.rows if unlabelled else _NO_ROWS]))
    return Dataset(plan, spec, counted, shared_only, unlabelled)


def precompute(folds: Folds, basis: ModelSpec) -> Precomputed:
    def work(fold: Fold) -> Any:
        return basis.precompute(fold.examples, fold.queries)

    return Precomputed(folds, tuple(map_threads(work, folds.each, Message("Training"))))


def tuned_on(test: Precomputed, validation: Precomputed) -> Precomputed:
    return replace(test, validation=validation)


def answer(precomputed: Precomputed, params: ModelSpec) -> Outcome:
    plan, raw = precomputed.folds.plan, _raw(precomputed, params)
    if not precomputed.folds.is_test or not plan.targets.several:
        return _thresholded(raw)
    return replace(
        raw, class_scores=thresholds_of(plan, precomputed.validation, params).apply(raw.class_scores)
    )


def thresholds_of(plan: Plan, validation: Precomputed | None, params: ModelSpec) -> Thresholds:
    if validation is None:
        return untuned(plan.targets[plan.learned].mask)
    return fit_thresholds(_raw(validation, params).class_scores, validation.folds.truth.mask)


def _raw(precomputed: Precomputed, params: ModelSpec) -> Outcome:
    pairs = zip(precomputed.folds.each, precomputed.parts, strict=True)
    return _joined(precomputed.folds.plan, params, [_answered(fold, part, params) for fold, part in pairs])


def _thresholded(raw: Outcome) -> Outcome:
    return (
        replace(raw, class_scores=cross_fitted(raw.class_scores, raw.truth.mask))
        if raw.truth.several
        else raw
    )


def answer_in_turn(dataset: Dataset, rounds: Sequence[Round], models: Sequence[ModelSpec]) -> list[Outcome]:
    """An outcome per model, holding a fold for each core in memory at a time."""

    def work(one: Round) -> list[tuple[Ints, Floats, Floats]]:
        [fold] = dataset.folds([one])
        bases = dict.fromkeys(params.basis for params in models)
        done = {basis: basis.precompute(fold.examples, fold.queries) for basis in bases}
        return [_answered(fold, done[params.basis], params.sized(len(fold.learned))) for params in models]

    answers = map_threads(work, rounds, Message("Training"))
    each = zip(models, *answers, strict=True)
    return [_thresholded(_joined(dataset.plan, params, parts)) for params, *parts in each]


def _answered(fold: Fold, precomputed: Any, params: ModelSpec) -> tuple[Ints, Floats, Floats]:
    return fold.scored, params.scores(precomputed, fold.queries), fold.queries.known


def _joined(plan: Plan, params: ModelSpec, parts: Sequence[Any]) -> Outcome:
    return Outcome(plan, params, *map(np.concatenate, zip(*parts, strict=True)))


def unflattered(dataset: Dataset, outcome: Outcome) -> Floats:
    """The class scores of validation, without what reviewed labels may have lent them.

    A label that was changed to agree with a model has taken on the labels of the scored rows. So each row
    gets the worse of two models' scores: one learns today's labels, and the other the first ones.
    """
    plan, folds = dataset.plan, dataset.plan.split.folds
    if plan.answers is plan.targets:
        return outcome.class_scores
    first = replace(plan, targets=plan.answers)
    parts = [outcome.rows[folds[outcome.rows] == fold] for fold in np.unique(folds[outcome.rows])]
    rounds = [(first.to_learn(plan.train[folds[plan.train] != folds[rows[0]]]), rows) for rows in parts]
    [before] = answer_in_turn(replace(dataset, plan=first), rounds, [outcome.params])
    worse = (before.margins < outcome.margins) & np.isfinite(before.margins)
    return np.where(worse[:, None], before.class_scores, outcome.class_scores)
