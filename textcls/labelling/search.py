"""Finds rows to label many at a time."""

from dataclasses import dataclass
from time import monotonic
from typing import Literal

import numpy as np

from textcls.arrays import Ints, lengths_of
from textcls.corpus.corpus import cell_text
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.features.vectorizer import Vectorizer
from textcls.i18n import Message
from textcls.parallel import chunks
from textcls.progress import track

LONGEST_QUERY, MOST_SECONDS = 2_000, 10
MOST_ALIKE = 200
_CHARACTERS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Search:
    by: Literal["words", "pattern", "column", "likeness"]
    query: str
    column: str | None = None


def search_rows(experiment: Experiment, search: Search) -> Ints:
    """In the order of the file, or the most alike first."""
    rows, query = experiment.rows, search.query.strip()
    if len(query) > LONGEST_QUERY:
        raise InputError("A search can have up to {most:,} characters.", most=LONGEST_QUERY)
    if not query:
        return rows[:0]
    if search.by == "likeness":
        return _alike(experiment, query)
    if search.by == "column":
        cells = experiment.own.columns.get(search.column or "", ())
        equal = {cell for cell in set(cells) if cell_text(cell).strip() == query}
        return rows[np.array([cell in equal for cell in cells], bool)[rows]] if cells else rows[:0]
    if search.by == "pattern":
        return _matching(experiment, rows, query)
    words = query.replace("，", " ").replace(",", " ").replace("、", " ").split()
    unwanted = [word[1:] for word in words if word[0] == "-" and word[1:]]
    found = _matching(experiment, rows, _any_of([word for word in words if word[0] != "-" or not word[1:]]))
    return np.setdiff1d(found, _matching(experiment, found, _any_of(unwanted))) if unwanted else found


def _any_of(words: list[str]) -> str:
    return "|".join("".join(f"\\x{{{ord(character):x}}}" for character in word) for word in words)


def _matching(experiment: Experiment, rows: Ints, pattern: str) -> Ints:
    """RE2 takes time in proportion to the text, whatever the pattern. A long one is still given up on."""
    import pyarrow.compute

    texts, found, deadline = (
        [experiment.own.texts[row] for row in rows.tolist()],
        [],
        monotonic() + MOST_SECONDS,
    )
    for part in track(chunks(lengths_of(texts), _CHARACTERS_AT_ONCE), Message("Searching")):
        try:
            cells = pyarrow.array(texts[part] or [""])
            matches = pyarrow.compute.match_substring_regex(cells, pattern, ignore_case=True)
        except pyarrow.ArrowInvalid as error:
            reason = str(error).removeprefix("Invalid regular expression: ")
            raise InputError("This pattern cannot be used: {reason}", reason=reason) from None
        found.append(rows[part][matches.to_numpy(zero_copy_only=False)[: len(rows[part])]])
        if monotonic() > deadline:
            raise InputError("This search takes over {most} seconds. Make it simpler.", most=MOST_SECONDS)
    return np.concatenate(found)


def _alike(experiment: Experiment, text: str) -> Ints:
    rows, counted = experiment.rows, experiment.counted
    vectorizer = Vectorizer.learn(experiment.feature_spec, counted, rows)
    matrix, asked = vectorizer.vectors(counted, rows).matrix, vectorizer.transform([text]).matrix
    similar = (matrix @ asked.T).toarray()[:, 0]
    if meanings := experiment.meanings:
        similar += meanings[rows] @ meanings.of_text(text)
    order = np.argsort(-similar, kind="stable")[:MOST_ALIKE]
    return np.asarray(rows[order[similar[order] > 0]])
