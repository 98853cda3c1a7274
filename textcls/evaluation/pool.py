"""The unlabelled rows that a model learns from, where they can pay."""

import numpy as np

from textcls.corpus.split_plan import Plan
from textcls.features.unlabelled import Unlabelled, learn_unlabelled
from textcls.features.vectorizer import Counted, FeatureSpec

MOST_LABELS = 3_000  # beyond this, unlabelled rows add under a point
FEWEST_ROWS, MOST_ROWS = 200, 10_000
_MOST_TERMS = 2_000_000  # over all rows, which keeps long texts quick


def unlabelled_pool(plan: Plan, spec: FeatureSpec, counted: Counted) -> Unlabelled | None:
    """No copy of a labelled text is among them, so that a scored text is as new as any."""
    if len(plan.learned) > MOST_LABELS:
        return None
    split, rows = plan.split, plan.spare
    terms = sum(np.diff(counts.matrix.indptr) for counts in (counted.words, counted.characters) if counts)
    rows = rows[~np.isin(split.holders[rows], split.holders[plan.labelled]) & (np.asarray(terms)[rows] > 0)]
    rows = rows[np.lexsort((split.copies.spellings[rows], split.copies.prints[rows]))]  # as good as shuffled
    rows = rows[np.sort(np.unique(split.copies.counted_as[rows], return_index=True)[1])][:MOST_ROWS]
    rows = rows[
        : max(
            int(np.cumsum(np.asarray(terms)[rows]).searchsorted(_MOST_TERMS)), len(plan.learned), FEWEST_ROWS
        )
    ]
    if len(rows) < max(FEWEST_ROWS, len(plan.learned)):
        return None
    pool = learn_unlabelled(spec, counted, rows, split.holders[rows])
    return pool if pool.vectorizer.width else None
