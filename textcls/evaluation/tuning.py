"""Chooses alpha, k and each model's variant on validation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from textcls.corpus.targets import Targets
from textcls.evaluation.validation import Precomputed, answer
from textcls.i18n import Message
from textcls.models.protocol import ModelSpec
from textcls.progress import track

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
    examples: Targets,
    precomputed: Callable[[ModelSpec], Precomputed],
) -> Tuning:
    """Tries the dial's values that suit these examples, with each variant that `fixed` leaves open."""
    along = {
        name: (fixed[name],) if name in fixed else values
        for name, values in default.choices(examples.several).items()
    }
    candidates = dict.fromkeys(
        with_values(default, dict(zip(along, choice, strict=True))).sized(len(examples))
        for choice in product(*along.values())
    )
    shared = {basis: precomputed(basis) for basis in dict.fromkeys(params.basis for params in candidates)}
    scores = {}
    for candidate in track(list(candidates), Message("Tuning")):
        done = shared[candidate.basis]
        params = candidate.learned(done.parts, done.folds.truth)
        scores[params] = answer(done, params).scores.macro_f1
    return Tuning(default, scores)
