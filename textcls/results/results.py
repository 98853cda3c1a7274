"""The answer: each class's share with its interval, and its breakdown by a column."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np

from textcls.arrays import Floats
from textcls.corpus.added_columns import spellings
from textcls.corpus.corpus import Corpus
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.experiment.results import experiment_on
from textcls.i18n import Message
from textcls.reading.detect.columns import profile, spread
from textcls.reading.detect.conventions import is_own_output
from textcls.reading.refusals import no_such_column
from textcls.results.census import Census, census_of
from textcls.results.dates import Period, day_part, read_dates
from textcls.results.estimating import Estimate, estimate, labels_to_halve, means_by_class
from textcls.results.grouping import Grouping, grouping_of
from textcls.results.standing_out import Highlight, highlights

SMALL_GROUP = 30  # rows


@dataclass(frozen=True, eq=False)
class Breakdown:
    grouping: Grouping
    found: Estimate
    highlights: tuple[Highlight, ...]
    means: Floats | None  # (mean, low and high, classes) of a numeric column

    def is_small(self, group: int) -> bool:
        return bool(self.found.rows[group] < SMALL_GROUP)


@dataclass(frozen=True, eq=False)
class Results:
    census: Census
    whole: Estimate  # of one group
    breakdown: Breakdown | None = None

    @property
    def labelled(self) -> int:
        return int(self.census.given.labelled.sum())

    @property
    def method(self) -> Literal["counted", "sample", "corrected"]:
        return (
            "counted"
            if self.census.given.labelled.all()
            else "sample"
            if self.census.sample.any()
            else "corrected"
        )

    @cached_property
    def more_labels(self) -> int:
        return labels_to_halve(self.census, self.whole)

    @property
    def ranking(self) -> list[int]:
        return [int(number) for number in np.argsort(-self.whole.share[0], kind="stable")]

    @property
    def headline(self) -> Message:
        first = self.ranking[0]
        share, low, high = (
            float(part[0, first]) for part in (self.whole.share, self.whole.low, self.whole.high)
        )
        facts = {"rows": len(self.census.rows), "label": self.census.classes[first], "share": share}
        if self.method == "counted":
            return Message("Of {rows:,} texts, “{label}” is the commonest, with {share:.1%}.", **facts)
        return Message(
            "Of {rows:,} texts, “{label}” is the commonest, with about {share:.1%} (95% interval "
            "{low:.1%} to {high:.1%}).",
            **facts,
            low=low,
            high=high,
        )

    @property
    def explanation(self) -> Message:
        if self.method == "counted":
            return Message("Every row has a label, so these shares are counted, and need no interval.")
        if self.method == "sample":
            return Message(
                "{labelled:,} rows have a label, and a model estimates the rest. The {drawn:,} "
                "that count as a random sample correct its bias, so the intervals hold however "
                "good the model is.",
                labelled=self.labelled,
                drawn=int(self.census.sample.sum()),
            )
        return Message(
            "{labelled:,} rows have a label, and a model estimates the rest. Without a random "
            "sample of labels, its mistakes are corrected from validation, which holds if the "
            "rest are texts of the same kind.",
            labelled=self.labelled,
        )

    @property
    def warnings(self) -> list[Message]:
        biased = Message(
            "The file's labelled rows differ from the others, so they do not count as a random sample."
        )
        found, unasked = [biased] * self.census.biased_file, self.census.unasked
        if unasked == self.census.classes:
            found.append(
                Message(
                    "No labels are random yet, so these shares are only a guess. Label about 50 random texts."
                )
            )
        elif unasked and self.census.fresh is None:
            found.append(
                Message(
                    "These classes came after the random labels, so their shares are only a guess: {names}. "
                    "Label or confirm about 50 random texts.",
                    names=", ".join(unasked),
                )
            )
        return found

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {
            "rows": len(self.census.rows),
            "labelled": self.labelled,
            "method": self.method,
            "warnings": list(map(str, self.warnings)),
            "shares": self._shares(self.whole, 0),
            "labels_to_halve": self.more_labels,
            "by": None,
        }
        if part := self.breakdown:
            found["by"] = {
                name: {
                    "rows": int(part.found.rows[at]),
                    "small": part.is_small(at),
                    "shares": self._shares(part.found, at),
                }
                for at, name in enumerate(part.grouping.names)
            }
            found["highlights"] = [
                {
                    "label": one.label,
                    "value": None if one.group is None else part.grouping.names[one.group],
                    "message": str(one.message),
                }
                for one in part.highlights
            ]
            if part.means is not None:
                means = zip(self.census.classes, part.means.T.tolist(), strict=True)
                found["means"] = {
                    name: None
                    if np.isnan(three[0])
                    else dict(zip(("mean", "low", "high"), three, strict=True))
                    for name, three in means
                }
        return found

    def _shares(self, found: Estimate, group: int) -> dict[str, dict[str, float]]:
        return {
            name: {key: float(getattr(found, key)[group, number]) for key in ("share", "low", "high")}
            for number, name in enumerate(self.census.classes)
        }


def estimate_shares(
    corpus: Corpus, by: str | None = None, period: Period | None = None, **settings: Any
) -> Results:
    """How common each class is among all rows, labelled or not. `by` names a column to break that down by."""
    return results_for(experiment_on(corpus, None, settings.pop("preset", None), settings), by, period)


def results_for(experiment: Experiment, by: str | None, period: Period | None) -> Results:
    if by is not None and by not in experiment.own.columns:
        raise no_such_column(experiment.own.name, by, "by", experiment.own.columns)
    if period not in (None, *get_args(Period)):
        raise InputError("The period must be one of: {names}.", names=", ".join(get_args(Period)))
    return results_of(census_of(experiment), by, period)


def results_of(census: Census, by: str | None = None, period: Period | None = None) -> Results:
    whole = estimate(census, np.zeros(len(census.rows), int), 1)
    if by is None:
        return Results(census, whole)
    grouping = grouping_of(by, census.column(by), period)
    found = estimate(census, grouping.groups, len(grouping.names))
    means = None if grouping.numbers is None else means_by_class(census, grouping.numbers)
    return Results(census, whole, Breakdown(grouping, found, highlights(census, grouping, found), means))


def columns_to_count_by(corpus: Corpus) -> dict[str, bool]:
    """Each with whether it is likely: dates first, and then those whose values repeat."""
    receipt = corpus.receipt
    names = [
        n
        for n in corpus.columns
        if n not in (*receipt.text, receipt.label, *receipt.ticks, *spellings("split"))
        and corpus.columns[n][:1] != corpus.sources[:1]
        and not is_own_output(n)
    ]

    def rank(name: str) -> int:
        with suppress(InputError):
            if read_dates(name, set(map(day_part, spread(corpus.columns[name], 100)))):
                return 0
        return 1 if profile(corpus.columns[name]).repeats else 2

    return {
        name: place < 2
        for place, name in sorted(((rank(name), name) for name in names), key=lambda pair: pair[0])
    }
