"""What a browser tab holds between reruns: its shelf, its open project, and the results computed for it."""

import os
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from textcls.api.launch import ENVIRONMENT_VARIABLE, Request
from textcls.api.projects import open_experiment, resume, with_stored_sides
from textcls.i18n import Message
from textcls.memo import Memo
from textcls.storage.attachments import Attachment
from textcls.storage.project import Project
from textcls.storage.shelf import Shelf
from textcls.ui.address import named_project
from textcls.ui.desk import Desk, Workspace, open_desk
from textcls.ui.internals import session_id
from textcls.ui.server import shelf_for
from textcls.ui.worker import Abandoned

T = TypeVar("T")


def _desk() -> Desk:
    desk: Desk | None = st.session_state.get("desk")
    project_id = st.session_state.get("project")
    if desk and desk.project_id != project_id:
        desk.released.set()
    if desk is None or desk.released.is_set():
        desk = st.session_state.desk = open_desk(project_id, session_id())
    return desk


def shelf() -> Shelf:
    if "shelf" not in st.session_state:
        st.session_state.shelf = shelf_for(dict(st.context.cookies), st.context.headers)
    own: Shelf = st.session_state.shelf
    return own


def workspace() -> Workspace | None:
    return _desk().workspace


def kept() -> dict[str, Any]:
    """For what a page holds on to while this project is open."""
    return _desk().kept


def clicks() -> set[str]:
    return _desk().clicks


def downloads() -> set[str]:
    """The buttons whose files the user is waiting for."""
    wanted: set[str] = st.session_state.setdefault("downloads", set())
    return wanted


def refusals() -> list[Message]:
    """What callbacks have declined, until a page has shown it."""
    said: list[Message] = st.session_state.setdefault("refusals", [])
    return said


def attachment(kind: str) -> Attachment:
    return shelf().attachment(st.session_state.get("project"), kind)


def compute(work: Callable[..., T], *inputs: Hashable) -> T:
    """`work(*inputs)` with a progress bar, remembered until the project changes."""
    return run(partial(_desk().results.run, work, *inputs, keep=6))


def run(work: Callable[[], T]) -> T:
    bar, shown = st.session_state.progress_bar, []

    def waiting(progress: tuple[Message, float] | None) -> None:
        st.session_state.get("page")  # any use of the session lets Streamlit interrupt
        if progress:
            shown.append(bar.progress(progress[1], str(progress[0])))

    try:
        return _desk().worker.run(st.session_state.lane, work, waiting)
    except Abandoned:
        st.stop()
    finally:
        if shown:
            bar.empty()


def lent(callback: Callable[[], object]) -> Callable[[], Any]:
    """Streamlit keeps every callback that it was ever given, and with it the corpus. This one it cannot."""
    _desk().callbacks.append(callback)
    reference = weakref.ref(callback)
    return lambda: alive() if (alive := reference()) else None


@contextmanager
def replacing_callbacks() -> Iterator[None]:
    """Once a whole page is drawn, the callbacks of the pages before it are gone from the screen."""
    callbacks = _desk().callbacks
    older = len(callbacks)
    yield
    del callbacks[:older]


def open_project(project_id: str | None) -> None:
    st.session_state.project = project_id and shelf().open(project_id).id


def open_latest() -> None:
    open_project(next((summary.id for summary in shelf().projects() if not summary.damaged), None))


def refresh() -> None:
    """Reads the project's present state, which another tab may have changed."""
    if "project" not in st.session_state:
        _arrive()
    desk, project_id = _desk(), st.session_state.project
    if project_id is None:
        return
    before, project = desk.workspace, shelf().peek(project_id)
    state = project.state()
    if before and before.state == state:
        return
    if before is None:
        base = compute(open_experiment, project)
    elif before.state.test_id != state.test_id:
        base = replace(before.experiment, test=project.corpus("test"))
    else:
        base = before.experiment
    experiment = compute(with_stored_sides, project, resume(base, state))
    desk.workspace, desk.results = Workspace(project, state, experiment), Memo()


def _arrive() -> None:
    """A tab opens the project in its address, or else the latest: on a first visit, the command line's."""
    if named := named_project():
        st.session_state.project = None
        open_project(named)
        return
    request, own = os.environ.get(ENVIRONMENT_VARIABLE), shelf()
    if request and (own.local or own.launcher) and own.folder not in _served():
        compute(_launch, request, own)
        _served().add(own.folder)
    open_latest()


def _launch(request: str, own: Shelf) -> Project:
    return Request.from_json(request).project_on(own)


@st.cache_resource(show_spinner=False)
def _served() -> set[object]:
    return set()
