"""Why a scored document got its answer: at the present setting, or at every stop of a slider."""

from collections.abc import Sequence
from dataclasses import dataclass

from textcls.analysis.sweep import Stop, stops
from textcls.arrays import Floats
from textcls.corpus.corpus import Corpus
from textcls.evaluation.tuning import with_values
from textcls.evaluation.validation import Fold, Folds
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.models.protocol import ModelSpec
from textcls.models.reasons import Explanation, Reasons


@dataclass(frozen=True, eq=False)
class Followed:
    """One document at each stop."""

    label: int
    class_scores: tuple[Floats, ...]
    reasons: tuple[Explanation, ...]


def explain_scored(experiment: Experiment, name: str, on: ScoredOn, row: int) -> Explanation:
    """The reasons of the very model that scored this row."""
    params = experiment.params(name)
    steps = ((experiment.precomputed(params, on), params),)
    return _follow(experiment.folds(on), steps, experiment.corpus, row).reasons[0]


def neighbours_in(experiment: Experiment, space: str, on: ScoredOn, row: int) -> Explanation:
    """Those that would vote, if kNN measured similarity in another space."""
    fold = next(fold for fold in experiment.folds(on).each if row in fold.scored)
    return _explain(
        fold, with_values(experiment.params("knn"), {"space": space}), experiment.corpus.texts, row, 0, 0
    )


def follow(experiment: Experiment, name: str, on: ScoredOn, row: int) -> Followed | None:
    """None for a row that is not scored here."""
    folds = experiment.folds(on)
    if not any(row in fold.scored for fold in folds.each):
        return None
    steps = stops(experiment, name, on)
    return experiment.cache.run(_follow, folds, steps, experiment.corpus, row, keep=2)


def _follow(folds: Folds, steps: Sequence[Stop], corpus: Corpus, row: int) -> Followed:
    number, fold = next((number, fold) for number, fold in enumerate(folds.each) if row in fold.scored)
    label, place = int(folds.plan.targets.numbers[row]), fold.scored.tolist().index(row)
    scores = tuple(
        params.scores(shared.parts[number], fold.queries)[place].copy() for shared, params in steps
    )

    def explained(step: int) -> Explanation:
        return _explain(fold, steps[step][1], corpus.texts, row, int(scores[step].argmax()), label)

    last = explained(-1)
    if isinstance(last, Reasons):
        return Followed(label, scores, (*map(explained, range(len(steps) - 1)), last))
    # Fewer neighbours are the first of these, with all that tie for the last place.
    reach = [last[: getattr(params, params.dial)][-1].similarity if last else 0 for _, params in steps]
    return Followed(label, scores, tuple(tuple(n for n in last if n.similarity >= least) for least in reach))


def _explain(
    fold: Fold, params: ModelSpec, texts: Sequence[str], row: int, said: int, label: int
) -> Explanation:
    """A mistake is weighed against the label, and a right answer against the runner-up."""
    between = (said, label) if said != label and fold.examples.targets.sizes[label] else None
    fitted = params.fit(fold.examples)
    return fitted.explain(fold.vectorizer, texts[row], lambda example: texts[fold.learned[example]], between)
