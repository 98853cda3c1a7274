"""What goes into a paper: reports, charts as files, and tables for LaTeX."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from textcls.export.document import Document
from textcls.export.drawing import drawn
from textcls.export.latex import as_latex
from textcls.export.rendering import ReportFormat, rendered
from textcls.i18n import _
from textcls.ui.downloads import download
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.plots import Plot
from textcls.views.tables import Table


def report_buttons(name: str, make: Callable[[], Document]) -> None:
    def content(kind: ReportFormat) -> bytes:
        return rendered(make(), kind)

    download(_("Report (Word)"), f"{name}.docx", partial(content, "docx"), type="primary")
    download(_("Report (.html)"), f"{name}.html", partial(content, "html"))


def plot_buttons(name: str, plot: Plot) -> None:
    download("SVG", f"{name}.svg", partial(drawn, plot, "svg"), type="tertiary")
    download("PNG", f"{name}.png", partial(drawn, plot, "png"), type="tertiary")


def latex_button(table: Table) -> None:
    with st.popover(_("Copy as LaTeX"), type="tertiary"):
        st.code(as_latex(table), "latex")


def reproduction(work: Workspace, command: str, project_file: str | None) -> None:
    note(_("This command reproduces the scores:"))
    st.code(command, None, wrap_lines=True)
    if project_file:
        note(_("Export the project as {name}, and run this beside it.", name=project_file))
        download(_("Export the project"), project_file, work.project.export)
