"""A download is an action: its click reruns the page, so the file is made from the project as it stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from textcls.errors import InputError
from textcls.project.project import State
from textcls.ui import outbox, session
from textcls.ui.actions import button, refuse
from textcls.ui.components import mount
from textcls.ui.tab_state import Download


def download(
    label: str, file_name: str, make: Callable[[], bytes | str], name: str = "", **looks: Any
) -> None:
    name, wanted = f"download-{name or file_name}", session.downloads()

    def content() -> bytes:
        made = make()
        return made.encode(errors="replace") if isinstance(made, str) else made

    fresh = Download(file_name, content, _state())
    button(label, name, partial(wanted.__setitem__, name, fresh), icon=":material/download:", **looks)
    if name in wanted:
        wanted[name] = fresh


def deliver() -> None:
    """Makes the files that were asked for, on whichever page the user has gone on to."""
    wanted = session.downloads()
    for name, asked in list(wanted.items()):
        try:
            if asked.state != _state():
                raise InputError(
                    "The project changed before {name} was made. Download it again.", name=asked.file_name
                )
            ready = outbox.put(session.run(asked.content)), asked.file_name
            st.session_state.ready.append(ready)
            with st.session_state.unseen:
                _fetch(*ready)
        except InputError as error:
            with st.session_state.declined:
                refuse(error.message)
        del wanted[name]


def _state() -> State | None:
    work = session.workspace()
    return work.state if work else None


def resume() -> None:
    """A rerun may have come before the browser saw a file."""
    st.session_state.ready = [ready for ready in st.session_state.get("ready", []) if outbox.holds(ready[0])]
    for ready in st.session_state.ready:
        _fetch(*ready)


def _fetch(address: str, file_name: str) -> None:
    mount("download", address, {"address": address, "name": file_name})
