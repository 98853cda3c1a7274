"""What a browser tab holds between reruns: its open project, and the results computed for it."""

import os
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

import streamlit as st

from textcls.errors import InputError
from textcls.experiment.cache import StageCache
from textcls.i18n import Message, _
from textcls.project.attachments import Attachment
from textcls.project.experiments import resumable_experiment, resume, with_stored_sides, with_stored_test
from textcls.project.launch import ENVIRONMENT_VARIABLE, Request
from textcls.project.store import ProjectStore
from textcls.ui.address import named_project
from textcls.ui.background import Abandoned, Stopped
from textcls.ui.internals import session_id
from textcls.ui.server import store_for
from textcls.ui.tab_state import Behind, Download, PageState, TabState, Workspace, open_tab

T = TypeVar("T")


def _tab() -> TabState:
    tab: TabState | None = st.session_state.get("tab")
    project_id = st.session_state.get("project")
    if tab and tab.project_id != project_id:
        tab.released.set()
    if tab is None or tab.released.is_set():
        tab = st.session_state.tab = open_tab(project_id, session_id())
    return tab


def store() -> ProjectStore:
    if "store" not in st.session_state:
        st.session_state.store = store_for(dict(st.context.cookies), st.context.headers)
    own: ProjectStore = st.session_state.store
    return own


def workspace() -> Workspace | None:
    return _tab().workspace


def kept() -> PageState:
    return _tab().kept


def clicks() -> set[str]:
    return _tab().clicks


def downloads() -> dict[str, Download]:
    return _tab().downloads


def refusals() -> list[Message]:
    """What callbacks have declined, until a page has shown it."""
    said: list[Message] = st.session_state.setdefault("refusals", [])
    return said


def attachment(kind: str) -> Attachment:
    return store().attachment(st.session_state.get("project"), kind)


def compute(work: Callable[..., T], *inputs: Hashable, lasting: bool = False) -> T:
    """`work(*inputs)` with a progress bar, remembered until the project changes."""
    return run(partial(_tab().results.run, work, *inputs, keep=6, lasting=lasting))


def run(work: Callable[[], T]) -> T:
    bar, shown, worker, lane = st.session_state.progress_bar, [], _tab().worker, st.session_state.lane

    def waiting(progress: tuple[Message, float] | None) -> None:
        st.session_state.get("page")  # any use of the session lets Streamlit interrupt
        due, show = st.session_state.get("first_look") or (0, None)
        if show and monotonic() > due:
            st.session_state.first_look = None
            show()
        if progress:
            shown.append(bar.progress(progress[1], str(progress[0])))
            if (place := st.session_state.pop("stop_place", None)) is not None:
                stop = lent(partial(worker.stopped.add, lane))
                place.button(
                    _("Stop"), key="stop-work", on_click=stop, type="tertiary", icon=":material/stop_circle:"
                )

    try:
        return worker.run(lane, work, waiting)
    except Stopped:
        if lane not in worker.stopped:  # it was the end of work that had been stopped before
            st.rerun()
        bar.empty()
        with st.session_state.declined, st.container(horizontal=True, vertical_alignment="center"):
            st.info(_("Stopped. What was finished is kept."), icon=":material/pause:", width=420)
            st.button(_("Go on"), on_click=lent(partial(worker.stopped.discard, lane)), type="primary")
        st.stop()
    except Abandoned:
        st.stop()
    finally:
        if shown:
            bar.empty()


def behind(name: str, state: object, work: Callable[[], T], wait: bool = False) -> tuple[T | None, bool]:
    """The latest result, which may be for an earlier `state`, and whether a newer one is on its way.

    With `wait`, the very first is waited for.
    """
    held = kept().behind.setdefault(name, Behind())
    if wait and held.state is None:
        held.result, held.state = run(work), state
    if held.running and held.running.done():
        finished, held.running = held.running, None
        with suppress(InputError):  # the page has its own way of saying what is missing
            held.result = finished.result()
    if held.running is None and held.state != state:
        held.running, held.state = _tab().worker.start(f"behind-{name}", work), state
    return held.result, held.running is not None


def ahead(work: Callable[[], object]) -> None:
    """Begins what a later page will ask for. Stop on any page ends it, and so does another setting."""
    tab = _tab()

    def settings() -> object:
        return (held := tab.workspace) and held.experiment.settings

    begun_with = settings()
    tab.worker.start("ahead", work, lambda: not tab.worker.stopped and settings() == begun_with)


def lent(callback: Callable[[], object]) -> Callable[[], Any]:
    """Streamlit keeps every callback that it was ever given, and with it the corpus. This one it cannot."""
    _tab().callbacks.append(callback)
    reference = weakref.ref(callback)
    return lambda: alive() if (alive := reference()) else None


@contextmanager
def replacing_callbacks() -> Iterator[None]:
    """Once a whole page is drawn, the callbacks of the pages before it are gone from the screen."""
    callbacks = _tab().callbacks
    older = len(callbacks)
    yield
    del callbacks[:older]


def open_project(project_id: str | None) -> None:
    st.session_state.project = project_id and store().open(project_id).id


def refresh() -> None:
    """Reads the project's present state, which another tab may have changed."""
    if "project" not in st.session_state:
        _arrive()
    tab, project_id = _tab(), st.session_state.project
    if project_id is None:
        return
    before, project = tab.workspace, store().peek(project_id)
    state = project.state()
    if before and before.state == state:
        return
    tab.worker.stopped.clear()
    if before is None:
        base = compute(resumable_experiment, project)
    elif before.state.test_id != state.test_id:
        base = with_stored_test(project, before.experiment)
    else:
        base = before.experiment
    experiment = compute(with_stored_sides, project, resume(base, state))
    tab.workspace, tab.results = Workspace(project, state, experiment), StageCache(experiment.cache.disk)


def _arrive() -> None:
    """A tab opens the project in its address, or else the latest: on a first visit, the command line's."""
    if named := named_project():
        st.session_state.project = None
        open_project(named)
        return
    request, own = os.environ.get(ENVIRONMENT_VARIABLE), store()
    if request and (own.local or own.launcher) and own.folder not in _served():
        run(partial(Request.from_json(request).project_on, own))
        _served().add(own.folder)
    open_project(next((summary.id for summary in own.projects() if not summary.damaged), None))


@st.cache_resource(show_spinner=False)
def _served() -> set[object]:
    return set()
