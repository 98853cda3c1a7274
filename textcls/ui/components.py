"""The JavaScript modules in `browser/`, each with its style sheet if it has one."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from textcls.ui.actions import action


def mount(module: str, key: str, data: Mapping[str, object], **callbacks: Any) -> Any:
    """Users' text goes in `data` only, which is never read as code."""
    sources = {kind: _source(f"{module}.{kind}") for kind in ("js", "css")}
    component = st.components.v2.component(module, js=sources["js"], css=sources["css"], isolate_styles=False)
    return component(key=key, data=data, **callbacks)


def acting(
    module: str, key: str, data: Mapping[str, object], save: Callable[[Mapping[str, Any]], None]
) -> None:
    """A module that repeats its changes until their `turn` comes back in its data. Each is saved once."""
    saved = f"{key}-turn"

    def receive(acted: Mapping[str, Any] | None) -> bool:
        if not acted or acted["turn"] == st.session_state.get(saved):
            return False
        st.session_state[saved] = acted["turn"]
        action(save, acted["changes"])()
        return True

    changed = action(lambda: receive(st.session_state[key].get("acted")))
    shown = mount(module, key, {**data, "turn": st.session_state.get(saved)}, on_acted_change=changed)
    if receive(shown.get("acted")):  # no callback has run, as after a reconnect
        st.rerun()


@cache
def _source(name: str) -> str | None:
    file = files("textcls.ui").joinpath("browser", name)
    if not file.is_file():
        return None
    # A component is served as one piece, so the module that it imports is written in that line's place.
    return re.sub(r'import .* from "./(.*)";', lambda line: _source(line[1]) or "", file.read_text("utf-8"))
