"""All that Compare's panels can show, as plain values. The browser picks a stop and draws it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from textcls.analysis.comparison import ModelPanel
from textcls.analysis.scored_reasons import Followed
from textcls.analysis.sweep import Sweep
from textcls.arrays import Floats
from textcls.evaluation.metrics import Scores
from textcls.evaluation.significance import compare
from textcls.experiment.results import Result
from textcls.i18n import _
from textcls.models.reasons import ABSENT, Neighbour, Reasons
from textcls.models.registry import MODELS, PAIR
from textcls.views import wording
from textcls.views.charts.style import class_colour

_WORDS, _VOTED = 11, 4


def words(several: bool) -> dict[str, Any]:
    one = [
        (_("Accuracy"), _("The share of texts that get the right class.")),
        (_("Kappa"), _("Agreement beyond chance: 0 is guessing, and 1 is perfect.")),
    ]
    sets = [
        (_("Exact match"), _("The share of texts whose labels are all right.")),
        (_("Micro-F1"), _("F1 over all labels at once, so that a common label counts for more.")),
    ]
    return {
        "figures": [
            (
                _("Macro-F1"),
                _("The mean F1 of the classes, so that a small class counts as much as a large one."),
            ),
            (_("Precision"), _("How often an answer is right, as the mean of the classes.")),
            (_("Recall"), _("How much of a class is found, as the mean of the classes.")),
            *(sets if several else one),
        ],
        "perClass": [_("Precision"), _("Recall"), "F1"],
        "axes": _("Label") if several else _("True class ↓, predicted →"),
        "matrix": _("Confusion matrix"),
        "curve": _("Macro-F1 on validation"),
        "unpin": _("Unpin"),
    }


def grid(
    names: Sequence[str], several: bool, cell_id: Callable[[str | None, str | None], str]
) -> dict[str, Any]:
    """The headings of a matrix, and per cell its id, its title and whether more is better."""
    if several:
        columns = list(wording.outcome_names())
        cells = [[(one, one), (one, None), (None, one)] for one in names]
    else:
        numbered = len(names) > 12 or any(len(name) > 2 for name in names)
        columns = [str(place) for place in range(1, len(names) + 1)] if numbered else list(names)
        cells = [[(one, other) for other in names] for one in names]
    is_numbered = not several and columns != list(names)
    return {
        "rows": [f"{place} {name}" if is_numbered else name for place, name in enumerate(names, 1)],
        "columns": list(zip(columns, columns if several else names, strict=True)),
        "width": "labels" if several else "wide" if is_numbered else "",
        "cells": [[(cell_id(*cell), cell_title(*cell), cell[0] == cell[1]) for cell in row] for row in cells],
    }


def cell_title(true: str | None, given: str | None) -> str:
    if true and given:
        return f"{true} → {given}"
    return _("{name}: missed", name=true) if true else _("{name}: a false alarm", name=given)


def verdicts(first: Sweep, second: Sweep, on: str) -> list[list[tuple[str, str]]]:
    """The headline and its method, for each pair of stops."""
    found = (
        (compare(dict(zip(PAIR, (one, other), strict=True))) for other in second.standings)
        for one in first.standings
    )
    return [[(str(verdict.headline(on)), str(verdict.method)) for verdict in row] for row in found]


def frames(sweep: Sweep, drawn: Sequence[int], as_shares: bool) -> list[dict[str, Any]]:
    return [
        {"figures": _figures(result), "rows": _rows(result.scores, list(drawn), as_shares)}
        for result in sweep.results
    ]


def panel(name: str, own: ModelPanel, values: Sequence[float]) -> dict[str, Any]:
    """`values` are the stops of its slider."""
    model = MODELS[name]
    label, hint = {
        "alpha": (
            _("Smoothing, alpha"),
            _("Added to every count, so that a word which a class never saw does not rule it out."),
        ),
        "k": (_("Neighbours, k"), _("How many of the most similar training texts vote.")),
    }[model.dial]
    ends = (max(own.curve.values()), min(own.curve.values())) if own.curve else ()
    return {
        "name": name,
        "title": str(model.title),
        "colour": model.colour,
        "variant": wording.describe_variant(own.outcome.params),
        "dial": {"name": model.dial, "label": label, "hint": hint},
        "values": list(values),
        "value": own.value,
        "best": own.best,
        "reset": _("Back to the best: {value:g}", value=own.best) if own.curve else _("Back to the default"),
        "curve": [own.curve.get(value) for value in values],
        "axis": [(end, wording.share(end)) for end in ends],
    }


def _figures(result: Result) -> list[tuple[str, str]]:
    def span(metric: str) -> str:
        low, high = result.intervals[metric]
        return _("95%: {low:.1f}–{high:.1f}", low=100 * low, high=100 * high)

    scores = result.scores
    return [
        (wording.share(result.macro_f1), span("macro_f1")),
        (wording.share(scores.macro(scores.precision)), ""),
        (wording.share(scores.macro(scores.recall)), ""),
        (wording.share(result.accuracy), span("accuracy")),
        (wording.share(scores.micro_f1), span("micro_f1")) if scores.several else (wording.kappa(scores), ""),
    ]


def _rows(scores: Scores, drawn: list[int], as_shares: bool) -> list[dict[str, Any]]:
    counts = scores.outcomes[drawn] if scores.several else scores.confusion[np.ix_(drawn, drawn)]
    shares = counts / scores.support[drawn, None].clip(min=1)
    shades = (100 * np.sqrt(shares.clip(max=1))).round().astype(int)  # the root keeps small mistakes visible
    bars = np.column_stack([scores.precision, scores.recall, scores.f_score()])[drawn]
    rows = zip(counts.tolist(), shares.tolist(), shades.tolist(), bars.tolist(), strict=True)
    return [
        {
            "counts": count,
            "texts": list(map(_percent, share)) if as_shares else None,
            "shades": shade,
            "bars": ["—" if np.isnan(value) else f"{value:.1%}" for value in bar],
        }
        for count, share, shade, bar in rows
    ]


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.005 else "<1%"


def pinned(followed: Followed, classes: Sequence[str]) -> dict[str, Any]:
    """Per stop: the answer, its bars, and how many of the neighbours vote."""
    order = _in_one_order([reasons for reasons in followed.reasons if isinstance(reasons, Reasons)])
    shown = []
    for said, scores, reasons in zip(followed.answers, followed.class_scores, followed.reasons, strict=True):
        stop: dict[str, Any] = {
            "said": f"{'✓' if said == followed.label else '✗'} {wording.label_name(said)}"
        }
        if isinstance(reasons, Reasons):
            stop |= _word_bars(reasons, classes, order)
        else:
            stop |= _vote_bars(scores + isinstance(said, tuple) / 2, len(reasons), classes)
        shown.append(stop)
    last = followed.reasons[-1]
    return {"stops": shown, "neighbours": [] if isinstance(last, Reasons) else _neighbours(last, classes)}


def _in_one_order(each: Sequence[Reasons]) -> list[str]:
    """The words that are ever among the strongest. They keep their order, so that the eye can follow one."""
    return list(dict.fromkeys(word for reasons in each for word, _weight in reasons.strongest(_WORDS)))


def _word_bars(reasons: Reasons, classes: Sequence[str], order: Sequence[str]) -> dict[str, Any]:
    bars = sorted(reasons.strongest(_WORDS), key=lambda bar: order.index(bar[0]))
    bars.append((_("all else"), reasons.margin - sum(weight for _word, weight in bars)))
    reach, colours = max(abs(weight) for _word, weight in bars) or 1, (reasons.rival, reasons.winner)
    names = {
        "winner": classes[reasons.winner],
        "rival": wording.side_name(classes, reasons.winner, reasons.rival),
    }
    return {
        "note": _(
            "+ speaks for {winner}, − for {rival}. In all {margin:+.2f}.", margin=reasons.margin, **names
        ),
        "bars": [(word, f"{w:+.2f}", round(w / reach, 3), class_colour(colours[w > 0])) for word, w in bars],
    }


def _vote_bars(votes: Floats, voters: int, classes: Sequence[str]) -> dict[str, Any]:
    leading = [
        number for number in np.argsort(-votes, kind="stable")[:_VOTED].tolist() if votes[number] > 1e-6
    ]
    return {
        "note": _("Shares of the vote.") if voters else _("No training text shares a term with this text."),
        "bars": [
            (classes[n], f"{votes[n]:.1%}", round(float(votes[n]), 3), class_colour(n)) for n in leading
        ],
        "voters": voters,
    }


def _neighbours(neighbours: Sequence[Neighbour], classes: Sequence[str]) -> list[tuple[str, ...]]:
    return [
        (
            wording.label_name(tuple(classes[c] for c in n.labels)),
            class_colour(n.labels[0] if n.labels else ABSENT),
            f"{n.similarity:.2f}",
            wording.excerpt(n.text),
        )
        for n in neighbours
    ]
