"""What a browser tab holds between reruns: its shelf, its open project, and the results computed for it."""

import ctypes
import gc
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from textcls.api.launch import ENVIRONMENT_VARIABLE, Request
from textcls.api.projects import open_experiment, resume
from textcls.corpus.edits import Edit
from textcls.experiment import Experiment
from textcls.i18n import Message
from textcls.memo import Memo
from textcls.storage.project import Project, State
from textcls.storage.shelf import Shelf
from textcls.ui.server import shelf_for
from textcls.ui.worker import Abandoned, Worker

T = TypeVar("T")


@dataclass(frozen=True)
class Workspace:
    """The open project as it is on disk now. A change goes to disk, and the next rerun reads it back."""

    project: Project
    state: State
    experiment: Experiment

    def record(self, *edits: Edit) -> None:
        if edits:
            self.project.record(edits)

    def change(self, **settings: Any) -> None:
        self.experiment.settings.changed(settings)  # refuses a bad value before it is stored
        self.project.set_settings(settings)


@dataclass
class _Desk:
    """All that is large. It goes when the tab closes or opens another project."""

    workspace: Workspace | None = None
    worker: Worker = field(default_factory=Worker)
    results: Memo = field(default_factory=Memo)  # of the present experiment
    kept: dict[str, Any] = field(default_factory=dict)

    def release(self) -> None:
        self.worker.close(then=self._free)

    def _free(self) -> None:
        self.workspace, self.results, self.kept = None, Memo(), {}
        gc.collect()
        with suppress(OSError):  # only glibc holds on to freed memory, and only it has this function
            ctypes.CDLL("libc.so.6").malloc_trim(0)


@st.cache_resource(scope="session", on_release=_Desk.release, max_entries=1, show_spinner=False)
def _desk_for(project_id: str | None) -> _Desk:
    return _Desk()


def _desk() -> _Desk:
    return _desk_for(st.session_state.get("project"))


def shelf() -> Shelf:
    if "shelf" not in st.session_state:
        st.session_state.shelf = shelf_for(st.context.cookies)
    own: Shelf = st.session_state.shelf
    return own


def workspace() -> Workspace | None:
    return _desk().workspace


def kept() -> dict[str, Any]:
    """For what a page holds on to while this project is open."""
    return _desk().kept


def compute(work: Callable[..., T], *inputs: Hashable) -> T:
    """`work(*inputs)` with a progress bar, remembered until the project changes."""
    desk, bar, shown = _desk(), st.session_state.progress_bar, []

    def waiting(stage: Message, done: float) -> None:
        shown.append(bar.progress(done, str(stage)))

    try:
        return desk.worker.run(
            st.session_state.page, partial(desk.results.run, work, *inputs, keep=6), waiting
        )
    except Abandoned:
        st.stop()
    finally:
        if shown:
            bar.empty()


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
    desk.workspace, desk.results = Workspace(project, state, resume(base, state)), Memo()


def _arrive() -> None:
    """A new tab resumes the latest project, which is the command line's on a browser's first visit."""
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
