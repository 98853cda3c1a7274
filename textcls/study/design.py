"""What a study varies, and how often it repeats each setting."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from numbers import Real
from typing import Any

from textcls.errors import InputError
from textcls.experiment.settings import Settings
from textcls.models.registry import MODELS, PAIR

TRAIN_SIZE = "train_size"  # a share of each fold's training rows, or their number
MOST_SETTINGS, MOST_RUNS, MOST_SEEDS, MOST_FOLDS = 200, 10_000, 100, 20
_FIXED = ("seed", "group", "keep_overlap", "models", "keep_rare_terms", "member_weights")
STUDIES: dict[str, dict[str, tuple[Any, ...]]] = {
    "max_features": {"max_features": (100, 300, 1_000, 3_000, 10_000, None), "select": ("frequency", "chi2")},
    "tf": {"tf": ("sublinear", "raw", "textbook")},
    "mode": {"mode": ("precise", "full", "search")},
    "builtin_stopwords": {"builtin_stopwords": (False, True)},
    "k": {"k": (1, 3, 5, 10, 20, 50)},
    "alpha": {"alpha": (0.001, 0.01, 0.1, 1.0, 10.0)},
    TRAIN_SIZE: {TRAIN_SIZE: (0.1, 0.25, 0.5, 0.75, 1.0)},
}


@dataclass(frozen=True)
class Design:
    vary: tuple[tuple[str, tuple[Any, ...]], ...]
    seeds: int
    folds: int
    models: tuple[str, ...]

    @property
    def settings(self) -> list[dict[str, Any]]:
        """Every combination; the first name changes slowest."""
        return [
            dict(zip(dict(self.vary), values, strict=True)) for values in product(*dict(self.vary).values())
        ]

    @property
    def runs(self) -> int:
        return len(self.settings) * self.seeds * self.folds * len(self.models)


def can_vary() -> list[str]:
    return [*(name for name in Settings().values if name not in _FIXED), TRAIN_SIZE]


def design_of(
    vary: Mapping[str, Iterable[Any]], seeds: int = 3, folds: int = 5, models: Iterable[str] | None = None
) -> Design:
    """Refuses a bad name, value or size before any work."""
    for name, count, least, most in ("seeds", seeds, 1, MOST_SEEDS), ("folds", folds, 2, MOST_FOLDS):
        if not isinstance(count, int) or not least <= count <= most:
            raise InputError(
                "{name} cannot be {value}. It takes: {allowed}.",
                name=name,
                value=repr(count),
                allowed=f"{least} – {most}",
            )
    names = tuple(dict.fromkeys(Settings().changed({"models": models}).models or PAIR))
    listed = {
        name: [values]
        if isinstance(values, str) or not isinstance(values, Iterable)
        else list(islice(values, MOST_SETTINGS + 1))
        for name, values in vary.items()
    }
    size = prod(map(len, listed.values()))
    if not 0 < size <= MOST_SETTINGS or size * seeds * folds * len(names) > MOST_RUNS:
        raise InputError(
            "A study can have 1 to {settings} combinations of settings and {runs:,} runs. Use "
            "fewer values, seeds or models.",
            settings=MOST_SETTINGS,
            runs=MOST_RUNS,
        )
    checked = tuple(
        (name, tuple(dict.fromkeys(_checked(name, value) for value in values)))
        for name, values in listed.items()
    )
    return Design(checked, seeds, folds, names)


def _checked(name: str, value: Any) -> Any:
    if name not in can_vary():
        raise InputError(
            "A study cannot vary “{name}”. It can vary: {names}.", name=name, names=", ".join(can_vary())
        )
    if name != TRAIN_SIZE:
        return Settings().changed({name: value}).values[name]
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < 1e9:
        raise InputError(
            "{name} cannot be {value}. It takes: {allowed}.",
            name=name,
            value=repr(value),
            allowed="0 – 1; 2, 3, …",
        )
    return float(value) if value <= 1 else int(float(value))


def parse_values(written: str) -> list[Any]:
    """`500, 5000, none`, as a command line or a box holds it."""
    values = []
    for part in filter(None, map(str.strip, re.split("[,，]", written))):
        try:
            values.append(
                json.loads(
                    "null"
                    if part.lower() == "none"
                    else part.lower()
                    if part.lower() in ("true", "false")
                    else part
                )
            )
        except ValueError:
            values.append(part)
    return values


def is_parameter(name: str) -> bool:
    return any(name in vars(model) for model in MODELS.values())
