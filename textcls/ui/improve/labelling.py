"""Unlabelled rows, one at a time, in the order that teaches the most."""

from functools import partial

import streamlit as st

from textcls.analysis.next_labels import Offer, classes_to_offer, next_offers
from textcls.analysis.overview import corpus_counts
from textcls.corpus.corpus import Label
from textcls.corpus.edits import Edit
from textcls.i18n import Message, _
from textcls.ui import session
from textcls.ui.actions import button
from textcls.ui.address import number, token, view
from textcls.ui.escaping import markdown, plain
from textcls.ui.improve.relabel import class_box
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import document, headline, note
from textcls.ui.undo import undo_last

_DIGITS = "1234567890"
_MOST_BUTTONS = 30


def label_next(work: Workspace) -> None:
    skipped = session.kept().skipped
    offer, counts = _current(work, skipped), compute(corpus_counts, work.experiment)
    headline(
        _(
            "{labelled:,} labelled, {unlabelled:,} to go",
            labelled=counts.documents - counts.unlabelled,
            unlabelled=counts.unlabelled,
        )
    )
    with st.container():
        if offer:
            _offer(work, offer)
        else:
            note(_("Nothing is left to label."))
    with st.container(horizontal=True, vertical_alignment="center"):
        if offer:
            button(_("Skip"), f"skip-{offer.row}", partial(skipped.add, offer.row), shortcut="S")
        elif skipped:
            button(_("Offer the skipped ones again"), "unskip", skipped.clear)
        undo_last(work, shortcut="Z")


def _current(work: Workspace, skipped: set[int]) -> Offer | None:
    """The first open offer, so that an undone one comes back. After a batch's last, the next is chosen."""
    offers = session.kept().offers
    if not offers:
        offers += _on_screen(work)
    labelling = work.experiment.labelling

    def first_open() -> Offer | None:
        passed = skipped | labelling.removed
        return next((o for o in offers if labelling.labels[o.row] is None and o.row not in passed), None)

    if first_open() is None:
        offers += compute(next_offers, work.experiment, frozenset(skipped))
    offer = first_open()
    view().update(
        row=str(offer.row) if offer else "",
        guess=token(offer.suggestion) if offer and offer.suggestion else "",
    )
    return offer


def _on_screen(work: Workspace) -> list[Offer]:
    """After a reload or a restart, the text that the user was looking at."""
    row, classes = number("row", len(work.experiment.own)), compute(classes_to_offer, work.experiment)
    guess = next((name for name in classes if token(name) == view().get("guess")), None)
    is_whole = row < len(work.experiment.own) and (guess or not view().get("guess"))
    return [Offer(row, guess)] if is_whole else []


def _offer(work: Workspace, offer: Offer) -> None:
    row, classes = offer.row, compute(classes_to_offer, work.experiment)

    def give(label: Label) -> None:
        work.record(Edit("pick" if offer.suggestion else "label", row, label))

    document(work.experiment.own.texts[row])
    if offer.suggestion:
        note(_("The model is unsure of this one, so your label teaches it the most."))
    else:
        note(_("Drawn at random and shown without a suggestion, so that it can give honest scores."))
    with st.container(horizontal=True, vertical_alignment="center"):
        for place, name in enumerate(classes[:_MOST_BUTTONS]):
            shortcut = _DIGITS[place] if place < len(_DIGITS) else None
            button(plain(name), f"give-{row}-{token(name)}", partial(give, name), shortcut=shortcut)
        class_box(classes, str(row), None, give)
    if offer.suggestion in classes:
        label = markdown(Message("Accept: {label}", label=offer.suggestion))
        button(
            label,
            f"agree-{row}-{token(offer.suggestion)}",
            partial(give, offer.suggestion),
            shortcut="A",
            type="primary",
        )
