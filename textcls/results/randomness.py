"""Whether the labelled rows of a file could be a random sample of it.

Their place in the file says nothing.
"""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import chdtrc, ndtr

from textcls.arrays import Floats, Ints, Mask, row_sums
from textcls.corpus.targets import Targets

_BY_CLASSES, _BY_TERMS = 0.01, 0.005  # how often a random sample is doubted
_FEWEST = 20
_TERMS, _EXPECTED = 300, 10  # the commonest, of which the smaller side should hold so many


def looks_random(
    chosen: Mask, given: Targets, probabilities: Floats, words: csr_matrix, families: Ints
) -> bool:
    """By the classes that a model sees in both parts, by their common words and lengths, and
    by their copies.
    """
    if min(chosen.sum(), (~chosen).sum()) < _FEWEST:
        return True
    sizes = given[chosen].sizes
    if len(sizes) > 1 and sizes.min() == sizes.max():  # so many of each, as no chance would have it
        return False
    held = words.sign()
    shares = np.asarray(held.mean(axis=0)).ravel()
    common = np.argsort(-shares, kind="stable")[:_TERMS]
    common = common[np.minimum(shares, 1 - shares)[common] * min(chosen.sum(), (~chosen).sum()) >= _EXPECTED]
    gaps = np.asarray(held[chosen][:, common].mean(axis=0) - held[~chosen][:, common].mean(axis=0)).ravel()
    scale, traits = (
        1 / chosen.sum() + 1 / (~chosen).sum(),
        np.log1p([row_sums(words), np.bincount(families)[families]]).T,
    )
    z = np.abs(gaps) / np.sqrt(shares[common] * (1 - shares[common]) * scale)
    by_terms = min(2 * ndtr(-z.max(initial=0)) * max(len(z), 1), _same_means(traits, chosen))
    return bool(_same_means(probabilities, chosen) >= _BY_CLASSES and 2 * by_terms >= _BY_TERMS)


def _same_means(values: Floats, chosen: Mask) -> float:
    """The p-value of Hotelling's test."""
    gap = values[chosen].mean(axis=0, dtype=float) - values[~chosen].mean(axis=0, dtype=float)
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(values[:: len(values) // 50_000 + 1].T)))
    kept = variances > max(1e-4 * variances.max(), 1e-12)
    square = ((gap @ axes[:, kept]) ** 2 / variances[kept]).sum() / (1 / chosen.sum() + 1 / (~chosen).sum())
    return float(chdtrc(kept.sum(), square)) if kept.any() else 1.0
