"""Which labels occur together."""

from dataclasses import dataclass

import numpy as np

from textcls.arrays import Ints
from textcls.experiment.experiment import Experiment

_MOST_PAIRS = 200


@dataclass(frozen=True)
class Pair:
    rarer: str
    other: str
    rows: int
    share: float  # of the rarer label's rows
    lift: float  # times as often as if the two had nothing to do with each other


def pairs_of_labels(experiment: Experiment) -> tuple[Pair, ...]:
    """The commonest first."""
    targets = experiment.plan.targets[experiment.rows]
    members, names = targets[targets.labelled].members, targets.classes
    both, sizes = np.triu((members.T @ members).toarray(), 1), targets.sizes
    pairs = []
    for cell in np.argsort(-both, None, "stable")[: min(np.count_nonzero(both), _MOST_PAIRS)].tolist():
        a, b = sorted(divmod(cell, len(names)), key=sizes.__getitem__)
        rows = int(both.flat[cell])
        share = rows / int(sizes[a])
        pairs.append(Pair(names[a], names[b], rows, share, share * members.shape[0] / int(sizes[b])))
    return tuple(pairs)


def rows_with_both(experiment: Experiment, pair: Pair) -> Ints:
    targets = experiment.plan.targets[experiment.rows]
    return experiment.rows[targets.rows_of(pair.rarer) & targets.rows_of(pair.other)]
