"""Chooses alpha, k and each model's variant on validation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from textcls.evaluation.validation import Prepared, answer
from textcls.i18n import Message
from textcls.models.family import Family, Params, basis
from textcls.progress import track

FEWEST_TO_TUNE = 50  # scored documents; on fewer, the best value is mostly luck


@dataclass(frozen=True, eq=False)
class Tuning:
    family: Family
    macro_f1: Mapping[Params, float]

    @cached_property
    def best(self) -> Params:
        """Among equal scores, the value nearest the default, and then the first variant."""
        default = getattr(self.family.default, self.family.dial)

        def merit(params: Params) -> tuple[float, float]:
            return self.macro_f1[params], -abs(np.log(getattr(params, self.family.dial) / default))

        return max(self.macro_f1, key=merit)

    def curve(self, variant: Params) -> dict[float, float]:
        """Macro-F1 against the dial's value, for the variant of these parameters."""
        along = {value: with_values(variant, {self.family.dial: value}) for value in self.family.values}
        return {value: self.macro_f1[params] for value, params in along.items() if params in self.macro_f1}


def with_values(params: Params, changes: Mapping[str, Any]) -> Params:
    return replace(params, **changes)


def tune(
    family: Family, fixed: Mapping[str, Any], most: int, prepared: Callable[[Params], Prepared]
) -> Tuning:
    """Tries every value of the dial up to `most` with every variant that `fixed` leaves open."""
    options = {name: (fixed[name],) if name in fixed else values for name, values in family.variants.items()}
    values = [value for value in family.values if family.dial != "k" or value <= most]
    candidates = [
        with_values(family.default, dict(zip([*options, family.dial], choice, strict=True)))
        for choice in product(*options.values(), values)
    ]
    groundwork = {shared: prepared(shared) for shared in dict.fromkeys(map(basis, candidates))}
    tried = track(candidates, Message("Tuning"))
    return Tuning(
        family, {params: answer(groundwork[basis(params)], params).scores.macro_f1 for params in tried}
    )
