"""Every choice that a user can make about an experiment, as one flat value that turns into JSON."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from os import PathLike
from typing import Annotated, Any, Literal, get_args, get_origin

import numpy as np
from msgspec import Meta, ValidationError, convert

from textcls.encoder.installing import install_encoder
from textcls.errors import InputError
from textcls.features.tfidf import Formula, Weighting
from textcls.features.vectorizer import Features, Selection
from textcls.models.registry import MODELS, PAIR
from textcls.text.cleaning import NO_CLEANING, STEPS, Cleaning
from textcls.text.dictionary import DictionaryEntry
from textcls.text.engines import Engine, Mode
from textcls.text.segmenting import Segmenting


@dataclass(frozen=True)
class Settings:
    """The models' parameters are settings too, under their own names. `None` leaves one to validation."""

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
    ngrams: Annotated[int, Meta(ge=1, le=3)] = 1
    tf: Formula = Weighting.tf
    min_df: Annotated[int, Meta(ge=1, le=1_000_000)] = Weighting.min_df
    max_df: Annotated[float, Meta(ge=0.001, le=1)] = Weighting.max_df

    max_features: Annotated[int, Meta(ge=1, le=10_000_000)] | None = None
    select: Literal["frequency", "chi2"] = "frequency"
    encoder: str | None = None  # one that is on this computer
    models: tuple[str, ...] | None = None  # by default, those that are worth fitting
    params: tuple[tuple[str, Any], ...] = ()  # those that are set, in the order of their names

    seed: Annotated[int, Meta(ge=0, le=2**32 - 1)] = 0
    group: str | None = None
    keep_overlap: bool = False
    keep_rare_terms: bool = False  # in a saved model

    @property
    def cleaning(self) -> Cleaning:
        return Cleaning(**{field.name: getattr(self, field.name) for field in fields(Cleaning)})

    @property
    def weighting(self) -> Weighting:
        return Weighting(self.tf, self.min_df, self.max_df)

    @property
    def selection(self) -> Selection | None:
        return Selection(self.max_features, self.select) if self.max_features else None

    def segmenting(self, dictionary: tuple[DictionaryEntry, ...]) -> Segmenting:
        """`dictionary` is this one's lines as parsed, which takes a corpus."""
        return Segmenting(self.cleaning, self.engine, self.mode, dictionary, self.classic_tokens)

    @property
    def values(self) -> dict[str, Any]:
        """Every setting by its name."""
        return {name: getattr(self, name, None) for name in _kinds()} | dict(self.params)

    def given(self, model: str) -> dict[str, Any]:
        """The parameters of this model that the user has set."""
        params = dict(self.params)
        return {name: params[name] for name in vars(MODELS[model]) if name in params}

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with these values, which may come from JSON, a command line or a stranger's file."""
        values = self.values | {name: _checked(name, value) for name, value in changes.items()}
        params = sorted(item for item in values.items() if item[0] not in vars(self) and item[1] is not None)
        return Settings(**{name: values.get(name, tuple(params)) for name in vars(self)})

    def differences(self, other: "Settings") -> dict[str, Any]:
        theirs = other.values
        return {name: value for name, value in self.values.items() if value != theirs[name]}

    @property
    def preset(self) -> str:
        """The preset that these settings are nearest to."""
        return min(PRESETS, key=lambda name: len(self.differences(preset(name))))

    @property
    def exact_preset(self) -> str | None:
        """None once a setting that it covers has been changed."""
        return self.preset if self.differences(preset(self.preset)).keys() <= USERS_OWN else None


USERS_OWN = {
    "phrases",
    "dictionary",
    "stopwords",
    "seed",
    "group",
    "keep_rare_terms",
    "encoder",
}  # whatever the preset
PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "classic": {
        **{step: getattr(NO_CLEANING, step) for step in STEPS},
        "engine": "jieba",
        "classic_tokens": True,
        "features": "words",
        "max_df": 0.5,
        "alpha": 0.001,
        "kind": "multinomial",
        "priors": "learned",
        "k": 3,
        "votes": "plain",
        "space": "tfidf",
        "models": PAIR,
        "keep_overlap": True,
    },
}


def preset(name: str | None) -> Settings:
    if (name or "default") not in PRESETS:
        raise _refusal("preset", name, ", ".join(PRESETS))
    return Settings().changed(PRESETS[name or "default"])


def _kinds() -> dict[str, Any]:
    own = {field.name: field.type for field in fields(Settings) if field.name != "params"}
    params = (
        item
        for model in MODELS.values()
        for item in type(model).__annotations__.items()
        if item[0] in vars(model)
    )
    names: Any = tuple[Literal[tuple(MODELS)], ...]  # type: ignore[misc]
    return own | {"models": names | None} | {name: kind | None for name, kind in params}


def _checked(name: str, value: Any) -> Any:
    kinds = _kinds()
    if name not in kinds:
        raise InputError(
            "There is no setting “{name}”. There are: {names}.", name=name, names=", ".join(kinds)
        )
    plain = value.item() if isinstance(value, np.generic) else value
    with suppress(ValidationError):
        if name != "models" or plain or plain is None:
            return convert(
                sorted(plain, key=str) if isinstance(plain, set | frozenset) else plain, kinds[name]
            )
    raise _refusal(name, plain, _allowed(kinds[name]))


def _allowed(kind: Any) -> str:
    """As in JSON, which `--set` reads."""
    if get_origin(kind) is Annotated:
        return f"{get_args(kind)[1].ge:g} – {get_args(kind)[1].le:g}"
    options = ", ".join(_allowed(option) for option in get_args(kind) if option not in (..., type(None)))
    names = {bool: "true, false", str: '"…"'}
    return f"[{options}]" if get_origin(kind) is tuple else options or names.get(kind, f'"{kind}"')


def _refusal(name: str, value: object, allowed: str) -> InputError:
    return InputError(
        "{name} cannot be {value}. It takes: {allowed}.", name=name, value=repr(value), allowed=allowed
    )


def with_encoder_installed(changes: Mapping[str, Any]) -> dict[str, Any]:
    """For settings that the user has just typed, which is consent to download the encoder that they name."""
    if not isinstance(source := changes.get("encoder"), str | PathLike):
        return dict(changes)
    Settings().changed({**changes, "encoder": None})  # a bad setting is refused before any download
    return {**changes, "encoder": install_encoder(source)}
