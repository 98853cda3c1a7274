"""Labels that models which never saw them would not have given."""

from dataclasses import dataclass

import numpy as np

from textcls.analysis.comparison import MacroF1, macro_f1, score_choices
from textcls.arrays import Floats, Ints
from textcls.corpus.corpus import Label
from textcls.corpus.edits import Edit, checked_rows
from textcls.corpus.labels import names_in
from textcls.corpus.targets import LabelSets, Targets
from textcls.corpus.train_test_split import FOLDS
from textcls.evaluation.set_calibration import calibration_of
from textcls.evaluation.validation import Dataset, Outcome, answer_in_turn
from textcls.experiment.cache import StageCache
from textcls.experiment.experiment import Experiment
from textcls.features.vectorizer import Vectorizer
from textcls.models.protocol import Fitted, ModelSpec
from textcls.models.reasons import ABSENT, Explanation

_ODDS = 2  # how many times likelier another class must be for a label to be doubted


def _probabilities(outcome: Outcome) -> Floats:
    """Every row is judged, but copies calibrate once."""
    plan = outcome.plan
    once = np.isin(outcome.rows, plan.to_learn(outcome.rows))
    truth = outcome.truth[once]
    calibration = calibration_of(outcome.class_scores[once], truth, outcome.known[once], truth)
    return calibration.probabilities(outcome.class_scores)


@dataclass(frozen=True)
class Suspect:
    row: int
    label: Label
    suggested: Label
    score: float
    test: bool

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(name for name in names_in(self.suggested) if name not in names_in(self.label))

    @property
    def surplus(self) -> tuple[str, ...]:
        return tuple(name for name in names_in(self.label) if name not in names_in(self.suggested))


@dataclass(frozen=True, eq=False)
class SuspectList:
    """The training rows that the models doubt. The list stands until the user retrains."""

    experiment: Experiment
    suspects: tuple[Suspect, ...]
    scores: MacroF1
    folds: StageCache

    def serves(self, now: Experiment) -> bool:
        """Whether nothing but single rows has changed since."""
        then = self.experiment
        return (then.test, then.settings, _class_edits(then)) == (now.test, now.settings, _class_edits(now))

    def open(self, now: Experiment) -> tuple[Suspect, ...]:
        decided, labels = checked_rows(now.edits), now.labelling.labels
        return tuple(s for s in self.suspects if s.row not in decided and labels[s.row] == s.label)

    def explain(self, suspect: Suspect) -> Explanation:
        """The first judge's reasons for the suggestion against the label, learned without the row."""
        dataset = self.experiment.dataset
        fold, classes = int(dataset.plan.split.folds[suspect.row]), dataset.plan.classes
        params = self.experiment.params(_judges(self.experiment)[0])
        vectorizer, model = self.folds.run(_without_fold, dataset, fold, params, keep=FOLDS, lasting=True)
        first, *others = map(classes.index, (*suspect.missing, *suspect.surplus))
        between = first, ABSENT if dataset.plan.targets.several else others[0]
        return model.explain(vectorizer, self.experiment.own.texts[suspect.row], str, between)


def audit(experiment: Experiment, top: int | None = None) -> tuple[Suspect, ...]:
    """The most suspect of all labelled rows: `top` of them, or else those that the models doubt."""
    return _ranked(experiment, experiment.plan.labelled, top)


def list_suspects(experiment: Experiment) -> SuspectList:
    suspects = experiment.cache.run(_doubted, experiment, lasting=True)
    scores = macro_f1(experiment, score_choices(experiment))
    return SuspectList(experiment, suspects, scores, StageCache(experiment.cache.disk))


def _doubted(experiment: Experiment) -> tuple[Suspect, ...]:
    return _ranked(experiment, experiment.plan.train, None)


def _judges(experiment: Experiment) -> tuple[str, ...]:
    """With several labels, naive Bayes is too far behind to judge."""
    if "blend" in experiment.at_hand:
        return ("blend",)
    return ("svm",) if experiment.labelling.several else ("nb", "svm")


def _class_edits(experiment: Experiment) -> list[Edit]:
    return [edit for edit in experiment.edits if edit.action in ("rename", "leave_out", "several")]


def _ranked(experiment: Experiment, rows: Ints, top: int | None) -> tuple[Suspect, ...]:
    """By the best models' mean calibrated out-of-fold probabilities. Rows that cannot be judged come last.

    Ranking by how unlikely the label is finds more planted errors than ranking by the suggestion's lead.
    """
    plan, doubts = experiment.dataset.plan, {}
    if rounds := plan.rounds(rows):
        judges = [experiment.params(name) for name in _judges(experiment)]
        outcomes = answer_in_turn(experiment.dataset, rounds, judges)
        judged, probabilities = outcomes[0].rows, np.mean(list(map(_probabilities, outcomes)), axis=0)
        own, rival, suggested = _second_opinions(plan.targets[judged], probabilities)
        own[outcomes[0].known == 0] = 1  # no known word, no evidence
        order = np.argsort(own, kind="stable")
        for place in (order[(rival > _ODDS * own)[order]] if top is None else order[:top]).tolist():
            doubts[int(judged[place])] = suggested.label(place), float(1 - own[place])
        rows = np.setdiff1d(rows, judged)
    doubts |= {
        row: (plan.targets.label(row), 0.0) for row in rows[: max((top or 0) - len(doubts), 0)].tolist()
    }
    tested = set(plan.test.tolist())
    return tuple(
        Suspect(row, plan.targets.label(row), *doubt, row in tested) for row, doubt in doubts.items()
    )


def _second_opinions(labels: Targets, probabilities: Floats) -> tuple[Floats, Floats, Targets]:
    """The chance of each row's label, that of the best other one, and that one.

    Of several labels, the least likely presence or absence counts, and all that are doubted are turned round.
    """
    given = labels.mask
    if not labels.several:
        others = np.where(given, -1, probabilities)
        return probabilities[given], others.max(axis=1), labels.decided(others)
    chances = np.where(given, probabilities, 1 - probabilities)
    own = chances.min(axis=1)
    turned = (chances == own[:, None]) | (1 - chances > _ODDS * chances)
    return own, 1 - own, LabelSets.from_mask(labels.classes, given ^ turned)


def _without_fold(dataset: Dataset, fold: int, params: ModelSpec) -> tuple[Vectorizer, Fitted]:
    plan = dataset.plan
    learned = next(
        learned for learned, scored in plan.rounds(plan.train) if plan.split.folds[scored[0]] == fold
    )
    vectorizer, examples = dataset.examples(learned)
    return vectorizer, params.fit(examples)
