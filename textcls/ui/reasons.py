"""Shows why a model gave its answer."""

from collections.abc import Sequence
from html import escape

import numpy as np
import streamlit as st

from textcls.corpus.corpus import Label
from textcls.corpus.labels import names_in
from textcls.i18n import _
from textcls.models.reasons import Neighbour, Reasons
from textcls.ui.escaping import html
from textcls.ui.text import note, tag
from textcls.views.charts.style import NEUTRAL, class_colour
from textcls.views.wording import excerpt, label_name, side_name

_MOST_PIECES = 1_500
_STRONGEST = 5


def class_tag(classes: Sequence[str], label: Label) -> str:
    tags = (tag(name, class_colour(classes.index(name))) for name in names_in(label))
    return "".join(tags) or tag(label_name(label), NEUTRAL)


def labelled_tag(title: str, classes: Sequence[str], label: Label) -> str:
    return html(escape(title), "note") + class_tag(classes, label)


def show_reasons(reasons: Reasons | tuple[Neighbour, ...], classes: Sequence[str]) -> None:
    if isinstance(reasons, Reasons):
        _shaded(reasons, classes)
    else:
        _neighbours(reasons, classes)


def _shaded(reasons: Reasons, classes: Sequence[str]) -> None:
    """A word for the winner has a solid line and one for the rival a dotted one, so colour is not needed."""
    weights, winner, rival = (
        reasons.weights,
        classes[reasons.winner],
        side_name(classes, reasons.winner, reasons.rival),
    )
    strongest = max(float(np.abs(weights).max(initial=0)), 1e-9)
    spans = []
    for piece, weight in zip(reasons.pieces[:_MOST_PIECES], weights.tolist(), strict=False):
        strength = abs(weight) / strongest
        colour = class_colour(reasons.winner if weight > 0 else reasons.rival)
        style = f"--colour: {colour}; --strength: {55 * strength:.0f}%"
        shaded = html(escape(piece), "for" if weight > 0 else "against", style=style, hint=f"{weight:+.3f}")
        spans.append(shaded if strength > 0.05 else escape(piece))
    legend = (
        html(
            escape(_("for {name}", name=side_name(classes, reasons.winner, number))),
            kind,
            style=f"--colour: {class_colour(number)}; --strength: 30%",
        )
        for kind, number in (("for", reasons.winner), ("against", reasons.rival))
    )
    top = " · ".join(f"{word} {weight:+.2f}" for word, weight in reasons.strongest(_STRONGEST))
    more = "…" if len(reasons.pieces) > _MOST_PIECES else ""
    st.html(html("".join(spans) + more, "document", "div") + html(" ".join(legend), "note", "p"))
    note(
        _(
            "{winner} against {rival}: words {words:+.2f}, prior {prior:+.2f}, in all {margin:+.2f}.",
            winner=winner,
            rival=rival,
            words=weights.sum(),
            prior=reasons.prior,
            margin=reasons.margin,
        ),
        reasons.meaning is not None
        and _("Of that, the encoder's reading of the whole text gives {lead:+.2f}.", lead=reasons.meaning),
        top and _("Strongest: {words}", words=top),
    )
    if reasons.members:
        note(
            _(
                "By member: {leads}",
                leads=" · ".join(f"{title} {lead:+.2f}" for title, lead in reasons.members),
            )
        )


def _neighbours(neighbours: Sequence[Neighbour], classes: Sequence[str]) -> None:
    if not neighbours:
        note(_("No training text shares a term with this text, so the largest class is guessed."))
        return
    totals = np.bincount(
        [c for n in neighbours for c in n.labels], [n.vote for n in neighbours for _label in n.labels]
    )
    votes = [(classes[c], f"{totals[c]:.1%}") for c in np.argsort(-totals)[:_STRONGEST] if totals[c]]
    note(
        _("Shares of the vote: {shares}.", shares=" · ".join(map(" ".join, votes))),
        len(votes) > 1 and votes[0][1] == votes[1][1] and _("In a tie, the more similar ones decide."),
    )
    lines = (
        html(
            class_tag(classes, tuple(classes[number] for number in neighbour.labels))
            + html(
                escape(
                    _(
                        "similarity {value:.2f} · vote {vote:.1%} · shares {terms}",
                        vote=neighbour.vote,
                        value=neighbour.similarity,
                        terms=" ".join(neighbour.shared) or "—",
                    )
                ),
                "note",
            )
            + f"<br>{escape(excerpt(neighbour.text, 80))}",
            "neighbour",
            "li",
        )
        for neighbour in neighbours
    )
    st.html(html("".join(lines), "neighbours", "ol"))
