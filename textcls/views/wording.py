"""Values in the user's words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any

from textcls.corpus.corpus import Cell, Label
from textcls.corpus.labels import names_in
from textcls.evaluation.metrics import Scores
from textcls.i18n import _, language
from textcls.models.protocol import ModelSpec
from textcls.models.reasons import ABSENT


def shown(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.1%}"
    return _("undefined") if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)


def share(value: float) -> str:
    return shown(None if isnan(value) else float(value))


def option_name(value: Any) -> str:
    """A setting's value in the user's words."""
    names = {
        None: _("automatic"),
        "default": _("Recommended recipe"),
        "classic": _("Classic recipe"),
        "auto": _("automatic"),
        "multinomial": _("multinomial"),
        "complement": _("complement"),
        "learned": _("learned priors"),
        "equal": _("equal priors"),
        "plain": _("plain votes"),
        "weighted": _("votes by similarity"),
        "steep": _("votes by similarity cubed"),
        "tfidf": _("plain TF-IDF"),
        "focused": _("focus on telling terms"),
        "frequency": _("by frequency"),
        "chi2": _("by chi-square"),
        "meaning": _("by meaning"),
        "words": _("words"),
        "chars": _("characters"),
        "both": _("words and characters"),
        "sublinear": _("sublinear"),
        "raw": _("raw count"),
        "textbook": _("textbook"),
        "precise": _("Precise"),
        "full": _("Full"),
        "search": _("Search engine"),
    }
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return names.get(value) or (f"{value:g}" if isinstance(value, float) else str(value))


def describe_params(params: ModelSpec) -> str:
    return " · ".join(
        option_name(v)
        if isinstance(v, str)
        else _("a weighted sum of models")
        if isinstance(v, tuple)
        else f"{k} = {v:g}"
        for k, v in vars(params).items()
    )


def describe_variant(params: ModelSpec) -> str:
    return " · ".join(option_name(value) for value in vars(params).values() if isinstance(value, str))


def separator_name(separator: str) -> str:
    return {"\t": _("tab"), " ": _("space"), ",": _("comma"), ";": _("semicolon"), "": _("none")}.get(
        separator, separator
    )


def layout_name(layout: str) -> str:
    return {"table": _("a table"), "folders": _("a folder per class"), "lines": _("a document per line")}[
        layout
    ]


def excerpt(text: str, length: int = 60) -> str:
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[:length] + "…"


def with_interval(value: float, interval: tuple[float, float]) -> str:
    return f"{value:.1%} ({100 * interval[0]:.1f}–{100 * interval[1]:.1f})"


def kappa(scores: Scores) -> str:
    return _("undefined") if isnan(scores.kappa) else f"{scores.kappa:.3f}"


def scored_on_title(on: str) -> str:
    return _("Scores on the test set") if on == "test" else _("Scores on validation")


def setting_name(name: str) -> str:
    return {
        "html": _("HTML to text"),
        "unwrap": _("Join wrapped lines"),
        "fold": _("Fold width and case"),
        "simplify": _("Traditional to simplified"),
        "links": _("Links as URL"),
        "mentions": _("Mentions as MENTION"),
        "numbers": _("Numbers as NUMBER"),
        "phrases": _("Phrases to cut out"),
        "engine": _("Engine"),
        "mode": _("Segmentation mode"),
        "classic_tokens": _("Drop one-character words"),
        "dictionary": _("Dictionary"),
        "stopwords": _("Stop words"),
        "builtin_stopwords": _("Built-in stop list"),
        "features": _("Features"),
        "ngrams": _("Longest word n-gram"),
        "tf": _("Term frequency"),
        "max_features": _("Number of features"),
        "select": _("Term selection"),
        "train_size": _("Training size"),
        "encoder": _("Encoder"),
        "member_weights": _("Weights in the blend"),
        "models": _("Models"),
        "kind": _("Kind of naive Bayes"),
        "priors": _("Priors"),
        "votes": _("Votes"),
        "space": _("Similarity"),
        "seed": _("Seed"),
        "group": _("Split by column"),
        "keep_overlap": _("Count every copy, as textbooks do"),
        "keep_rare_terms": _("Keep rare terms in the model file"),
        "preset": _("Recipe"),
        "labels": _("Label edits"),
    }.get(name, name)


def span(low: float, high: float) -> str:
    return f"{100 * low:.1f}–{high:.1%}"


def labels_per_text(several: bool) -> str:
    return _("several labels") if several else _("one label")


def label_name(label: Label) -> str:
    """Empty for a row that has no label yet."""
    return " + ".join(names_in(label)) or (_("none of these") if label == () else "")


def side_name(classes: Sequence[str], winner: int, number: int) -> str:
    """A class in a model's reasons. With several labels, a label's rival is its absence."""
    return _("not {name}", name=classes[winner]) if number == ABSENT else classes[number]


def accuracy_name(several: bool) -> str:
    return _("Exact match") if several else _("Accuracy")


def outcome_names() -> tuple[str, ...]:
    return _("Hits"), _("Misses"), _("False alarms")


def origin_name(origin: str) -> str:
    names = {
        "file": _("from the file"),
        "label": _("labelled in the app"),
        "draw": _("drawn at random"),
        "earlier": _("labelled before a class was added"),
        "pick": _("chosen by the model"),
        "review": _("reviewed"),
        "search": _("found by a search"),
        "rule": _("found by a rule"),
        "topic": _("typical of a topic"),
        "model": _("predicted by the model"),
    }
    return names[origin]


def describe_origins(origins: Iterable[str], labelled: int) -> str:
    counts = Counter(origins)
    counts["file"] = labelled - counts.total()
    return " · ".join(
        _("{origin}: {count:,}", origin=origin_name(origin), count=count)
        for origin, count in (+counts).most_common()
    )


def joined(*sentences: object) -> str:
    return ("" if language.get() == "zh" else " ").join(str(sentence) for sentence in sentences if sentence)
