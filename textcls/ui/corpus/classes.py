"""Renaming, merging and leaving out classes."""

from functools import partial

import streamlit as st

from textcls.analysis.overview import corpus_counts
from textcls.corpus.class_names import naming_edits, spelled_like
from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.i18n import _
from textcls.reading.read import read_lines
from textcls.ui.actions import button, confirmed_text
from textcls.ui.address import token, view
from textcls.ui.controls import listed, pick, uploader
from textcls.ui.figures import table
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.tables import classes_table


def editor(work: Workspace) -> None:
    counts = compute(corpus_counts, work.experiment)
    classes = counts.classes
    allow_several(work)
    if not classes:
        note(_("No text has a label. Choose the label column, or label some texts."))
        return

    def rename(old: str, typed: str) -> None:
        if new := spelled_like(typed, (name for name in classes if name != old)):
            work.record(Edit("rename", old, new))
            view()["edited-class"] = token(new)

    def apply_names(files: tuple[File, ...]) -> None:
        work.record(*naming_edits(classes, read_lines(files[0])))

    left, right = st.columns(2, gap="large")
    with left:
        table(classes_table(counts), "classes")
    with right:
        name = pick(_("Class"), "edited-class", listed(classes))
        hint = _("The name of another class merges the two.")
        confirmed_text(
            _("New name"),
            _("Rename or merge"),
            f"rename-{token(name)}",
            partial(rename, name),
            help=hint,
            width=300,
        )
        leave_out = partial(work.record, Edit("leave_out", name))
        button(_("Leave this class out"), f"leave-out-{token(name)}", leave_out)
        uploader(
            _("Apply a list of names"),
            "upload-names",
            apply_names,
            help=_("A name per line for classes numbered from 0 or 1, or a label and its name on each line."),
        )


def allow_several(work: Workspace) -> None:
    if not work.experiment.labelling.several:
        hint = _("For texts that can be about two things, or about none of your classes. You can undo this.")
        button(
            _("Allow several labels per text"),
            "several",
            partial(work.record, Edit("several", "")),
            help=hint,
        )
