"""Whether the labelled rows of a file could be a random sample of it.

Their place in the file says nothing by itself, since the file may be shuffled. Its other columns tell.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import bdtr, chdtrc, ndtr

from textcls.arrays import Floats, Ints, Mask, row_sums
from textcls.corpus.added_columns import IN_CHINESE, spellings
from textcls.corpus.corpus import Corpus
from textcls.corpus.targets import Targets
from textcls.errors import InputError
from textcls.reading.detect.conventions import CIRCUMSTANCES, hints_at
from textcls.results.grouping import grouping_of

_BY_CLASSES, _BY_TERMS, _BY_COLUMNS = 0.01, 0.005, 0.005  # how often a random sample is doubted
_FEWEST = 20
_TERMS, _EXPECTED = 300, 10  # the commonest, of which the smaller side should hold so many
_MOST_COMPARED, _BINS = 3_000, 10
_PLACES = CIRCUMSTANCES - {"annotator", "user"}
_OURS = spellings(*IN_CHINESE.keys() - {"source"})  # a model wrote them, and it may have learned the labels


def looks_random(
    corpus: Corpus,
    rows: Ints,
    chosen: Mask,
    given: Targets,
    probabilities: Floats,
    words: csr_matrix,
    families: Ints,
) -> bool:
    """By the classes that a model sees in both parts, their words, lengths and copies, and other columns."""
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
    texts_agree = _same_means(probabilities, chosen) >= _BY_CLASSES and 2 * by_terms >= _BY_TERMS
    return bool(texts_agree) and columns_agree(corpus, rows, chosen, families)


def columns_agree(corpus: Corpus, rows: Ints, chosen: Mask, families: Ints) -> bool:
    """Whether the chosen ones of these rows have the dates, shops and ratings of the others."""
    order = np.argsort(families, kind="stable")  # as good as shuffled
    sides = order[chosen[order]], order[~chosen[order]]
    some = np.concatenate([side[:: len(side) // _MOST_COMPARED + 1] for side in sides])
    chances = list(_chances_by_column(corpus, rows[some].tolist(), chosen[some]))
    return min(chances, default=1) * max(len(chances), 1) >= _BY_COLUMNS


def _chances_by_column(corpus: Corpus, rows: list[int], chosen: Mask) -> Iterator[float]:
    """Not of ids or of random numbers that the file was shuffled by, nor of a mark such as done and to do."""
    receipt = corpus.receipt
    for name in corpus.columns.keys() - {*receipt.text, receipt.label, *receipt.ticks, *_OURS}:
        cells = [corpus.columns[name][row] for row in rows]
        with suppress(InputError):  # dates that cannot be read
            found = grouping_of(name, cells)
            filled = found.groups < found.regular
            groups, inside = found.groups[filled], chosen[filled]
            is_id, others = 2 * len(set(cells)) > len(cells), np.unique(groups[~inside])
            is_mark = len(others) == 1 and others[0] not in groups[inside] and not hints_at(name, _PLACES)
            if min(inside.sum(), (~inside).sum()) >= _FEWEST and (found.period or not (is_id or is_mark)):
                yield _same_mix(groups, inside)


def _same_mix(groups: Ints, chosen: Mask) -> float:
    """A p-value, from the binomial tails of a few bins of like size into which the groups are joined."""
    sizes, share = np.bincount(groups), chosen.mean()
    binned = ((np.cumsum(sizes) - sizes / 2) * _BINS / len(groups)).astype(int)[groups]
    totals, seen = np.bincount(binned), np.bincount(binned[chosen], minlength=binned.max() + 1)
    tails = np.minimum(bdtr(seen, totals, share), bdtr(totals - seen, totals, 1 - share))
    return float(2 * tails.min() * np.count_nonzero(totals))


def _same_means(values: Floats, chosen: Mask) -> float:
    """The p-value of Hotelling's test."""
    gap = values[chosen].mean(axis=0, dtype=float) - values[~chosen].mean(axis=0, dtype=float)
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(values[:: len(values) // 50_000 + 1].T)))
    kept = variances > max(1e-4 * variances.max(), 1e-12)
    square = ((gap @ axes[:, kept]) ** 2 / variances[kept]).sum() / (1 / chosen.sum() + 1 / (~chosen).sum())
    return float(chdtrc(kept.sum(), square)) if kept.any() else 1.0
