"""What is kept of a comparison: the history of settings, and the report."""

from functools import partial

import streamlit as st

from textcls.experiment.experiment import ScoredOn
from textcls.export.command import project_command
from textcls.export.report import comparison_report
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.project.experiments import store_settings
from textcls.project.history import past_runs, record_run
from textcls.ui.actions import button
from textcls.ui.address import token
from textcls.ui.controls import pick
from textcls.ui.figures import table
from textcls.ui.reports import report_buttons, reproduction
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.steps import describe_changes
from textcls.views.tables import Table


def note_run(work: Workspace) -> None:
    step = work.state.steps[-1].id if work.state.steps else 0
    compute(record_run, work.project, step, work.experiment)


def history(work: Workspace) -> None:
    note_run(work)
    tried = dict(reversed(list(enumerate(past_runs(work.project), 1))))
    if not tried:
        return
    models = [name for name in MODELS if any(name in run.macro_f1 for run in tried.values())]
    header = ("#", _("Time"), _("What changed"), *(str(MODELS[name].title) for name in models))
    rows = [
        (
            number,
            f"{t.time.astimezone():%m-%d %H:%M}",
            describe_changes(t.changes),
            *(t.macro_f1.get(name, "—") for name in models),
        )
        for number, t in tried.items()
    ]
    note(_("Macro-F1 on validation, the latest first."))
    table(Table(header, rows), "history")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = {number: f"{number} · {describe_changes(t.changes)}" for number, t in tried.items()}
        number = pick(_("Settings to go back to"), "trial", names)
        button(
            _("Go back"),
            f"go-back-{token(tried[number].time)}",
            partial(store_settings, work.project, tried[number].settings),
            help=_("Your labels stay as they are."),
        )


def report(work: Workspace, on: ScoredOn) -> None:
    command, project_file = compute(project_command, work.project, work.experiment, on)
    note(_("One file with the method, scores, matrices and top terms. In Word its tables can be edited."))
    with st.container(horizontal=True):
        report_buttons("report", lambda: comparison_report(work.experiment, command, project_file, on))
    reproduction(work, command, project_file)
