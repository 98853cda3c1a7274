"""What to fix next in a corpus: its labels, its unlabelled rows and its dictionary."""

from dataclasses import dataclass

import numpy as np

from textcls.analysis.new_words import Suggestion, idle_words, new_words
from textcls.analysis.next_labels import BATCH, Offer, can_choose, chosen_offers, random_offers
from textcls.analysis.suspects import DOUBTED, Suspects, rank_suspects
from textcls.arrays import Ints
from textcls.corpus.edits import checked_rows
from textcls.evaluation.validation import Material, answer_in_turn
from textcls.experiment import Experiment
from textcls.models.family import Params, fit
from textcls.models.linear import Linear
from textcls.models.reasons import Reasons, weigh_words
from textcls.text.features import Vectorizer

SUGGESTIONS = 30


@dataclass(frozen=True)
class Suspect:
    row: int
    label: str
    suggested: str
    score: float
    test: bool


def audit(experiment: Experiment, top: int | None = None) -> tuple[Suspect, ...]:
    """The most suspect of all labelled rows: `top` of them, or else those that the models doubt.

    Rows of a class with one text cannot be judged, and come last.
    """
    ranked = _ranked(experiment, with_test=True)
    plan = experiment.plan
    rest = np.setdiff1d(plan.labelled, ranked.rows)
    everything = Suspects(
        np.append(ranked.rows, rest),
        np.append(ranked.suggested, plan.truth[rest]),
        np.append(ranked.scores, 0.0 * rest),
    )
    return _listed(
        experiment, everything, np.arange(len(everything.rows))[: top or (ranked.scores > DOUBTED).sum()]
    )


def open_suspects(experiment: Experiment) -> tuple[Suspect, ...]:
    """The training rows whose label the models doubt and the user has not decided on."""
    ranked = _ranked(experiment, with_test=False)
    undecided = ~np.isin(ranked.rows, list(checked_rows(experiment.edits)))
    return _listed(experiment, ranked, np.flatnonzero((ranked.scores > DOUBTED) & undecided))


def explain_suspect(experiment: Experiment, suspect: Suspect) -> Reasons:
    """Naive Bayes's reasons for the suggestion against the label, learned without the row."""
    plan = experiment.plan
    fold = int(plan.split.folds[suspect.row])
    vectorizer, model = experiment.memo.run(
        _without_fold, experiment.material, fold, experiment.params("nb"), keep=5
    )
    between = plan.classes.index(suspect.suggested), plan.classes.index(suspect.label)
    return weigh_words(vectorizer, model, experiment.corpus.texts[suspect.row], between)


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
    return idle_words(experiment.tokens, experiment.words, plan.train, plan.truth[plan.train], SUGGESTIONS)


def _ranked(experiment: Experiment, with_test: bool) -> Suspects:
    models = experiment.params("nb"), experiment.params("svm")
    return experiment.memo.run(_cross_examine, experiment.material, models, with_test)


def _cross_examine(material: Material, models: tuple[Params, ...], with_test: bool) -> Suspects:
    plan = material.plan
    rounds = plan.rounds(plan.labelled if with_test else plan.train)
    if not rounds:
        return Suspects(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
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
