"""What each class means."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from textcls.corpus.class_names import spelled_like
from textcls.i18n import _
from textcls.labelling.codebook import Entry, codebook, describing, with_examples
from textcls.ui.actions import confirmed_text
from textcls.ui.address import token, view
from textcls.ui.controls import bound_text, listed, pick
from textcls.ui.figures import table
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.ui.undo import undo_last
from textcls.views.tables import codebook_table


def add_class(work: Workspace, shown_as: str, typed: str) -> None:
    """The view's `shown_as` then names it."""
    entries = compute(codebook, work.experiment)
    if name := spelled_like(typed, entries):
        work.record(*[describing(name, Entry())] * (name not in entries))
        view()[shown_as] = token(name)


def section(work: Workspace) -> None:
    entries = compute(codebook, work.experiment)

    add = partial(add_class, work, "described")
    left, right = st.columns([3, 2], gap="large")
    with left:
        note(
            _(
                "Say what belongs in each class, and what does not. The card shows it, and the "
                "project keeps it."
            )
        )
        if entries:
            table(codebook_table(compute(with_examples, work.experiment)), "codebook")
    with right:
        confirmed_text(_("A new class, then Enter"), _("Add"), "new-class", add, width=260)
        if not entries:
            return
        name = pick(_("Class"), "described", listed(entries))
        entry = entries[name]

        def save(**changes: Any) -> None:
            work.record(describing(name, replace(entry, **changes)))

        bound_text(
            st.text_area,
            _("Description"),
            f"description-{token(name)}",
            entry.description,
            lambda new: save(description=new.strip()),
        )
        bound_text(
            st.text_area,
            _("Examples, one per line"),
            f"examples-{token(name)}",
            "\n".join(entry.examples),
            lambda new: save(examples=tuple(filter(None, map(str.strip, new.splitlines())))),
        )
        undo_last(work)
