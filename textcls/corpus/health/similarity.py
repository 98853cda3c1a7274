"""Texts that are nearly the same, found in linear time.

A text is the set of its runs: two Chinese characters, or four other letters. MinHash proposes pairs of
texts, and a bitmap of each set checks them.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from textcls.arrays import Codes, Floats, Ints, Mask, lengths_of
from textcls.corpus.health.excerpts import excerpts

ALIKE = 0.75  # Jaccard similarity
_WIDTH = 400  # characters read from each text
_SHORTEST = 10  # runs; in a shorter text one letter changes the meaning
_BANDS, _HASHES_PER_BAND = 5, 3
_BITS = 512
_FIRST_CHINESE = 0x2E80
_ROUNDS = 4
_PAIRS_AT_ONCE = 1 << 16
_MIXERS = np.random.default_rng(0).integers(1 << 32, size=(_BANDS, _HASHES_PER_BAND), dtype=np.uint32) | 1


def near_copies(texts: Sequence[str], labels: Ints) -> Mask:
    """Which texts nearly repeat an earlier one that has the same label."""
    copies = np.zeros(len(texts), bool)
    if not texts:
        return copies
    sketches = [_sketch(points, starts) for points, starts in excerpts(texts, _WIDTH)]
    keys, bitmaps, runs = (np.concatenate(part) for part in zip(*sketches, strict=True))
    lengths = lengths_of(texts)
    long_enough = np.flatnonzero(runs >= _SHORTEST)
    for band in keys.T:
        buckets = band + labels.astype(np.uint64)
        waiting: Ints = long_enough[~copies[long_enough]]
        waiting = waiting[np.argsort(buckets[waiting])]
        # Comparing with a bucket's earliest texts only keeps the work linear when thousands are alike.
        for _ in range(_ROUNDS):
            later, earliest = _with_earliest(waiting, buckets[waiting])
            alike = (labels[later] == labels[earliest]) & (_similarity(bitmaps, later, earliest) >= ALIKE)
            sizes = lengths[later], lengths[earliest]
            alike &= np.minimum(*sizes) >= ALIKE * np.maximum(*sizes)
            copies[later[alike]] = True
            waiting = later[~alike]
    return copies


def _sketch(points: Ints, starts: Ints) -> tuple[Codes, Codes, Ints]:
    """For each text: a key per band, its bitmap and its number of runs."""
    folded = _letters().take(points)
    is_letter = folded != 0
    letters = folded[is_letter]
    sizes = np.add.reduceat(is_letter, starts, dtype=np.int64)
    owners = np.repeat(np.arange(len(starts)), sizes)
    within_one_text = owners[:-3] == owners[3:]
    pairs = letters[:-1] * 0x9E3779B1 + letters[1:]
    hashes = (pairs[:-2] * 0x85EBCA6B * (letters[3:] < _FIRST_CHINESE) + pairs[2:])[within_one_text]
    hashes = (hashes ^ (hashes >> 15)) * np.uint32(0xC2B2AE35)
    hashes ^= hashes >> 16

    bits = np.zeros(len(starts) * _BITS, bool)
    bits[owners[3:][within_one_text] * _BITS + (hashes & (_BITS - 1))] = True
    bitmaps = np.packbits(bits).view(np.uint64).reshape(len(starts), -1)

    runs = np.maximum(sizes - 3, 0)
    first_runs = (np.cumsum(runs) - runs)[runs > 0]
    keys = np.zeros((len(starts), _BANDS), np.uint64)
    for band, mixers in enumerate(_MIXERS):
        key = np.zeros(len(first_runs), np.uint64)
        for mixer in mixers:
            key = (key + np.minimum.reduceat(hashes * mixer, first_runs)) * np.uint64(0x9E3779B97F4A7C15)
        keys[runs > 0, band] = key
    return keys, bitmaps, runs


@cache
def _letters() -> Ints:
    """Code point to letter or digit, with the case and width of ASCII folded. All else is 0."""
    table = np.arange(0x10000, dtype=np.uint32)
    table[~np.strings.isalnum(table.view("U1"))] = 0
    table[ord("A") : ord("Z") + 1] += ord("a") - ord("A")
    table[ord("！") : ord("～") + 1] = table[ord("!") : ord("~") + 1]
    return table


def _with_earliest(rows: Ints, sorted_buckets: Codes) -> tuple[Ints, Ints]:
    """Every row but the earliest of each bucket, and beside it that earliest row."""
    starts = np.flatnonzero(np.diff(sorted_buckets, prepend=~sorted_buckets[:1]))
    earliest = np.repeat(np.minimum.reduceat(rows, starts), np.diff(starts, append=len(rows)))
    return rows[rows != earliest], earliest[rows != earliest]


def _similarity(bitmaps: Codes, left: Ints, right: Ints) -> Floats:
    similarity = np.empty(len(left))
    for start in range(0, len(left), _PAIRS_AT_ONCE):
        batch = slice(start, start + _PAIRS_AT_ONCE)
        one, other = bitmaps[left[batch]], bitmaps[right[batch]]
        similarity[batch] = (_set_size(one) + _set_size(other)) / _set_size(one | other) - 1
    return similarity


def _set_size(bitmaps: Codes) -> Floats:
    """The number of runs behind each bitmap, allowing for those that fell on the same bit."""
    sizes: Floats = -_BITS * np.log1p(np.bitwise_count(bitmaps).sum(axis=1) / -(_BITS + 1))
    return sizes
