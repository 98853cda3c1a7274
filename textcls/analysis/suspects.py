"""Labels that models which never saw them would not have given."""

from dataclasses import dataclass, field

import numpy as np

from textcls.analysis.comparison import MacroF1, macro_f1, score_choices
from textcls.arrays import Floats, Ints
from textcls.corpus.edits import Edit, checked_rows
from textcls.corpus.train_test_split import FOLDS
from textcls.evaluation.calibration import calibrate
from textcls.evaluation.validation import Dataset, Outcome, answer_in_turn
from textcls.experiment.cache import StageCache
from textcls.experiment.experiment import Experiment
from textcls.features.vectorizer import Vectorizer
from textcls.models.protocol import Fitted, ModelSpec
from textcls.models.reasons import Explanation

_ODDS = 2  # how many times likelier another class must be for a label to be doubted


def _probabilities(outcome: Outcome) -> Floats:
    """Every row is judged, but copies calibrate once."""
    plan = outcome.plan
    once = np.isin(outcome.rows, plan.to_learn(outcome.rows))
    sizes = np.bincount(outcome.truth[once], minlength=len(plan.classes))
    calibration = calibrate(outcome.class_scores[once], outcome.truth[once], outcome.known[once], sizes)
    return calibration.probabilities(outcome.class_scores)


@dataclass(frozen=True)
class Suspect:
    row: int
    label: str
    suggested: str
    score: float
    test: bool


@dataclass(frozen=True, eq=False)
class SuspectList:
    """The training rows that the models doubt. The list stands until the user retrains."""

    experiment: Experiment
    suspects: tuple[Suspect, ...]
    scores: MacroF1
    folds: StageCache = field(default_factory=StageCache)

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
        vectorizer, model = self.folds.run(_without_fold, dataset, fold, params, keep=FOLDS)
        between = classes.index(suspect.suggested), classes.index(suspect.label)
        return model.explain(vectorizer, self.experiment.own.texts[suspect.row], str, between)


def audit(experiment: Experiment, top: int | None = None) -> tuple[Suspect, ...]:
    """The most suspect of all labelled rows: `top` of them, or else those that the models doubt."""
    return _ranked(experiment, experiment.plan.labelled, top)


def list_suspects(experiment: Experiment) -> SuspectList:
    suspects = _ranked(experiment, experiment.plan.train, None)
    return SuspectList(experiment, suspects, macro_f1(experiment, score_choices(experiment)))


def _judges(experiment: Experiment) -> tuple[str, ...]:
    return ("blend",) if "blend" in experiment.at_hand else ("nb", "svm")


def _class_edits(experiment: Experiment) -> list[Edit]:
    return [edit for edit in experiment.edits if edit.action in ("rename", "leave_out")]


def _ranked(experiment: Experiment, rows: Ints, top: int | None) -> tuple[Suspect, ...]:
    """By the best models' mean calibrated out-of-fold probabilities. Rows that cannot be judged come last.

    Ranking by how unlikely the label is finds more planted errors than ranking by the suggestion's lead.
    """
    plan, truth = experiment.dataset.plan, experiment.plan.targets.numbers
    own, rival, suggested = np.ones(len(truth)), np.zeros(len(truth)), truth.copy()
    if rounds := plan.rounds(rows):
        outcomes = answer_in_turn(
            experiment.dataset, rounds, [experiment.params(name) for name in _judges(experiment)]
        )
        judged, probabilities = outcomes[0].rows, np.mean(list(map(_probabilities, outcomes)), axis=0)
        labels = np.arange(len(judged)), truth[judged]
        own[judged] = np.where(outcomes[0].known > 0, probabilities[labels], 1)  # no known word, no evidence
        probabilities[labels] = -1
        suggested[judged], rival[judged] = probabilities.argmax(axis=1), probabilities.max(axis=1)
        rows = np.concatenate([judged[np.argsort(own[judged], kind="stable")], np.setdiff1d(rows, judged)])
    listed = rows[rival[rows] > _ODDS * own[rows]] if top is None else rows[:top]
    return tuple(
        Suspect(row, plan.classes[truth[row]], plan.classes[suggested[row]], float(1 - own[row]), test)
        for row, test in zip(listed.tolist(), np.isin(listed, plan.test).tolist(), strict=True)
    )


def _without_fold(dataset: Dataset, fold: int, params: ModelSpec) -> tuple[Vectorizer, Fitted]:
    plan = dataset.plan
    learned = next(
        learned for learned, scored in plan.rounds(plan.train) if plan.split.folds[scored[0]] == fold
    )
    vectorizer, examples = dataset.examples(learned)
    return vectorizer, params.fit(examples)
