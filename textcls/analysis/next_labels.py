"""Which unlabelled rows to offer next."""

from dataclasses import dataclass

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.corpus.plan import Plan
from textcls.evaluation.validation import Material
from textcls.models.svm import Svm, fit_svm
from textcls.text.weighting import document_frequency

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
    return len(plan.learned) >= FEWEST_TO_CHOOSE and len(np.unique(plan.truth[plan.learned])) > 1


def random_offers(plan: Plan, open_rows: Ints, size: int = BATCH) -> tuple[Offer, ...]:
    return tuple(Offer(row) for row in _shuffled(plan, open_rows)[:size].tolist())


def chosen_offers(material: Material, open_rows: Ints, size: int = BATCH) -> tuple[Offer, ...]:
    """Training rows with a small margin and new terms, unlike each other; and now and then a test row."""
    plan = material.plan
    rows = _shuffled(plan, open_rows)
    for_test, pool = rows[plan.split.held_out[rows]], rows[~plan.split.held_out[rows]]
    # A copy of a labelled text would teach nothing new, so it waits until the others are done.
    fresh = pool[~np.isin(plan.split.groups[pool], plan.split.groups[plan.labelled])]
    pool = (fresh if len(fresh) and len(fresh) >= size else pool)[:_POOL]
    tests = min(size // TEST_ROW_EVERY, len(for_test)) if len(pool) else size
    offers = _uncertain(material, pool, size - tests) if len(pool) else []
    for place, row in enumerate(for_test[:tests].tolist(), 1):
        offers.insert(place * TEST_ROW_EVERY - 1, Offer(row))
    return tuple(offers)


def _shuffled(plan: Plan, rows: Ints) -> Ints:
    """In a seeded order of their own: the order of the groups begins with the test rows."""
    places = np.random.default_rng(plan.split.seed).permutation(len(plan.truth))
    return rows[np.argsort(places[rows])]


def _uncertain(material: Material, pool: Ints, size: int) -> list[Offer]:
    vectorizer, examples = material.examples(material.plan.learned)
    vectors = vectorizer.matrix(material.words, material.characters, pool)
    scores = fit_svm(examples, Svm()).scores(vectors)
    runner_up, best = np.sort(scores, axis=1)[:, -2:].T
    merit = _ranks(best - runner_up) + _NOVELTY * _ranks(-_novelty(material, pool))
    shortlist = np.argsort(merit, kind="stable")[: _SHORTLIST * size]
    similarity = (vectors[shortlist] @ vectors[shortlist].T).toarray()
    cost, closest, offers = np.linspace(0, 0.5, len(shortlist)), np.zeros(len(shortlist)), []
    for _ in range(min(size, len(shortlist))):
        pick = (cost + closest).argmin()
        cost[pick], closest = np.inf, np.maximum(closest, similarity[pick])
        offers.append(
            Offer(int(pool[shortlist[pick]]), material.plan.classes[scores[shortlist[pick]].argmax()])
        )
    return offers


def _novelty(material: Material, pool: Ints) -> Floats:
    """How much each row has of terms that are common in the pool and rare among the labelled rows."""
    counts = (material.characters or material.words).matrix
    present = counts[pool].sign()
    elsewhere, seen = (
        (document_frequency(present) - 1).clip(min=0),
        document_frequency(counts[material.plan.learned]),
    )
    return np.asarray(present @ (np.log1p(elsewhere) / (1 + seen) ** 2))


def _ranks(values: Floats) -> Ints:
    return np.argsort(np.argsort(values, kind="stable"))
