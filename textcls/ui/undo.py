"""The user's edits, and taking them back."""

from functools import partial

from textcls.i18n import _
from textcls.ui.actions import button
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.steps import describe_step


def undo_last(work: Workspace, shortcut: str | None = None) -> None:
    if work.state.steps:
        step = work.state.steps[-1]
        undo = partial(work.project.undo, step.id)
        button(_("Undo"), f"undo-last-{step.id}", undo, icon=":material/undo:", shortcut=shortcut)
        note(_("Saved: {change}", change=describe_step(step, work.experiment.own)))
