"""A download is an action: its click reruns the page, so the file is made from the project as it stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from textcls.i18n import language
from textcls.ui import outbox, session
from textcls.ui.actions import button, key, refusals
from textcls.ui.components import mount


def download(
    label: str, file_name: str, make: Callable[[], bytes | str], name: str = "", **looks: Any
) -> None:
    name, wanted, spoken = f"download-{name or file_name}", session.downloads(), language.get()

    def content() -> bytes:
        language.set(spoken)
        made = make()
        return made.encode(errors="replace") if isinstance(made, str) else made

    button(label, name, partial(wanted.add, key(name)), icon=":material/download:", **looks)
    if key(name) in wanted:
        with refusals():
            ready = outbox.put(session.run(content)), file_name
            st.session_state.setdefault("ready", []).append(ready)
            with st.session_state.unseen:
                _fetch(*ready)
        wanted.discard(key(name))


def resume() -> None:
    """A rerun may have come before the browser saw a file."""
    st.session_state.ready = [ready for ready in st.session_state.get("ready", []) if outbox.holds(ready[0])]
    for ready in st.session_state.ready:
        _fetch(*ready)


def _fetch(address: str, file_name: str) -> None:
    mount("download", address, {"address": address, "name": file_name})
