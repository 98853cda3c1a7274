"""The box that gives a row any class, also a new one."""

from collections.abc import Callable, Sequence

import streamlit as st

from textcls.corpus.class_names import spelled_like
from textcls.i18n import _
from textcls.ui.controls import action, key


def class_box(classes: Sequence[str], row: int, give: Callable[[str], object]) -> None:
    own = key(f"class-of-{row}")

    def chosen() -> None:
        if label := spelled_like(st.session_state[own] or "", classes):
            give(label)

    st.selectbox(
        _("Another class"),
        classes,
        index=None,
        accept_new_options=True,
        placeholder=_("Another class, or type a new one"),
        label_visibility="collapsed",
        key=own,
        on_change=action(chosen),
        width=280,
    )
