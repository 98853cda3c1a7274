"""Suggestions for the dictionary and the stop list."""

import re
from dataclasses import dataclass

import numpy as np

from textcls.analysis.context import Context, contexts
from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.targets import Targets
from textcls.experiment.experiment import Experiment
from textcls.features.counting import Counts, grams
from textcls.features.tfidf import document_frequency
from textcls.text.cleaning import HAN
from textcls.text.segmenting import Tokens
from textcls.text.stopwords import NEGATION_AND_DEGREE, is_meaningful, is_word

SUGGESTIONS = 30

_SAMPLE_TOKENS = 3_000_000
_FEWEST_DOCUMENTS = 3
_LONGEST = 6  # characters
_COHESION = 0.2
_VARIETY = 0.3
_CHINESE = re.compile(f"[{HAN}]+")
_COMMONEST = 200
_SIGNAL = 0.03  # of the most that a word can tell about the class


@dataclass(frozen=True)
class Suggestion:
    word: str
    documents: int
    row: int  # a document that has it
    parts: tuple[str, ...] = ()  # how it is cut now


def new_words(pieces: Tokens, rows: Ints, top: int) -> tuple[Suggestion, ...]:
    """Runs of two or three tokens that are frequent, stick together and stand among varied neighbours."""
    lengths = np.diff(pieces.offsets)[rows]
    rows = rows[np.cumsum(lengths) - lengths < _SAMPLE_TOKENS]
    ids = np.concatenate(
        [pieces.ids[:0], *(pieces.ids[pieces.offsets[r] : pieces.offsets[r + 1]] for r in rows)]
    )
    offsets = np.append(0, np.cumsum(lengths[: len(rows)]))
    chinese = np.array([_CHINESE.fullmatch(word) is not None for word in pieces.words], bool)
    edge = chinese & np.array([is_meaningful(word) for word in pieces.words], bool)
    characters = np.append(0, np.cumsum(np.array([len(word) for word in pieces.words], int)[ids]))

    found = grams(pieces.codes[ids], offsets, range(2, 4))
    first, last = found.starts, found.starts + found.sizes - 1
    fit = edge[ids[first]] & edge[ids[last]] & chinese[ids[first + 1]]
    fit &= characters[last + 1] - characters[first] <= _LONGEST
    first, last = first[fit], last[fit]
    _, example, kinds, counts = np.unique(
        found.codes[fit], return_index=True, return_inverse=True, return_counts=True
    )
    document = np.searchsorted(offsets, first, "right") - 1
    documents = np.bincount(np.unique(kinds * len(offsets) + document) // len(offsets), minlength=len(counts))

    frequency = np.bincount(ids).astype(float)
    cohesion = counts / np.sqrt(frequency[ids[first[example]]] * frequency[ids[last[example]]])
    before, after = ids[first - 1], ids[(last + 1) % max(len(ids), 1)]
    variety = np.minimum(
        _variety(kinds, counts, before, chinese[before] & (first > offsets[document])),
        _variety(kinds, counts, after, chinese[after] & (last + 1 < offsets[document + 1])),
    )
    good = np.flatnonzero((documents >= _FEWEST_DOCUMENTS) & (cohesion >= _COHESION) & (variety >= _VARIETY))
    # A long run is more often a phrase, whose parts are words already, than a word that was missed.
    size = (characters[last + 1] - characters[first]) / (last - first + 1)
    merit = np.log(documents + 1) * cohesion * variety / size[example] ** 2
    suggestions = []
    for kind in good[np.argsort(-merit[good], kind="stable")][:top]:
        place = example[kind]
        parts = tuple(pieces.words[i] for i in ids[first[place] : last[place] + 1])
        suggestions.append(
            Suggestion("".join(parts), int(documents[kind]), int(rows[document[place]]), parts)
        )
    return tuple(suggestions)


def _variety(kinds: Ints, counts: Ints, neighbours: Ints, bound: Mask) -> Floats:
    """The share of each run's occurrences that are not beside its commonest Chinese neighbour."""
    pairs, together = np.unique((kinds[bound] << 32) + neighbours[bound], return_counts=True)
    commonest = np.zeros(len(counts), int)
    np.maximum.at(commonest, pairs >> 32, together)
    return np.asarray(1 - commonest / counts)


def idle_words(
    tokens: Tokens, words: Counts, rows: Ints, targets: Targets, top: int
) -> tuple[Suggestion, ...]:
    """Frequent words that every class uses about equally, the most frequent first."""
    names = dict(zip(tokens.codes.tolist(), tokens.words, strict=True))
    frequency = document_frequency(words.matrix[rows])
    columns = np.argsort(-frequency, kind="stable")[:_COMMONEST]
    columns = columns[frequency[columns] >= max(10, len(rows) / 200)]
    held = words.matrix[rows][:, columns].sign()
    shares = (held.T @ targets.portions).toarray() / frequency[columns, None]
    mix = np.asarray(targets.portions.mean(axis=0)).ravel().clip(min=1e-12)
    signal = (shares * np.log(shares.clip(min=1e-12) / mix)).sum(axis=1) / max(-mix @ np.log(mix), 1e-9)
    suggestions = []
    for place in np.flatnonzero(signal < _SIGNAL):
        word = names.get(int(words.codes[columns[place]]), "")
        if is_word(word) and word not in NEGATION_AND_DEGREE:
            row = rows[held[:, place].nonzero()[0][0]]
            suggestions.append(Suggestion(word, int(frequency[columns[place]]), int(row)))
    return tuple(suggestions[:top])


def in_context(experiment: Experiment, suggestion: Suggestion) -> tuple[Context, ...]:
    return tuple(contexts(experiment.pieces, [suggestion.row], suggestion.word))


def suggest_words(experiment: Experiment) -> tuple[Suggestion, ...]:
    """For the dictionary, from the rows that are not held out."""
    plan = experiment.plan
    rows = np.setdiff1d(experiment.rows, plan.test)
    listed = {entry.word for entry in experiment.feature_spec.segmenting.dictionary}
    found = new_words(
        experiment.pieces, rows[np.argsort(plan.split.groups[rows], kind="stable")], 2 * SUGGESTIONS
    )
    return tuple(suggestion for suggestion in found if suggestion.word not in listed)[:SUGGESTIONS]


def suggest_stopwords(experiment: Experiment) -> tuple[Suggestion, ...]:
    plan = experiment.plan
    if not plan.can_learn:
        return ()
    return idle_words(
        experiment.tokens, experiment.words, plan.learned, plan.targets[plan.learned], SUGGESTIONS
    )
