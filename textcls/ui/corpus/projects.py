"""The browser's projects."""

import re
from functools import partial

import streamlit as st

from textcls.i18n import _
from textcls.paths import data_folder
from textcls.project.database import SUFFIX
from textcls.project.store import Summary
from textcls.ui import session
from textcls.ui.actions import button, refuse
from textcls.ui.controls import bound_text
from textcls.ui.downloads import download
from textcls.ui.samples import samples
from textcls.ui.sections import page_of
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note


def store(work: Workspace | None) -> None:
    own = session.store()
    if own.quota:
        note(
            _(
                "Your work is saved on the server as you go, for this browser only, up to {limit:,} MB.",
                limit=own.quota >> 20,
            )
        )
    else:
        note(
            _("Your work is saved as you go, in {folder}.", folder=data_folder()),
            _("The link in the terminal opens it from any browser."),
        )
    note(_("To import a project, upload its file as a corpus."))
    listed = own.projects()
    place = st.container()
    for summary in _in_steady_order(listed)[page_of(len(listed), 10, "projects")]:
        with place.container(horizontal=True, vertical_alignment="center"):
            _project(summary, is_open=bool(work and work.project.id == summary.id))
    if work:
        samples()


def _in_steady_order(listed: tuple[Summary, ...]) -> list[Summary]:
    """The latest first. But a project does not move when it is renamed, or the next click would miss it."""
    order: list[str] = st.session_state.setdefault("project-order", [])
    order[:0] = [s.id for s in sorted(listed, key=lambda s: s.changed, reverse=True) if s.id not in order]
    return sorted(listed, key=lambda summary: order.index(summary.id))


def _project(summary: Summary, is_open: bool) -> None:
    project = session.store().peek(summary.id)
    if summary.problem:
        refuse(summary.problem)
    else:
        bound_text(
            st.text_input,
            _("Name"),
            f"name-{summary.id}",
            summary.name,
            project.rename,
            label_visibility="collapsed",
        )
        facts = {
            "count": summary.documents,
            "edits": len(project.state().steps),
            "size": summary.bytes / 2**20,
            "time": f"{summary.changed.astimezone():%Y-%m-%d %H:%M}",
        }
        note(_("{count:,} texts · edits: {edits:,} · {size:.1f} MB · {time}", **facts))
        button(
            _("Is open") if is_open else _("Open"),
            f"open-{summary.id}",
            partial(session.open_project, summary.id),
            disabled=is_open,
        )
        file_name = re.sub(r'[\\/:*?"<>|\s]+', "_", summary.name) + SUFFIX
        download(_("Export"), file_name, project.export, name=summary.id)
    with st.popover(_("Delete"), key=f"deleting-{summary.id}"):
        note(
            _(
                "This deletes “{name}” and its edits for good. Your own files are not touched.",
                name=summary.name,
            )
        )
        button(
            _("Delete for good"),
            f"delete-{summary.id}",
            partial(_delete, summary.id, is_open),
            type="primary",
        )


def _delete(project_id: str, is_open: bool) -> None:
    session.store().delete(project_id)
    if is_open:
        session.open_project(None)
