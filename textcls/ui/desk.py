"""All that is large in a tab's session. It goes when the tab closes or opens another project."""

import ctypes
import gc
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Thread
from typing import Any

from textcls.api.projects import record_as_seen
from textcls.corpus.edits import Edit
from textcls.experiment import Experiment
from textcls.memo import Memo
from textcls.storage.project import Project, State
from textcls.ui.internals import is_connected
from textcls.ui.worker import Worker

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


@dataclass
class Desk:
    project_id: str | None
    workspace: Workspace | None = None
    worker: Worker = field(default_factory=Worker)
    results: Memo = field(default_factory=Memo)  # of the present experiment
    kept: dict[str, Any] = field(default_factory=dict)
    callbacks: list[object] = field(default_factory=list)
    clicks: set[str] = field(default_factory=set)  # the buttons whose callbacks have just run
    released: Event = field(default_factory=Event)


def open_desk(project_id: str | None, session_id: str) -> Desk:
    """Streamlit keeps a closed tab's session until others push it out, so the desk clears itself."""
    desk = Desk(project_id)
    Thread(target=_clear_when_left, args=(desk, session_id), daemon=True).start()
    return desk


def _clear_when_left(desk: Desk, session_id: str) -> None:
    missed = 0
    while missed < _LOOKS_AWAY and not desk.released.wait(_LOOK_EVERY):
        missed = 0 if is_connected(session_id) else missed + 1
    desk.released.set()
    desk.worker.close()
    desk.workspace, desk.results, desk.kept, desk.callbacks = None, Memo(), {}, []
    gc.collect()
    with suppress(OSError):  # only glibc holds on to freed memory, and only it has this function
        ctypes.CDLL("libc.so.6").malloc_trim(0)
