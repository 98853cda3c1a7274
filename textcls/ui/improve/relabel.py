"""The boxes that give a row any class, also a new one."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from textcls.corpus.class_names import spelled_like
from textcls.i18n import _
from textcls.ui.controls import action, key


def class_box(classes: Sequence[str], row: int, give: Callable[[str], object]) -> None:
    def chosen(own: str) -> None:
        if label := spelled_like(st.session_state[own] or "", classes):
            give(label)

    def looks(title: str, name: str) -> dict[str, Any]:
        own = key(f"{name}-{row}")
        hidden = {"label": title, "placeholder": title, "label_visibility": "collapsed", "width": 210}
        return {"key": own, "on_change": action(chosen, own), **hidden}

    if classes:
        st.selectbox(options=classes, index=None, **looks(_("Another class"), "class-of"))
    st.text_input(**looks(_("A new class, then Enter"), "new-class-of"))
