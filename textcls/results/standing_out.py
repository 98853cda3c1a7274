"""The classes that rose or fell, and the groups that differ. All tests together err in one run of twenty."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, ndtr

from textcls.arrays import Floats, Ints
from textcls.corpus.targets import Targets
from textcls.i18n import Message
from textcls.results.census import Census
from textcls.results.estimating import Estimate
from textcls.results.grouping import Grouping

_LEVEL, _MOST_NAMED = 0.05, 6
_SMALLEST = 0.02  # of a share; a million rows would make any difference stand out


@dataclass(frozen=True)
class Highlight:
    label: str
    group: int | None  # None for a trend
    p_value: float  # allowing for all comparisons
    message: Message


def highlights(census: Census, grouping: Grouping, found: Estimate) -> tuple[Highlight, ...]:
    """By the rows' labels and probabilities, whose sums a shuffled column would spread like a binomial's."""
    size, count, rows = len(grouping.groups), grouping.regular, found.rows[: grouping.regular]
    if count < 2:
        return ()
    sums = (Targets(grouping.names, grouping.groups).members.T @ census.values)[:count]
    mean, variance = (
        census.values.mean(axis=0, dtype=float).clip(1e-9, 1 - 1e-9),
        census.values.var(axis=0, dtype=float),
    )
    scale = (variance / (mean * (1 - mean))).clip(0.5, 1) * (1 - rows / size).clip(min=1e-3)[:, None]
    hits, misses = sums / scale, (rows[:, None] - sums).clip(min=0) / scale
    tails = np.minimum(betainc(hits + 1e-9, misses + 1, mean), betainc(misses + 1e-9, hits + 1, 1 - mean))
    is_ordered = grouping.kind != "categories" and count > 2
    budget, shares, listed = _LEVEL / (1 + is_ordered), found.share[:count], []
    totals = found.rows @ found.share
    for number, name in enumerate(census.classes):
        trend = _trend(sums[:, number], rows, variance[number]) * len(mean) if is_ordered else 1
        early, late = (
            np.average(shares[part, number], weights=rows[part])
            for part in (slice(-(-count // 3)), slice(-count // 3, None))
        )
        if trend < budget and abs(late - early) >= _SMALLEST * min(1, 10 * mean[number]):
            listed.append(
                Highlight(name, None, float(trend), _trend_message(grouping, name, float(early), float(late)))
            )
            continue
        for group in np.flatnonzero(2 * tails[:, number] * tails.size < budget).tolist():
            here = float(shares[group, number])
            elsewhere = float((totals[number] - here * rows[group]) / max(size - rows[group], 1))
            is_higher = sums[group, number] / rows[group] > mean[number]
            if (here - elsewhere) * (1 if is_higher else -1) >= _SMALLEST * min(1, 10 * mean[number]):
                message = Message(
                    "{column} {group}: “{label}” is {here:.1%}, against {elsewhere:.1%} elsewhere.",
                    column=grouping.column,
                    group=grouping.names[group],
                    label=name,
                    here=here,
                    elsewhere=elsewhere,
                )
                listed.append(Highlight(name, group, float(2 * tails[group, number] * tails.size), message))
    return tuple(sorted(listed, key=lambda one: one.p_value)[:_MOST_NAMED])


def _trend(sums: Floats, rows: Ints, variance: float) -> float:
    """The p-value of Cochran and Armitage's test."""
    steps = np.arange(len(rows)) - np.average(np.arange(len(rows)), weights=rows)
    return float(2 * ndtr(-abs(steps @ sums) / np.sqrt(variance * rows @ steps**2 + 1e-12)))


def _trend_message(grouping: Grouping, label: str, early: float, late: float) -> Message:
    third = -(-grouping.regular // 3)
    ends = grouping.names[:third], grouping.names[grouping.regular - third : grouping.regular]
    first, last = (" – ".join(dict.fromkeys([names[0], names[-1]])) for names in ends)
    facts = {
        "label": label,
        "early": early,
        "late": late,
        "first": first,
        "last": last,
        "column": grouping.column,
    }
    if late > early:
        return Message(
            "“{label}” rises with {column}: from {early:.1%} ({first}) to {late:.1%} ({last}).", **facts
        )
    return Message(
        "“{label}” falls with {column}: from {early:.1%} ({first}) to {late:.1%} ({last}).", **facts
    )
