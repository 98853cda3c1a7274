"""Unlabelled rows, one at a time, in the order that teaches the most."""

import streamlit as st

from textcls.analysis.next_labels import Offer
from textcls.api.describing import census
from textcls.api.improving import classes_to_offer, next_offers
from textcls.corpus.edits import Edit
from textcls.i18n import Message, _
from textcls.ui import session
from textcls.ui.controls import action
from textcls.ui.desk import Workspace
from textcls.ui.improve.relabel import class_box
from textcls.ui.literal import document, headline, markdown, note, plain
from textcls.ui.session import compute
from textcls.ui.steps import undo_last

_DIGITS = "1234567890"
_MOST_BUTTONS = 30


def label_next(work: Workspace) -> None:
    skipped: set[int] = session.kept().setdefault("skipped", set())
    offer, counts = _current(work, skipped), compute(census, work.experiment)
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
            st.button(_("Skip"), f"skip-{offer.row}", on_click=skipped.add, args=(offer.row,), shortcut="S")
        elif skipped:
            st.button(_("Offer the skipped ones again"), on_click=skipped.clear)
        undo_last(work, shortcut="Z")


def _current(work: Workspace, skipped: set[int]) -> Offer | None:
    """The first open offer, so that an undone one comes back. After a batch's last, the next is chosen."""
    offers: list[Offer] = session.kept().setdefault("offers", [])
    labelling = work.experiment.labelling

    def first_open() -> Offer | None:
        passed = skipped | labelling.removed
        return next((o for o in offers if labelling.labels[o.row] is None and o.row not in passed), None)

    if first_open() is None:
        offers += compute(next_offers, work.experiment, frozenset(skipped))
    return first_open()


def _offer(work: Workspace, offer: Offer) -> None:
    row, classes = offer.row, compute(classes_to_offer, work.experiment)

    def give(label: str) -> None:
        work.record(Edit("pick" if offer.suggestion else "label", row, label))

    document(work.experiment.own.texts[row])
    if offer.suggestion:
        note(_("The model is unsure of this one, so your label teaches it the most."))
    else:
        note(_("Drawn at random and shown without a suggestion, so that it can give honest scores."))
    with st.container(horizontal=True, vertical_alignment="center"):
        for place, name in enumerate(classes[:_MOST_BUTTONS]):
            shortcut = _DIGITS[place] if place < len(_DIGITS) else None
            st.button(plain(name), f"give-{row}-{place}", on_click=action(give, name), shortcut=shortcut)
        class_box(classes, row, give)
    if offer.suggestion in classes:
        label = markdown(Message("Accept: {label}", label=offer.suggestion))
        st.button(
            label, f"agree-{row}", on_click=action(give, offer.suggestion), shortcut="A", type="primary"
        )
