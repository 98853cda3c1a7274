"""Which rows to offer next: random ones, which give honest scores, in turn with those that teach the most.

All rows stand in one seeded order. Random rows are taken from its start and a model's picks from its second
half, so picking makes the random sample no easier than the corpus.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.corpus.corpus import Label
from textcls.corpus.edits import EARLIER, Origin
from textcls.experiment.experiment import Experiment
from textcls.features.tfidf import document_frequency
from textcls.features.vectorizer import Vectors
from textcls.prediction.classifier import Classifier

QUEUE = 100
FEWEST_TO_CHOOSE = 40  # labelled rows; a model that has seen fewer would choose no better than chance
_ENOUGH_DRAWN = 600  # until then two offers in five are random, and from there one
_POOL = 10_000
_NOVELTY = 0.3  # its weight beside the margin
_SHORTLIST = 5  # candidates per place in the queue


@dataclass(frozen=True)
class Offer:
    row: int
    origin: Origin = "draw"
    suggestion: Label = None


def shuffled_rows(experiment: Experiment) -> Ints:
    """In an order of their own: that of the groups begins with the test rows."""
    order = np.random.default_rng(experiment.settings.seed).permutation(len(experiment.own))
    return order[~np.isin(order, list(experiment.labelling.removed))]


def next_offers(experiment: Experiment, picks: Sequence[Offer] = (), size: int = QUEUE) -> tuple[Offer, ...]:
    """`picks` may be a moment old.

    A row that was labelled with many others is asked again when it is drawn. So is a random one from before
    a new class, with the label that it got then.
    """
    labelling, order, skipped = experiment.labelling, shuffled_rows(experiment), experiment.skipped
    is_open = ~experiment.plan.targets.labelled[order]
    again = np.isin(order, list(labelling.picked)) & (np.arange(len(order)) < len(order) // 2) & is_open.any()
    picked = [
        o for o in picks if labelling.labels[o.row] is None and o.row not in skipped | labelling.removed
    ]
    draws = (
        row
        for row in map(int, order[is_open | again])
        if row not in skipped and experiment.own.texts[row].strip()
    )
    origins = list(labelling.origins.values())
    drawn, chosen, offers = origins.count("draw"), origins.count("pick"), dict[int, Offer]()
    in_a_row = len(list(takewhile("pick".__eq__, reversed(origins))))
    wanted = FEWEST_TO_CHOOSE - len(experiment.plan.labelled) + len(labelling.picked)  # before a score shows
    while len(offers) < size:
        is_due = chosen < 1.5 * drawn + 2.5 * max(drawn - _ENOUGH_DRAWN, 0)
        if picked and is_due and len(offers) >= wanted and in_a_row < (2 if drawn < _ENOUGH_DRAWN else 4):
            offers.setdefault(picked[0].row, picked.pop(0))
            chosen, in_a_row = chosen + 1, in_a_row + 1
        elif (row := next(draws, None)) is not None:
            own = labelling.labels[row] if labelling.origins.get(row) == EARLIER else None
            offers[row], drawn, in_a_row = Offer(row, suggestion=own), drawn + 1, 0
        else:
            break
    return tuple(offers.values())


def picks_of(experiment: Experiment, classifier: Classifier, size: int = QUEUE) -> tuple[Offer, ...]:
    """Training rows with a small margin and new terms, unlike each other and unlike the labelled ones."""
    plan, order = experiment.plan, shuffled_rows(experiment)
    rows = order[len(order) // 2 :][::-1]
    is_new = ~np.isin(plan.split.holders[rows], plan.split.holders[plan.labelled])
    pool = rows[is_new & ~plan.split.held_out[rows] & ~np.isin(rows, list(experiment.skipped))][:_POOL]
    pool = pool[np.diff(experiment.words.matrix.indptr)[pool] > 0]
    if not len(pool):
        return ()
    vectors = classifier.vectorizer.vectors(experiment.counted, pool)
    scores = classifier.scores_of(vectors)
    said = classifier.decided(scores)
    merit = _ranks(said.margins(scores)) + _NOVELTY * _ranks(-_novelty(experiment, pool))
    shortlist = np.argsort(merit, kind="stable")[: _SHORTLIST * size]
    return tuple(Offer(int(pool[at]), "pick", said.label(at)) for at in _varied(vectors, shortlist, size))


def _varied(vectors: Vectors, shortlist: Ints, size: int) -> list[int]:
    matrix = (vectors.matrix if vectors.broad is None else vectors.broad)[shortlist]
    similarity, cost = (matrix @ matrix.T).toarray(), np.linspace(0, 0.5, len(shortlist))
    closest, chosen = np.zeros(len(shortlist)), []
    for _ in range(min(size, len(shortlist))):
        pick = (cost + closest).argmin()
        cost[pick], closest = np.inf, np.maximum(closest, similarity[pick])
        chosen.append(int(shortlist[pick]))
    return chosen


def _novelty(experiment: Experiment, pool: Ints) -> Floats:
    """How much each row has of terms that are common in the pool and rare among the labelled rows."""
    counts = (experiment.counted.characters or experiment.words).matrix
    present, seen = counts[pool].sign(), document_frequency(counts[experiment.plan.learned])
    return np.asarray(present @ (np.log1p((document_frequency(present) - 1).clip(min=0)) / (1 + seen) ** 2))


def _ranks(values: Floats) -> Ints:
    return np.argsort(np.argsort(values, kind="stable"))
