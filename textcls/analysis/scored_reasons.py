"""Why a scored document got its answer: at the present setting, or at every stop of a slider."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textcls.analysis.sweep import Stop, stops
from textcls.arrays import Floats, Ints
from textcls.corpus.corpus import Corpus, Label
from textcls.corpus.targets import Targets
from textcls.evaluation.tuning import with_values
from textcls.evaluation.validation import Fold, Folds, answer
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.models.protocol import ModelSpec
from textcls.models.reasons import ABSENT, Explanation, Reasons


@dataclass(frozen=True, eq=False)
class Followed:
    """One document at each stop."""

    label: Label
    answers: tuple[Label, ...]
    class_scores: tuple[Floats, ...]
    reasons: tuple[Explanation, ...]


def explain_scored(
    experiment: Experiment, name: str, on: ScoredOn, row: int, about: str | None = None
) -> Explanation:
    """The reasons of the very model that scored this row. With several labels, they are `about` one."""
    params = experiment.params(name)
    steps = ((experiment.precomputed(params, on), params),)
    return _follow(experiment.folds(on), steps, experiment.corpus, row, about).reasons[0]


def neighbours_in(experiment: Experiment, space: str, on: ScoredOn, row: int) -> Explanation:
    """Those that would vote, if kNN measured similarity in another space."""
    fold = next(fold for fold in experiment.folds(on).each if row in fold.scored)
    return _explain(
        fold, with_values(experiment.params("knn"), {"space": space}), experiment.corpus.texts, row, None
    )


def follow(experiment: Experiment, name: str, on: ScoredOn, row: int) -> Followed | None:
    """None for a row that is not scored here."""
    folds = experiment.folds(on)
    if not any(row in fold.scored for fold in folds.each):
        return None
    steps, outcome, about = stops(experiment, name, on), experiment.outcome(name, on), None
    if outcome.truth.several:  # the label that it is now most wrong about, or least sure of
        [scores], [given] = outcome.class_scores[outcome.rows == row], outcome.truth.mask[outcome.rows == row]
        about = outcome.truth.classes[int(np.where(given, scores, -scores).argmin())]
    return experiment.cache.run(_follow, folds, steps, experiment.corpus, row, about, keep=2)


def _follow(folds: Folds, steps: Sequence[Stop], corpus: Corpus, row: int, about: str | None) -> Followed:
    number, fold = next((number, fold) for number, fold in enumerate(folds.each) if row in fold.scored)
    place, targets = fold.scored.tolist().index(row), folds.plan.targets[np.array([row])]
    votes = tuple(params.scores(done.parts[number], fold.queries)[place].copy() for done, params in steps)
    scores = np.array(votes)
    if targets.several:  # thresholds take the other rows too
        scores = np.array([(o := answer(*step)).class_scores[o.rows == row][0] for step in steps])
    said = targets.decided(scores)
    contests = _contests(targets, said, fold.examples.targets.sizes, scores, about)

    def explained(step: int) -> Explanation:
        found = _explain(fold, steps[step][1], corpus.texts, row, between := contests[step])
        if targets.several and between and isinstance(found, Reasons):
            return found.ending_at(float(scores[step, between[0]]))
        return found

    last, answers = explained(-1), tuple(map(said.label, range(len(steps))))
    if isinstance(last, Reasons):
        return Followed(targets.label(0), answers, votes, (*map(explained, range(len(steps) - 1)), last))
    # Fewer neighbours are the first of these, with all that tie for the last place.
    reach = [last[: getattr(params, params.dial)][-1].similarity if last else 0 for _, params in steps]
    voters = tuple(tuple(n for n in last if n.similarity >= least) for least in reach)
    return Followed(targets.label(0), answers, votes, voters)


def _contests(
    truth: Targets, said: Targets, sizes: Ints, scores: Floats, about: str | None
) -> list[tuple[int, int] | None]:
    """Per stop, the two sides of its reasons. A mistake is weighed against the label."""
    if not truth.several:
        label = int(truth.numbers[0])
        return [(one, label) if one != label and sizes[label] else None for one in said.numbers.tolist()]
    number = scores.max(axis=0).argmax() if about is None else truth.classes.index(about)
    return [(int(number), ABSENT)] * len(said)


def _explain(
    fold: Fold, params: ModelSpec, texts: Sequence[str], row: int, between: tuple[int, int] | None
) -> Explanation:
    fitted = params.fit(fold.examples)
    return fitted.explain(fold.vectorizer, texts[row], lambda example: texts[fold.learned[example]], between)
