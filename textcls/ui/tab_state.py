"""All that is large in a tab's session. It goes when the tab closes or opens another project."""

import ctypes
import gc
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Thread
from typing import Any

from textcls.analysis.comparison import MacroF1
from textcls.analysis.suspects import SuspectList
from textcls.corpus.corpus import Cell
from textcls.corpus.edits import Edit
from textcls.experiment.cache import StageCache
from textcls.experiment.experiment import Experiment
from textcls.i18n import Message
from textcls.project.experiments import record_as_seen
from textcls.project.project import Project, State
from textcls.study.design import Design
from textcls.ui.background import Worker
from textcls.ui.internals import is_connected

_LOOK_EVERY, _LOOKS_AWAY = 5, 3  # seconds, and how many looks a tab may miss, as while it reconnects


@dataclass(frozen=True)
class Workspace:
    """The open project as it is on disk now. A change goes to disk, and the next rerun reads it back."""

    project: Project
    state: State
    experiment: Experiment

    def record(self, *edits: Edit) -> None:
        if edits:
            record_as_seen(self.project, self.experiment, edits)

    def change(self, **settings: Any) -> None:
        self.experiment.settings.changed(settings)  # refuses a bad value before it is stored
        self.project.set_settings(settings)


@dataclass(frozen=True, eq=False)
class Download:
    file_name: str
    content: Callable[[], bytes]
    state: State | None  # of the project that it would be made from


@dataclass
class Behind:
    """Work that goes on in the background, one at a time."""

    result: Any = None
    state: object = None  # for which it was last started
    running: Future[Any] | None = None


@dataclass
class PageState:
    """What pages hold on to while a project is open, and the address does not name."""

    suspects: SuspectList | None = None
    scores_before: MacroF1 | None = None  # of the list of suspects before this one
    word_added: tuple[MacroF1, Edit] | None = None  # with the scores before it
    behind: dict[str, Behind] = field(default_factory=dict)
    study_asked: Design | None = None
    study_running: str | None = None
    study_seconds: dict[str, float] = field(default_factory=dict)  # what each is expected to take in all
    encoder_asked: str | None = None
    encoder_failure: Message | None = None
    points: Mapping[str, Sequence[Cell]] | None = None


@dataclass
class TabState:
    project_id: str | None
    workspace: Workspace | None = None
    worker: Worker = field(default_factory=Worker)
    results: StageCache = field(default_factory=StageCache)  # of the present experiment
    kept: PageState = field(default_factory=PageState)
    callbacks: list[object] = field(default_factory=list)
    clicks: set[str] = field(default_factory=set)  # the buttons whose callbacks have just run
    downloads: dict[str, Download] = field(default_factory=dict)  # that the user is waiting for
    released: Event = field(default_factory=Event)


def open_tab(project_id: str | None, session_id: str) -> TabState:
    """Streamlit keeps a closed tab's session until others push it out, so its state clears itself."""
    tab = TabState(project_id)
    Thread(target=_clear_when_left, args=(tab, session_id), daemon=True).start()
    return tab


def _clear_when_left(tab: TabState, session_id: str) -> None:
    missed = 0
    while missed < _LOOKS_AWAY and not tab.released.wait(_LOOK_EVERY):
        missed = 0 if is_connected(session_id) else missed + 1
    tab.released.set()
    tab.worker.close()
    tab.workspace, tab.results, tab.kept, tab.callbacks = None, StageCache(), PageState(), []
    tab.downloads = {}
    gc.collect()
    with suppress(OSError):  # only glibc holds on to freed memory, and only it has this function
        ctypes.CDLL("libc.so.6").malloc_trim(0)
