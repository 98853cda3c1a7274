"""What to fix next in a corpus: its labels, its unlabelled rows and its dictionary."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from textcls.analysis.context import Context, contexts
from textcls.analysis.new_words import Suggestion, idle_words, new_words
from textcls.analysis.next_labels import BATCH, Offer, can_choose, chosen_offers, random_offers
from textcls.analysis.suspects import Suspects, rank_suspects
from textcls.api.comparing import score_choices
from textcls.api.describing import census
from textcls.arrays import Ints
from textcls.corpus.edits import Edit, checked_rows
from textcls.corpus.splitting import FOLDS, sorted_classes
from textcls.errors import InputError
from textcls.evaluation.validation import Material, answer_in_turn
from textcls.experiment import Experiment, ScoredOn
from textcls.memo import Memo
from textcls.models.family import Name, Params, fit
from textcls.models.linear import Linear
from textcls.models.reasons import Reasons, weigh_words
from textcls.text.features import Vectorizer

SUGGESTIONS = 30
MacroF1: TypeAlias = Mapping[tuple[Name, ScoredOn], float]


@dataclass(frozen=True)
class Suspect:
    row: int
    label: str
    suggested: str
    score: float
    test: bool


@dataclass(frozen=True, eq=False)
class Review:
    """The training rows that the models doubt. The list stands until the user retrains."""

    experiment: Experiment
    bayes: Params
    suspects: tuple[Suspect, ...]
    scores: MacroF1
    folds: Memo = field(default_factory=Memo)

    def serves(self, now: Experiment) -> bool:
        """Whether nothing but single rows has changed since."""
        then = self.experiment
        return (then.test, then.settings, _class_edits(then)) == (now.test, now.settings, _class_edits(now))

    def open(self, now: Experiment) -> tuple[Suspect, ...]:
        decided, labels = checked_rows(now.edits), now.labelling.labels
        return tuple(s for s in self.suspects if s.row not in decided and labels[s.row] == s.label)

    def explain(self, suspect: Suspect) -> Reasons:
        """Naive Bayes's reasons for the suggestion against the label, learned without the row."""
        material = self.experiment.material
        fold, classes = int(material.plan.split.folds[suspect.row]), material.plan.classes
        vectorizer, model = self.folds.run(_without_fold, material, fold, self.bayes, keep=FOLDS)
        between = classes.index(suspect.suggested), classes.index(suspect.label)
        return weigh_words(vectorizer, model, self.experiment.own.texts[suspect.row], between)


def audit(experiment: Experiment, top: int | None = None) -> tuple[Suspect, ...]:
    """The most suspect of all labelled rows: `top` of them, or else those that the models doubt.

    Rows of a class with one text cannot be judged, and come last.
    """
    ranked = _ranked(experiment, with_test=True)
    plan = experiment.plan
    if top is None:
        return _listed(experiment, ranked, np.flatnonzero(ranked.doubted))
    listed = _listed(experiment, ranked, np.arange(len(ranked.rows))[:top])
    rest = np.setdiff1d(plan.labelled, ranked.rows)[: top - len(listed)]
    unjudged = Suspects(rest, plan.truth[rest], np.zeros(len(rest)), np.zeros(len(rest), bool))
    return listed + _listed(experiment, unjudged, np.arange(len(rest)))


def review(experiment: Experiment) -> Review:
    ranked = _ranked(experiment, with_test=False)
    suspects = _listed(experiment, ranked, np.flatnonzero(ranked.doubted))
    return Review(
        experiment, experiment.params("nb"), suspects, macro_f1(experiment, score_choices(experiment))
    )


def macro_f1(experiment: Experiment, choices: tuple[ScoredOn, ...]) -> MacroF1:
    models = experiment.settings.models
    return {(name, on): experiment.outcome(name, on).scores.macro_f1 for on in choices for name in models}


def validation_f1(experiment: Experiment) -> MacroF1:
    """Empty where nothing can be scored yet."""
    try:
        return macro_f1(experiment, ("validation",))
    except InputError:
        return {}


def in_context(experiment: Experiment, suggestion: Suggestion) -> tuple[Context, ...]:
    return tuple(contexts(experiment.pieces, [suggestion.row], suggestion.word))


def classes_to_offer(experiment: Experiment) -> tuple[str, ...]:
    """New classes come last and a renamed one keeps its place, so that no shortcut moves."""
    present = census(experiment).classes
    order = list(sorted_classes(filter(None, set(experiment.own.labels))))
    for edit in experiment.edits:
        if edit.action == "rename" and edit.value:
            order = [edit.value if name == edit.target else name for name in order]
        elif edit.action in ("label", "pick") and edit.value and edit.value not in order:
            order.append(edit.value)
    return tuple(name for name in dict.fromkeys(order) if name in present)


def next_offers(
    experiment: Experiment, skipped: frozenset[int] = frozenset(), size: int = BATCH
) -> tuple[Offer, ...]:
    plan, texts = experiment.plan, experiment.corpus.texts
    unlabelled = experiment.rows[plan.truth[experiment.rows] < 0].tolist()
    rows = np.array([row for row in unlabelled if row not in skipped and texts[row].strip()], int)
    if can_choose(plan) and len(rows):
        return chosen_offers(experiment.material, rows, size)
    return random_offers(plan, rows, size)


def suggest_words(experiment: Experiment) -> tuple[Suggestion, ...]:
    """For the dictionary, from the rows that are not held out."""
    plan = experiment.plan
    rows = np.setdiff1d(experiment.rows, plan.test)
    listed = {entry.word for entry in experiment.recipe.segmenting.dictionary}
    found = new_words(
        experiment.pieces, rows[np.argsort(plan.split.groups[rows], kind="stable")], 2 * SUGGESTIONS
    )
    return tuple(suggestion for suggestion in found if suggestion.word not in listed)[:SUGGESTIONS]


def suggest_stopwords(experiment: Experiment) -> tuple[Suggestion, ...]:
    plan = experiment.plan
    if len(np.unique(plan.truth[plan.train])) < 2:
        return ()
    return idle_words(
        experiment.tokens, experiment.words, plan.learned, plan.truth[plan.learned], SUGGESTIONS
    )


def _class_edits(experiment: Experiment) -> list[Edit]:
    return [edit for edit in experiment.edits if edit.action in ("rename", "leave_out")]


def _ranked(experiment: Experiment, with_test: bool) -> Suspects:
    models = experiment.params("nb"), experiment.params("svm")
    return experiment.memo.run(_cross_examine, experiment.material, models, with_test)


def _cross_examine(material: Material, models: tuple[Params, ...], with_test: bool) -> Suspects:
    plan = material.plan
    rounds = plan.rounds(plan.labelled if with_test else plan.train)
    if not rounds:
        return Suspects(np.zeros(0, int), np.zeros(0, int), np.zeros(0), np.zeros(0, bool))
    return rank_suspects(answer_in_turn(material, rounds, models))


def _listed(experiment: Experiment, suspects: Suspects, places: Ints) -> tuple[Suspect, ...]:
    plan = experiment.plan
    rows = suspects.rows[places]
    columns = zip(
        rows.tolist(),
        suspects.suggested[places],
        suspects.scores[places].tolist(),
        np.isin(rows, plan.test).tolist(),
        strict=True,
    )
    return tuple(
        Suspect(row, plan.classes[plan.truth[row]], plan.classes[other], score, test)
        for row, other, score, test in columns
    )


def _without_fold(material: Material, fold: int, params: Params) -> tuple[Vectorizer, Linear]:
    plan = material.plan
    learned = next(
        learned for learned, scored in plan.rounds(plan.train) if plan.split.folds[scored[0]] == fold
    )
    vectorizer, examples = material.examples(learned)
    model = fit(examples, params)
    assert isinstance(model, Linear)
    return vectorizer, model
