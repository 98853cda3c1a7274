"""Every choice that a user can make about an experiment, as one flat value that turns into JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args, get_origin

import numpy as np

from textcls.errors import InputError
from textcls.i18n import Message
from textcls.models.bayes import Kind, Priors
from textcls.models.family import FAMILIES, Name
from textcls.models.knn import Space, Votes
from textcls.text.cleaning import NO_CLEANING, STEPS, Cleaning
from textcls.text.dictionary import Entry
from textcls.text.engines import Engine, Mode
from textcls.text.features import Features
from textcls.text.segmenting import Segmenting
from textcls.text.weighting import Formula, Weighting

_RANGES = {
    "ngrams": (1, 3),
    "min_df": (1, 1_000_000),
    "max_df": (0.001, 1),
    "alpha": (1e-10, 1_000_000),
    "k": (1, 1_000),
    "c": (0.001, 1_000),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Settings:
    """`None` leaves a model's parameter to validation."""

    html: bool = Cleaning.html
    unwrap: bool = Cleaning.unwrap
    fold: bool = Cleaning.fold
    simplify: bool = Cleaning.simplify
    links: bool = Cleaning.links
    mentions: bool = Cleaning.mentions
    numbers: bool = Cleaning.numbers
    phrases: tuple[str, ...] = ()

    engine: Engine = "rjieba"
    mode: Mode = "precise"
    classic_tokens: bool = False
    dictionary: tuple[str, ...] = ()
    stopwords: tuple[str, ...] = ()
    builtin_stopwords: bool = False

    features: Literal["auto", Features] = "auto"
    ngrams: int = 1
    tf: Formula = Weighting.tf
    min_df: int = Weighting.min_df
    max_df: float = Weighting.max_df

    models: tuple[Name, ...] = ("nb", "knn", "svm")
    alpha: float | None = None
    kind: Kind | None = None
    priors: Priors | None = None
    k: int | None = None
    votes: Votes | None = None
    space: Space | None = None
    c: float | None = None

    seed: int = 0
    group: str | None = None
    keep_overlap: bool = False
    keep_rare_terms: bool = False  # in a saved model

    @property
    def cleaning(self) -> Cleaning:
        return Cleaning(**{field.name: getattr(self, field.name) for field in fields(Cleaning)})

    @property
    def weighting(self) -> Weighting:
        return Weighting(self.tf, self.min_df, self.max_df)

    def segmenting(self, dictionary: tuple[Entry, ...]) -> Segmenting:
        """`dictionary` is this one's lines as parsed, which takes a corpus."""
        return Segmenting(self.cleaning, self.engine, self.mode, dictionary, self.classic_tokens)

    def given(self, name: Name) -> dict[str, Any]:
        """The parameters of this model that the user has set."""
        values = {field.name: getattr(self, field.name) for field in fields(FAMILIES[name].default)}
        return {key: value for key, value in values.items() if value is not None}

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with these values, which may come from JSON, a command line or a stranger's file."""
        return replace(self, **{name: _checked(name, value) for name, value in changes.items()})

    def differences(self, other: "Settings") -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != getattr(other, name)}

    @property
    def preset(self) -> str:
        """The preset that these settings are nearest to."""
        return min(PRESETS, key=lambda name: len(self.differences(PRESETS[name])))


def preset(name: str | None) -> Settings:
    if (name or "default") not in PRESETS:
        raise _refusal("preset", name, ", ".join(PRESETS))
    return PRESETS[name or "default"]


def _checked(name: str, value: Any) -> Any:
    kinds = {field.name: field.type for field in fields(Settings)}
    if name not in kinds:
        raise InputError(
            Message("There is no setting “{name}”. There are: {names}.", name=name, names=", ".join(kinds))
        )
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, list | set | frozenset):
        value = tuple(value if isinstance(value, list) else sorted(value, key=str))
    if not _fits(value, kinds[name]) or (name == "models" and not value):
        raise _refusal(name, value, _allowed(kinds[name]))
    if value is not None and name in _RANGES and not _RANGES[name][0] <= value <= _RANGES[name][1]:
        raise _refusal(name, value, "{:g} – {:g}".format(*_RANGES[name]))
    return value


def _fits(value: Any, kind: Any) -> bool:
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if get_origin(kind) is tuple:
        return isinstance(value, tuple) and all(_fits(item, get_args(kind)[0]) for item in value)
    if get_args(kind):
        return any(_fits(value, option) for option in get_args(kind))
    return type(value) is kind or (kind is float and type(value) is int)


def _allowed(kind: Any) -> str:
    """As in JSON, which `--set` reads."""
    options = ", ".join(_allowed(option) for option in get_args(kind) if option not in (..., type(None)))
    names = {bool: "true, false", int: "1, 2, …", float: "0.1, 2, …", str: '"…"'}
    return f"[{options}]" if get_origin(kind) is tuple else options or names.get(kind, f'"{kind}"')


def _refusal(name: str, value: object, allowed: str) -> InputError:
    return InputError(
        Message(
            "{name} cannot be {value}. It takes: {allowed}.", name=name, value=repr(value), allowed=allowed
        )
    )


PRESETS = {
    "default": Settings(),
    "classic": Settings(
        **{step: getattr(NO_CLEANING, step) for step in STEPS},
        engine="jieba",
        classic_tokens=True,
        features="words",
        max_df=0.5,
        models=("nb", "knn"),
        alpha=0.001,
        kind="multinomial",
        priors="learned",
        k=3,
        votes="plain",
        space="tfidf",
        keep_overlap=True,
    ),
}
