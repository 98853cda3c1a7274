"""The unlabelled rows that a model learns from, where they can pay."""

import numpy as np

from textcls.arrays import Ints
from textcls.corpus.split_plan import Plan
from textcls.features.unlabelled import Unlabelled, distinct_texts, learn_unlabelled, sample_of
from textcls.features.vectorizer import Counted, FeatureSpec

MOST_LABELS = 3_000  # beyond this, unlabelled rows add under a point
FEWEST_ROWS = 200


def pool_candidates(plan: Plan) -> Ints:
    """No copy of a labelled text is among them, so that a scored text is as new as any."""
    if len(plan.learned) > MOST_LABELS:
        return plan.unlabelled[:0]
    holders, rows = plan.split.holders, plan.spare
    return distinct_texts(plan.split.copies, rows[~np.isin(holders[rows], holders[plan.labelled])])


def unlabelled_pool(plan: Plan, spec: FeatureSpec, counted: Counted) -> Unlabelled | None:
    fewest = max(FEWEST_ROWS, len(plan.learned))
    rows = sample_of(counted, plan.split.copies, pool_candidates(plan), fewest)
    if len(rows) < fewest:
        return None
    pool = learn_unlabelled(spec, counted, rows, plan.split.holders[rows])
    return pool if pool.vectorizer.width else None
