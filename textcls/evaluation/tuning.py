"""Chooses alpha, k and each model's variant on validation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from textcls.evaluation.validation import Folds, Precomputed, answer
from textcls.i18n import Message
from textcls.models.protocol import ModelSpec
from textcls.threads import map_threads

FEWEST_TO_TUNE = 50  # scored documents; on fewer, the best value is mostly luck


@dataclass(frozen=True, eq=False)
class Tuning:
    default: ModelSpec
    macro_f1: Mapping[ModelSpec, float]

    @cached_property
    def best(self) -> ModelSpec:
        """Among equal scores, the value nearest the default, and then the first variant."""
        if not self.default.dial:
            return max(self.macro_f1, key=self.macro_f1.__getitem__)
        default = getattr(self.default, self.default.dial)

        def merit(params: ModelSpec) -> tuple[float, float]:
            return self.macro_f1[params], -abs(np.log(getattr(params, params.dial) / default))

        return max(self.macro_f1, key=merit)

    def curve(self, variant: ModelSpec) -> dict[float, float]:
        """Macro-F1 against the dial's value, for the variant of these parameters."""
        along = {value: with_values(variant, {variant.dial: value}) for value in variant.grid}
        return {value: self.macro_f1[params] for value, params in along.items() if params in self.macro_f1}


def with_values(params: ModelSpec, changes: Mapping[str, Any]) -> ModelSpec:
    return type(params)(**{**vars(params), **changes})


def tune(
    default: ModelSpec,
    fixed: Mapping[str, Any],
    folds: Folds,
    precomputed: Callable[[Folds, ModelSpec], Precomputed],
) -> Tuning:
    """Chooses among the variants at a few of the dial's values, and then tries every value for the best."""
    examples = folds.plan.targets[folds.plan.learned]
    along = {
        name: (fixed[name],) if name in fixed else values
        for name, values in default.choices(examples).items()
    }

    def tried(on: Folds, values: Mapping[str, Sequence[Any]]) -> Tuning:
        candidates = dict.fromkeys(
            with_values(default, dict(zip(values, choice, strict=True))).sized(len(examples))
            for choice in product(*values.values())
        )
        shared = {basis: precomputed(on, basis) for basis in dict.fromkeys(one.basis for one in candidates)}

        def judged(candidate: ModelSpec) -> tuple[ModelSpec, float]:
            done = shared[candidate.basis]
            params = candidate.learned(done.parts, on.truth)
            return params, answer(done, params).scores.macro_f1

        return Tuning(default, dict(map_threads(judged, list(candidates), Message("Tuning"))))

    variants = [name for name, values in along.items() if name != default.dial and len(values) > 1]
    # A variant with slow work of its own, such as another search for neighbours, is judged on fewer rows.
    slow = [n for n in variants if len({with_values(default, {n: one}).basis for one in along[n]}) > 1]
    for names, on in (slow, folds.thinned), (variants, folds):
        if any(len(along[name]) > 1 for name in names):
            best = tried(on, along | {default.dial: default.landmarks} if default.dial else along).best
            along |= {name: (getattr(best, name),) for name in names}
    return tried(folds, along)
