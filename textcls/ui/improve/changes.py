"""Every edit so far, and the corrected corpus."""

from functools import partial

import streamlit as st

from textcls.export.corpus import label_changes, table_kinds
from textcls.i18n import _
from textcls.ui.actions import button
from textcls.ui.corpus.overview import corpus_download
from textcls.ui.figures import export_buttons
from textcls.ui.sections import page_of
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.steps import describe_step


def log(work: Workspace) -> None:
    experiment, steps = work.experiment, work.state.steps[::-1]
    with st.container(horizontal=True):
        corpus_download(work, _("Corrected corpus"), "corrected")
        export_buttons(
            _("List of changes"), "changes", lambda: label_changes(experiment), table_kinds(experiment)
        )
    note(_("The column split says which rows are the test set. Uploading the file again keeps them so."))
    if not steps:
        note(_("No changes yet."))
    lines = st.container(gap="xsmall")
    for step in steps[page_of(len(steps), 15, "steps")]:
        with lines.container(horizontal=True, vertical_alignment="center"):
            undo = partial(work.project.undo, step.id)
            button(_("Undo"), f"undo-{step.id}", undo, icon=":material/undo:", type="tertiary")
            note(f"{step.time.astimezone():%m-%d %H:%M} · {describe_step(step, experiment.own)}")
