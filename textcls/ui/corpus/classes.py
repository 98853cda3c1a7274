"""Renaming, merging and leaving out classes."""

import streamlit as st

from textcls.api.describing import census
from textcls.corpus.class_names import naming_edits, spelled_like
from textcls.corpus.corpus import File
from textcls.corpus.edits import Edit
from textcls.corpus.reading.read import read_lines
from textcls.i18n import _
from textcls.report.tables import classes_table
from textcls.ui.controls import action, key, listed, pick, uploader
from textcls.ui.desk import Workspace
from textcls.ui.literal import note
from textcls.ui.session import compute
from textcls.ui.views import table


def editor(work: Workspace) -> None:
    classes = compute(census, work.experiment).classes
    if not classes:
        note(_("No document has a label. Choose the label column, or label some documents."))
        return

    def rename(old: str, field: str) -> None:
        if new := spelled_like(st.session_state[field], (name for name in classes if name != old)):
            work.record(Edit("rename", old, new))

    def apply_names(files: tuple[File, ...]) -> None:
        work.record(*naming_edits(classes, read_lines(files[0])))

    left, right = st.columns(2, gap="large")
    with left:
        table(classes_table(classes), "classes")
    with right:
        name = pick(_("Class"), "edited-class", listed(classes))
        field = key(f"new-name-{name}")
        st.text_input(_("New name"), key=field, help=_("The name of another class merges the two."))
        with st.container(horizontal=True):
            st.button(_("Rename or merge"), on_click=action(rename, name, field))
            st.button(_("Leave this class out"), on_click=action(work.record, Edit("leave_out", name)))
        uploader(
            _("Apply a list of names"),
            "upload-names",
            apply_names,
            help=_("A name per line for classes numbered from 0 or 1, or a label and its name on each line."),
        )
