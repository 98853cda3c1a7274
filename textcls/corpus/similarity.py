"""Pairs of texts that share runs of letters, found in linear time.

A run is three Chinese characters or eight other letters. It weighs by its rarity, so that a signature or
a stock phrase makes no two texts alike. Weighted MinHash proposes the pairs, and their runs check them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from textcls.arrays import (
    Codes,
    Floats,
    Ints,
    Mask,
    distinct,
    lengths_of,
    places_within,
    row_sums,
    run_starts,
)
from textcls.parallel import chunks
from textcls.text.codes import code_points

FIRST_CHINESE = 0x2E80
_SAMPLES = 5
_AT_ONCE = 1 << 17  # letters; their arrays stay in the processor's cache
_LOW_HALF = np.uint64(0xFFFFFFFF)


@dataclass(frozen=True, eq=False)
class Pairs:
    """Per pair: two texts, and the part of each one's weight that the other has too."""

    first: Ints
    second: Ints  # always the later text
    of_first: Floats
    of_second: Floats


def similar_pairs(texts: Sequence[str], least: float) -> Pairs:
    """The pairs in which both parts reach `least`. Texts are letters only, and stand in order of length."""
    lengths = lengths_of(texts)
    cells = distinct(
        np.concatenate([_runs(texts[part], lengths[part], part.start) for part in chunks(lengths, _AT_ONCE)])
    )
    owners, runs = (cells & _LOW_HALF).astype(np.int32), (cells >> np.uint64(32)).astype(np.uint32)
    del cells
    holders = np.diff(run_starts(runs), append=len(runs))
    # A run of one text weighs no more than a run of a few, or the more copies, the less alike they would be.
    rarity = np.log1p(len(texts) / holders.clip(min=4)).astype(np.float32)
    weights = np.repeat(rarity, holders)
    totals = np.bincount(owners, weights, len(texts))

    common, kept = holders > 1, np.repeat(holders > 1, holders)
    columns = weights[kept], owners[kept], np.append(0, np.cumsum(holders[common]))
    shared = csc_matrix(columns, (len(texts), int(common.sum()))).tocsr()
    first, second = _candidates(shared, holders[common], row_sums(shared) >= least * totals)
    both = np.concatenate(
        [
            row_sums(shared[first[part]].minimum(shared[second[part]]))
            for part in chunks(lengths[second], 8 * _AT_ONCE)
        ]
    )
    near = both >= least * np.maximum(totals[first], totals[second])
    first, second, both = first[near], second[near], both[near]
    return Pairs(first, second, both / totals[first], both / totals[second])


def _runs(texts: Sequence[str], lengths: Ints, first: int) -> Codes:
    """For each run, its hash in the high half and the number of its text in the low half."""
    letters = code_points("".join(texts))
    places = places_within(lengths)
    two = np.roll(letters, 1) * np.uint32(0x9E3779B1) + letters
    four = np.roll(two, 2) * np.uint32(0x85EBCA6B) + two
    three, eight = np.roll(letters, 2) * np.uint32(0x27D4EB2F) + two, np.roll(four, 4) * 0x165667B1 + four
    chinese = letters >= FIRST_CHINESE
    chinese |= np.roll(chinese, 1) | np.roll(chinese, 2)
    owners = np.repeat(np.arange(first, first + len(texts), dtype=np.uint64), lengths)
    cells = np.where(chinese, three, eight).astype(np.uint64) << np.uint64(32) | owners
    return np.asarray(cells[places >= np.where(chinese, 2, 7)])


def _candidates(shared: csr_matrix, holders: Ints, hopeful: Mask) -> tuple[Ints, Ints]:
    """Each text draws some of its runs, the rare ones most often, and meets two others that drew the same.

    These are the first and the one before it, which keeps the work linear when thousands are alike.
    """
    texts = np.flatnonzero(hopeful & (np.diff(shared.indptr) > 0))
    shared, random, pairs = shared[texts], np.random.default_rng(0), []
    for _ in range(_SAMPLES):
        lots = np.minimum.reduceat(random.exponential(holders)[shared.indices], shared.indptr[:-1])
        drawn = np.sort(np.unique(lots, return_inverse=True)[1] << 32 | texts)
        members, starts = drawn & 0xFFFFFFFF, run_starts(drawn >> 32)
        leaders = np.repeat(members[starts], np.diff(starts, append=len(members)))
        later = np.flatnonzero(members != leaders)
        pairs += [leaders[later] << 32 | members[later], members[later - 1] << 32 | members[later]]
    found = distinct(np.concatenate(pairs))
    return found >> 32, found & 0xFFFFFFFF
