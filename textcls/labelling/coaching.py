"""What a model of the labels so far can tell the person who is labelling."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from textcls.arrays import Ints
from textcls.errors import InputError
from textcls.evaluation.learning_curve import LearningCurve, learning_curve
from textcls.experiment.experiment import Experiment
from textcls.labelling.offers import FEWEST_TO_CHOOSE, QUEUE, Offer, picks_of, shuffled_rows
from textcls.prediction.classifier import Classifier
from textcls.prediction.review_threshold import plan_filing
from textcls.prediction.training import fit_classifier

FEWEST_TO_SCORE = 20  # random rows
_REVIEWED_AT_ONCE = 5_000


@dataclass(frozen=True, eq=False)
class Coaching:
    labels: int  # that the model has learned from
    classifier: Classifier | None = None
    picks: tuple[Offer, ...] = ()
    curve: LearningCurve | None = None

    def filed(self, precision: float) -> float:
        return plan_filing(self.classifier.calibration, precision).filed if self.classifier else 0


def coach(experiment: Experiment) -> Coaching:
    plan = experiment.plan
    if len(plan.learned) < FEWEST_TO_CHOOSE or not plan.can_learn:
        return Coaching(len(plan.labelled))
    try:
        classifier = fit_classifier(experiment, to_suggest=True)
        saved, curve = replace(experiment, for_saving=True), None
        if saved.validates >= FEWEST_TO_SCORE:
            half = learning_curve(saved.dataset, {classifier.name: saved.params(classifier.name)}, (1 / 2,))
            scores = (*half.macro_f1[classifier.name], classifier.scores["validation"]["macro_f1"])
            curve = LearningCurve(
                (1 / 2, 1), (*half.documents, 2 * half.documents[0]), {classifier.name: scores}
            )
    except InputError:  # such as texts that share no term
        return Coaching(len(plan.labelled))
    return Coaching(len(plan.labelled), classifier, picks_of(experiment, classifier), curve)


def rows_to_review(experiment: Experiment, precision: float) -> tuple[Offer, ...]:
    """Rows that may lack some of their labels, and then unlabelled ones that Predict would not file.

    The last in order come first, as with picks.
    """
    order, labelling = shuffled_rows(experiment)[::-1], experiment.labelling
    rows = order[~experiment.plan.targets.labelled[order] & ~np.isin(order, list(experiment.skipped))]
    rows = rows[:_REVIEWED_AT_ONCE].tolist()
    texts = [experiment.own.texts[row] for row in rows]
    doubts = fit_classifier(experiment).classify(texts, precision).needs_review.tolist()
    doubted = list(compress(rows, doubts))
    said = fit_classifier(experiment, to_suggest=True).classify(compress(texts, doubts)).labels
    offers = [
        Offer(row, "review", label) for row, label in zip(doubted, said, strict=True) if label is not None
    ]
    partly = sorted(labelling.partly_labelled - experiment.skipped - labelling.removed)
    return (*(Offer(row, "review", labelling.labels[row]) for row in partly), *offers)[: 10 * QUEUE]


def rows_that_no_class_fits(experiment: Experiment) -> Ints:
    """Those labelled so, and unlabelled ones that get no label or are in the least sure third."""
    rows, targets, classifier = experiment.rows, experiment.plan.targets, fit_classifier(experiment)
    labelled, open_rows = rows[targets.labelled[rows]], rows[~targets.labelled[rows]]
    scores = classifier.scores_of(classifier.vectorizer.vectors(experiment.counted, open_rows))
    best = classifier.calibration.probabilities(scores).max(axis=1)
    unfit = ~classifier.decided(scores).mask.any(axis=1) | (np.argsort(np.argsort(best)) < len(best) / 3)
    return np.union1d(labelled[~targets[labelled].mask.any(axis=1)], open_rows[unfit])
