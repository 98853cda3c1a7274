"""A small table that the user edits."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from textcls.i18n import language


def editable(name: str, start: Mapping[str, Sequence[Any]], **options: Any) -> dict[str, list[Any]]:
    """An editor forgets its edits when its tab closes, so it then starts from its latest content."""
    own = f"{name}-{language.get()}"
    if own not in st.session_state:
        st.session_state[f"{own}-start"] = st.session_state.get(f"{own}-latest", start)
    columns = {title: list(cells) for title, cells in st.session_state[f"{own}-start"].items()}
    edited = st.data_editor(columns, key=own, hide_index=True, placeholder="", **options)
    latest = {title: [None if cell != cell else cell for cell in cells] for title, cells in edited.items()}
    st.session_state[f"{own}-latest"] = latest
    return latest
