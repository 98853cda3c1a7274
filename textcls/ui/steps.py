"""The user's edits, and taking them back."""

import streamlit as st

from textcls.i18n import _
from textcls.report.steps import describe_step
from textcls.ui.controls import action
from textcls.ui.desk import Workspace
from textcls.ui.literal import note


def undo_last(work: Workspace, shortcut: str | None = None) -> None:
    if work.state.steps:
        step = work.state.steps[-1]
        undo = action(work.project.undo, step.id)
        st.button(_("Undo"), f"undo-last-{step.id}", on_click=undo, icon=":material/undo:", shortcut=shortcut)
        note(_("Saved: {change}", change=describe_step(step, work.experiment.own)))
