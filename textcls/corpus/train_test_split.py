"""Gives every row its side and its fold, in a way that does not depend on the order of the rows."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.sparse import coo_matrix

from textcls.arrays import Codes, Ints, Mask
from textcls.corpus.copies import Copies
from textcls.corpus.corpus import Corpus
from textcls.corpus.targets import Targets
from textcls.errors import ChoiceNeeded
from textcls.i18n import Message

TEST_SHARE = 0.2
FOLDS = 5
Deal: TypeAlias = bytes  # per row of a corpus, 1 if chance has made it a test row and else 0


@dataclass(frozen=True, eq=False)
class Split:
    """Per row."""

    copies: Copies
    holders: Ints  # equal for copies, and for the paragraphs of one document
    groups: Ints  # those, joined by the group column; numbered in a seeded, shuffled order
    held_out: Mask
    folds: Ints
    given: bool  # whether the user, not the seed, chose the test rows
    seed: int


def deal_sides(corpus: Corpus, copies: Copies, seed: int, group_column: str | None) -> Deal:
    """A fifth of each class. Copies count once, so that a much repeated text cannot take up a whole side."""
    groups = group_rows(copies.families, seed, ties_of(corpus, group_column))
    sizes = np.bincount(groups[np.unique(copies.counted_as, return_index=True)[1]])
    return hold_out(Targets.of(corpus.labels).strata(groups), sizes)[groups].tobytes()


def split_corpus(corpus: Corpus, copies: Copies, deal: Deal, seed: int, group_column: str | None) -> Split:
    """The deal holds for the rows whose side the files do not name."""
    holders = group_rows(copies.families, seed, ties_of(corpus, None))
    groups = holders if group_column is None else _joined(holders, ties_of(corpus, group_column))
    held_out = np.frombuffer(deal.ljust(len(corpus), b"\0"), bool)
    given = "test" in (corpus.sides or ())
    if given:
        sides = np.array(corpus.sides, object)
        held_out = (sides == "test") | (held_out & (sides != "train"))
    # Dealing the groups out like cards, class by class, gives every fold its share of each class.
    strata = Targets.of(corpus.labels).strata(groups)
    folds = np.argsort(np.lexsort((strata, np.bincount(groups, held_out) > 0))) % FOLDS
    return Split(copies, holders, groups, held_out, folds[groups], given, seed)


def deal_folds(targets: Targets, groups: Ints, rows: Ints, count: int, seed: int) -> Ints:
    """Other folds for the groups of these rows, each with its share of every class."""
    used, places = np.unique(groups[rows], return_inverse=True)
    lots, folds = np.random.default_rng(seed).random(len(used)), np.zeros(groups.max() + 1, int)
    folds[used] = np.argsort(np.lexsort((lots, targets[rows].strata(places)))) % count
    return folds[groups]


def ties_of(corpus: Corpus, group_column: str | None) -> list[Sequence[Hashable]]:
    """Values per row that keep rows together, where they are equal and not None."""
    ties: list[Sequence[Hashable]] = [corpus.parents] if corpus.parents else []
    if group_column is not None:
        if group_column not in corpus.columns:
            message = Message("There is no column “{name}” to group by.", name=group_column)
            raise ChoiceNeeded(message, "group", tuple(corpus.columns))
        ties.append(
            [str(cell).strip() or None if cell is not None else None for cell in corpus.columns[group_column]]
        )
    return ties


def group_rows(keys: Codes, seed: int, ties: list[Sequence[Hashable]]) -> Ints:
    """Numbers the groups in an order that depends on nothing but their keys and the seed."""
    salt, factor = np.random.SeedSequence(seed).generate_state(2, np.uint64)
    return _joined(np.unique((keys ^ salt) * (factor | np.uint64(1)), return_inverse=True)[1], ties)


def hold_out(strata: Ints, sizes: Ints) -> Mask:
    """In each stratum, the groups whose middle lies within its first fifth."""
    order = np.argsort(strata, kind="stable")
    totals = np.bincount(strata, sizes)
    middles = np.cumsum(sizes[order]) - sizes[order] / 2 - (np.cumsum(totals) - totals)[strata[order]]
    held_out = np.empty(len(strata), bool)
    held_out[order] = middles < TEST_SHARE * totals[strata[order]]
    return held_out


def _joined(groups: Ints, ties: list[Sequence[Hashable]]) -> Ints:
    """Joins the groups whose rows share a value in any of `ties`."""
    if not ties:
        return groups
    from scipy.sparse.csgraph import connected_components

    partners = []
    for values in ties:
        first: dict[Hashable, int] = {}
        pairs = zip(groups.tolist(), values, strict=True)
        partners += [group if value is None else first.setdefault(value, group) for group, value in pairs]
    size = groups.max() + 1
    links = coo_matrix((np.ones(len(partners)), (np.tile(groups, len(ties)), partners)), (size, size))
    components: Ints = connected_components(links, directed=False)[1]
    return components[groups]
