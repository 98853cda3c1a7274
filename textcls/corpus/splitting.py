"""Gives every row its side and its fold, once, in a way that does not depend on the order of the rows."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_matrix

from textcls.arrays import Codes, Ints, Mask
from textcls.corpus.corpus import Corpus
from textcls.errors import ChoiceNeeded
from textcls.i18n import Message

TEST_SHARE = 0.2
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Split:
    """Per row. A group is duplicates, paragraphs of one document and rows of one source, taken together."""

    groups: Ints  # numbered in a seeded, shuffled order
    held_out: Mask
    folds: Ints
    given: bool  # whether the user, not the seed, chose the test rows
    seed: int


def split_corpus(corpus: Corpus, prints: Codes, seed: int, group_column: str | None) -> Split:
    ties: list[Sequence[Hashable]] = [corpus.parents] if corpus.parents else []
    if group_column is not None:
        if group_column not in corpus.columns:
            message = Message("There is no column “{name}” to group by.", name=group_column)
            raise ChoiceNeeded(message, "group", tuple(corpus.columns))
        ties.append(
            [str(cell).strip() or None if cell is not None else None for cell in corpus.columns[group_column]]
        )
    groups = _groups(_shuffled(prints, seed), ties)
    strata = _strata(groups, class_numbers(corpus.labels)[1] + 1)
    held_out = _hold_out(strata, np.bincount(groups))[groups]
    given = "test" in (corpus.sides or ())
    if given:
        sides = np.array(corpus.sides, object)
        held_out = (sides == "test") | (held_out & (sides != "train"))
    # Dealing the groups out like cards, class by class, gives every fold its share of each class.
    folds = np.argsort(np.lexsort((strata, np.bincount(groups, held_out) > 0))) % FOLDS
    return Split(groups, held_out, folds[groups], given, seed)


def class_numbers(labels: Sequence[str | None]) -> tuple[tuple[str, ...], Ints]:
    """The classes in order, and each row's number among them, or -1 where it has no label."""
    classes = sorted_classes(label for label in set(labels) if label is not None)
    number = {name: position for position, name in enumerate((None, *classes), -1)}
    return classes, np.fromiter(map(number.__getitem__, labels), np.int32, len(labels))


def sorted_classes(names: Iterable[str]) -> tuple[str, ...]:
    """Numbers by their value, so that 2 stands before 10, then the other names."""
    return tuple(sorted(names, key=lambda name: (len(name) if name.isdecimal() else np.inf, name)))


def _shuffled(prints: Codes, seed: int) -> Ints:
    """Numbers the distinct texts in an order that depends on nothing but them and the seed."""
    salt, factor = np.random.SeedSequence(seed).generate_state(2, np.uint64)
    return np.unique((prints ^ salt) * (factor | np.uint64(1)), return_inverse=True)[1]


def _groups(texts: Ints, ties: list[Sequence[Hashable]]) -> Ints:
    """Joins distinct texts whose rows share a value in any of `ties`."""
    if not ties:
        return texts
    from scipy.sparse.csgraph import connected_components

    partners = []
    for values in ties:
        first: dict[Hashable, int] = {}
        pairs = zip(texts.tolist(), values, strict=True)
        partners += [text if value is None else first.setdefault(value, text) for text, value in pairs]
    size = texts.max() + 1
    links = coo_matrix((np.ones(len(partners)), (np.tile(texts, len(ties)), partners)), (size, size))
    components: Ints = connected_components(links, directed=False)[1]
    return components[texts]


def _strata(groups: Ints, classes: Ints) -> Ints:
    """Per group, its class. Groups of several classes, which may be few and large, form one stratum."""
    strata = np.zeros(groups.max() + 1, int)
    strata[groups] = classes
    strata[groups[strata[groups] != classes]] = classes.max() + 1
    return strata


def _hold_out(strata: Ints, sizes: Ints) -> Mask:
    """In each stratum, the groups whose middle lies within its first fifth of rows."""
    order = np.argsort(strata, kind="stable")
    totals = np.bincount(strata, sizes)
    middles = np.cumsum(sizes[order]) - sizes[order] / 2 - (np.cumsum(totals) - totals)[strata[order]]
    held_out = np.empty(len(strata), bool)
    held_out[order] = middles < TEST_SHARE * totals[strata[order]]
    return held_out
