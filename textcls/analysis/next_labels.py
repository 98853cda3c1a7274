"""Which unlabelled rows to offer next."""

from dataclasses import dataclass

import numpy as np

from textcls.analysis.overview import corpus_counts
from textcls.arrays import Floats, Ints
from textcls.corpus.labels import classes_in, names_in
from textcls.corpus.split_plan import Plan
from textcls.evaluation.validation import Dataset
from textcls.experiment.experiment import Experiment
from textcls.features.tfidf import document_frequency
from textcls.models.svm import Svm

BATCH = 20
TEST_ROW_EVERY = 10
FEWEST_TO_CHOOSE = 40  # labelled rows; a model that has seen fewer would choose no better than chance
_POOL = 10_000
_NOVELTY = 0.3  # its weight beside the margin
_SHORTLIST = 10  # candidates per place in the batch


@dataclass(frozen=True)
class Offer:
    row: int
    suggestion: str | None = None  # a row without one was drawn at random, and will be scored


def can_choose(plan: Plan) -> bool:
    return len(plan.learned) >= FEWEST_TO_CHOOSE and plan.can_learn


def random_offers(plan: Plan, open_rows: Ints, size: int = BATCH) -> tuple[Offer, ...]:
    return tuple(Offer(row) for row in _shuffled(plan, open_rows)[:size].tolist())


def chosen_offers(dataset: Dataset, open_rows: Ints, size: int = BATCH) -> tuple[Offer, ...]:
    """Training rows with a small margin and new terms, unlike each other; and now and then a test row."""
    plan = dataset.plan
    rows = _shuffled(plan, open_rows)
    for_test, pool = rows[plan.split.held_out[rows]], rows[~plan.split.held_out[rows]]
    # A copy of a labelled text would teach nothing new, so it waits until the others are done.
    fresh = pool[~np.isin(plan.split.groups[pool], plan.split.groups[plan.labelled])]
    pool = (fresh if len(fresh) and len(fresh) >= size else pool)[:_POOL]
    tests = min(size // TEST_ROW_EVERY, len(for_test)) if len(pool) else size
    offers = _uncertain(dataset, pool, size - tests) if len(pool) else []
    for place, row in enumerate(for_test[:tests].tolist(), 1):
        offers.insert(place * TEST_ROW_EVERY - 1, Offer(row))
    return tuple(offers)


def _shuffled(plan: Plan, rows: Ints) -> Ints:
    """In a seeded order of their own: the order of the groups begins with the test rows."""
    places = np.random.default_rng(plan.split.seed).permutation(len(plan.scorable))
    return rows[np.argsort(places[rows])]


def _uncertain(dataset: Dataset, pool: Ints, size: int) -> list[Offer]:
    vectorizer, examples = dataset.examples(dataset.plan.learned)
    queries = vectorizer.vectors(dataset.counted, pool)
    scores, vectors = Svm().fit(examples).scores(queries), queries.matrix
    runner_up, best = np.sort(scores, axis=1)[:, -2:].T
    merit = _ranks(best - runner_up) + _NOVELTY * _ranks(-_novelty(dataset, pool))
    shortlist = np.argsort(merit, kind="stable")[: _SHORTLIST * size]
    similarity = (vectors[shortlist] @ vectors[shortlist].T).toarray()
    cost, closest, offers = np.linspace(0, 0.5, len(shortlist)), np.zeros(len(shortlist)), []
    for _ in range(min(size, len(shortlist))):
        pick = (cost + closest).argmin()
        cost[pick], closest = np.inf, np.maximum(closest, similarity[pick])
        offers.append(
            Offer(int(pool[shortlist[pick]]), dataset.plan.classes[scores[shortlist[pick]].argmax()])
        )
    return offers


def _novelty(dataset: Dataset, pool: Ints) -> Floats:
    """How much each row has of terms that are common in the pool and rare among the labelled rows."""
    counts = (dataset.counted.characters or dataset.counted.words).matrix
    present = counts[pool].sign()
    elsewhere, seen = (
        (document_frequency(present) - 1).clip(min=0),
        document_frequency(counts[dataset.plan.learned]),
    )
    return np.asarray(present @ (np.log1p(elsewhere) / (1 + seen) ** 2))


def _ranks(values: Floats) -> Ints:
    return np.argsort(np.argsort(values, kind="stable"))


def classes_to_offer(experiment: Experiment) -> tuple[str, ...]:
    """New classes come last and a renamed one keeps its place, so that no shortcut moves."""
    present = corpus_counts(experiment).classes
    order = list(classes_in(experiment.own.labels))
    for edit in experiment.edits:
        if edit.action == "rename" and isinstance(edit.value, str):
            order = [edit.value if name == edit.target else name for name in order]
        elif edit.action in ("label", "pick"):
            order += [name for name in names_in(edit.value) if name not in order]
    return tuple(name for name in dict.fromkeys(order) if name in present)


def next_offers(
    experiment: Experiment, skipped: frozenset[int] = frozenset(), size: int = BATCH
) -> tuple[Offer, ...]:
    plan, texts = experiment.plan, experiment.corpus.texts
    unlabelled = experiment.rows[~plan.targets.labelled[experiment.rows]].tolist()
    rows = np.array([row for row in unlabelled if row not in skipped and texts[row].strip()], int)
    if can_choose(plan) and len(rows):
        return chosen_offers(experiment.dataset, rows, size)
    return random_offers(plan, rows, size)
