"""The unlabelled rows that a model learns from, where they can pay."""

import numpy as np

from textcls.corpus.split_plan import Plan
from textcls.features.unlabelled import Unlabelled, learn_unlabelled, sample_of
from textcls.features.vectorizer import Counted, FeatureSpec

MOST_LABELS = 3_000  # beyond this, unlabelled rows add under a point
FEWEST_ROWS = 200


def unlabelled_pool(plan: Plan, spec: FeatureSpec, counted: Counted) -> Unlabelled | None:
    """No copy of a labelled text is among them, so that a scored text is as new as any."""
    if len(plan.learned) > MOST_LABELS:
        return None
    split, rows, fewest = plan.split, plan.spare, max(FEWEST_ROWS, len(plan.learned))
    rows = sample_of(
        counted, split.copies, rows[~np.isin(split.holders[rows], split.holders[plan.labelled])], fewest
    )
    if len(rows) < fewest:
        return None
    pool = learn_unlabelled(spec, counted, rows, split.holders[rows])
    return pool if pool.vectorizer.width else None
