"""The linear SVM's weights, for many classes in each pass over the texts.

The objective is that of scikit-learn's `LinearSVC`: half of |w|² + b² + the sum of cost x (shortfall from
the margin)². That library passes over the texts once for each class, holds a lock, and cannot be stopped.

The method is conjugate gradients. The weights are a sum of the texts, so all but one product works on
arrays of (classes, texts), which are far smaller than (classes, terms).
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from textcls.arrays import Floats, Mask
from textcls.progress import pulse

_MOST_STEPS, _MOST_TRIES = 500, 8
_MOST_DRIFT = 0.01  # between the scores that the steps add up to, and those of the weights
_SETTLED = 0.3  # a step's length need not be known better than this


@dataclass(frozen=True, eq=False)
class _Search:
    """Each array has a row for each class that is not yet finished, and a column for each text, or one."""

    sides: Floats  # 1 or -1
    costs: Floats
    shares: Floats  # of each text in the weights
    bias: Floats
    errors: Floats  # the sides, less the scores
    heading: Floats  # the last step's direction, in shares
    effect: Floats  # what it adds to the scores
    slope_effect: Floats  # likewise, for the last gradient
    steepness: Floats  # that gradient's squared length

    def __getitem__(self, classes: Mask) -> "_Search":
        return _Search(*(array[classes] for array in vars(self).values()))


def hyperplanes(
    texts: csr_matrix | csc_matrix, inside: Mask, costs: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    """Weights (terms, classes) and biases. `inside` and `costs` are (classes, texts).

    A class is finished a step after its gradient shows its objective to be within `tolerance` of the least.
    """
    # Thousands of equal texts in several classes need the slower precision.
    for precision in np.float32, np.float64:
        sides = np.where(inside, precision(1), precision(-1))
        with np.errstate(all="ignore"):
            shares, bias, errors = _solved(texts, sides, costs.astype(precision), tolerance)
            weights = texts.T @ shares.T
            if np.abs(sides - errors - bias - (texts @ weights).T).max(initial=0) < _MOST_DRIFT:
                break
    return weights, bias.ravel()


def _solved(texts: csr_matrix | csc_matrix, sides: Floats, costs: Floats, tolerance: float) -> list[Floats]:
    """The shares, the bias and the errors of `_Search`."""
    bias, nothing = _dot(costs, sides) / (_sum(costs) + 1), np.zeros_like(sides)
    search = _Search(sides, costs, nothing, bias, sides - bias, nothing, nothing, nothing, np.ones_like(bias))
    found, classes = [np.zeros_like(part) for part in (sides, bias, sides)], np.arange(len(sides))
    for steps in range(1, _MOST_STEPS + 1):
        pulse()
        search, objective = _step(texts, search)
        goes_on = (np.abs(search.steepness) > tolerance * objective).ravel() & (steps < _MOST_STEPS)
        for whole, part in zip(found, (search.shares, search.bias, search.errors), strict=True):
            whole[classes[~goes_on]] = part[~goes_on]
        if not goes_on.any():
            break
        if not goes_on.all():
            search, classes = search[goes_on], classes[goes_on]
    return found


def _step(texts: csr_matrix | csc_matrix, at: _Search) -> tuple[_Search, Floats]:
    """Also twice the objective, as it was before the step."""
    active = _active(at, at.errors)
    pulls = active * at.errors
    objective = _dot(pulls, at.errors) + _dot(at.shares, at.sides - at.errors - at.bias) + at.bias**2
    slope = pulls - at.shares
    slope_effect = np.ascontiguousarray((texts @ (texts.T @ slope.T)).T)
    steepness = _dot(slope, slope_effect)
    kept = ((steepness - _dot(slope, at.slope_effect)) / at.steepness).clip(min=0)  # Polak and Ribière's
    heading, effect = slope + kept * at.heading, slope_effect + kept * at.effect
    turned = replace(at, heading=heading, effect=effect, slope_effect=slope_effect, steepness=steepness)
    return _moved(turned, active), objective


def _moved(at: _Search, active: Floats) -> _Search:
    """To the lowest point along the heading, by Newton's method on its length and the bias together."""
    squared, along = _dot(at.heading, at.effect), _dot(at.shares, at.effect)
    noise = 1e-6 * _dot(at.heading, at.heading) + 1e-30  # equal texts in two classes can leave no way down
    length, bias, errors = np.zeros_like(at.bias), at.bias, at.errors
    for _ in range(_MOST_TRIES):
        felt, weight = active * at.effect, _sum(active) + 1
        mean, lift = _sum(felt) / weight, _dot(active, errors) - bias
        curvature = (_dot(felt, at.effect) - mean**2 * weight).clip(min=0) + squared.clip(min=0) + noise
        further = (_dot(felt, errors) - along - length * squared - lift * mean) / curvature
        higher = lift / weight - further * mean
        length, bias, errors = length + further, bias + higher, errors - further * at.effect - higher
        if (np.abs(further) <= _SETTLED * np.abs(length)).all():
            break
        active = _active(at, errors)
    return replace(at, shares=at.shares + length * at.heading, bias=bias, errors=errors)


def _active(at: _Search, errors: Floats) -> Floats:
    """The costs of the texts that fall short of their margin."""
    return np.asarray(at.costs * (errors * at.sides > 0))


def _dot(first: Floats, second: Floats) -> Any:
    """BLAS would sum in an order that depends on the cores."""
    return np.einsum("ij,ij->i", first, second)[:, None]


def _sum(values: Floats) -> Any:
    return values.sum(axis=1, keepdims=True)
