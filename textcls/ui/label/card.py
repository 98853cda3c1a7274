"""The card, for rows of the corpus and for new texts alike."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st
from msgspec import ValidationError, convert

from textcls.corpus.corpus import Label
from textcls.corpus.edits import Edit
from textcls.corpus.labels import sorted_classes
from textcls.errors import InputError
from textcls.i18n import _
from textcls.labelling.answers import Answer, save_answers
from textcls.labelling.codebook import Entry, with_examples
from textcls.labelling.offers import Offer
from textcls.ui.actions import button, key
from textcls.ui.components import acting
from textcls.ui.tab_state import Workspace
from textcls.views.charts.style import class_colour
from textcls.views.wording import excerpt

_LONGEST_TEXT, _RECENT = 5_000, 20


def card(
    name: str,
    offers: Sequence[Mapping[str, object]],
    classes: Mapping[str, Entry],
    several: bool,
    save: Callable[[dict[str, Answer]], None],
    label_of: Callable[[str], Label],
    busy: bool = False,
) -> None:
    """While `busy`, the card asks again every few seconds, so that the page shows what has been computed."""
    own, colours = key(f"card-{name}"), sorted_classes(classes)
    recent: list[str] = st.session_state.setdefault(f"{own}-recent", [])

    def received(changes: Mapping[str, Any]) -> None:
        try:
            answers = convert(changes, dict[str, Answer])
        except ValidationError:
            raise InputError("This change does not fit the project's corpus, and was not saved.") from None
        recent[:] = [*recent, *answers][-_RECENT:]
        save(answers)

    listed = [
        {
            "name": one,
            "colour": class_colour(colours.index(one)),
            "description": entry.description,
            "examples": list(map(excerpt, entry.examples)),
        }
        for one, entry in classes.items()
    ]
    data = {
        "name": own,
        "offers": offers,
        "classes": listed,
        "several": several,
        "busy": busy,
        "words": _words(),
    }
    acting("card", own, data | {"saved": {one: label_of(one) for one in recent}}, received)


def shown(identity: str, text: str, origin: str, suggestion: Label, seen: Label = None) -> dict[str, object]:
    cut = text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT)
    return {"id": identity, "text": cut, "origin": origin, "suggestion": suggestion, "seen": seen}


def corpus_card(work: Workspace, name: str, offers: Sequence[Offer], busy: bool) -> None:
    texts, labels = work.experiment.own.texts, work.experiment.labelling.labels
    late = ", ".join(sorted(work.experiment.labelling.late_classes & set(work.experiment.plan.classes)))
    again = {
        "draw": _(
            "Added since you labelled this one: {names}. Confirm your label, or change it.", names=late
        ),
        "review": _("This one was labelled with many others. Add any label that it lacks."),
    }
    listed = [
        shown(str(o.row), texts[o.row], o.origin, o.suggestion, labels[o.row])
        | ({} if None in (o.suggestion, labels[o.row]) else {"note": again.get(o.origin)})
        for o in offers
    ]
    rows_card(work, name, listed, with_examples(work.experiment), busy)


def rows_card(
    work: Workspace,
    name: str,
    offers: Sequence[Mapping[str, object]],
    classes: Mapping[str, Entry],
    busy: bool = False,
) -> None:
    experiment, labels = work.experiment, work.experiment.labelling.labels

    def save(answers: dict[str, Answer]) -> None:
        save_answers(
            work.project, experiment, {int(row): one for row, one in answers.items() if row.isdecimal()}
        )

    def label_of(row: str) -> Label:
        return labels[int(row)] if row.isdecimal() and int(row) < len(labels) else None

    card(name, offers, classes, experiment.labelling.several, save, label_of, busy)


def unskip_button(work: Workspace, count: int) -> None:
    if count:
        again = partial(work.record, Edit("unskip", ""))
        button(_("Offer the skipped ones again ({count:,})", count=count), "unskip", again)


def _words() -> dict[str, object]:
    return {
        "origins": {
            "draw": _("Drawn at random and shown without a suggestion, so that it can give honest scores."),
            "pick": _("The model is unsure of this one, so your label teaches it the most."),
            "review": _("The model is not sure enough to file this one."),
        },
        "find": _("Press a digit, or type to find or add a class"),
        "fresh": _("New class:"),
        "accept": _("Accept:"),
        "confirm": _("Confirm"),
        "none": _("None of these"),
        "skip": _("Skip →"),
        "skipped": _("Skipped"),
        "undo": _("← Undo"),
        "saving": _("Saving…"),
        "saved": _("All saved"),
        "empty": _("Nothing is left to label."),
    }
