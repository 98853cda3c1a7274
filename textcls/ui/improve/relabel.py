"""The boxes that give a row any class, also a new one."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from textcls.corpus.class_names import spelled_like
from textcls.corpus.corpus import Label
from textcls.corpus.labels import label_set
from textcls.i18n import _
from textcls.ui.actions import action, confirmed_text, key


def class_box(classes: Sequence[str], target: str, present: Label, give: Callable[[Label], object]) -> None:
    """With several labels, a choice adds that label, or takes it away."""

    def chosen(name: str | None) -> None:
        if label := spelled_like(name or "", classes):
            give(label_set({*present} ^ {label}) if isinstance(present, tuple) else label)

    def looks(title: str) -> dict[str, Any]:
        return {"placeholder": title, "label_visibility": "collapsed", "width": 210}

    if classes:
        own, title = (
            key(f"class-of-{target}"),
            _("Add or remove a label") if isinstance(present, tuple) else _("Another class"),
        )
        picked = action(lambda: chosen(st.session_state.pop(own)))
        st.selectbox(title, classes, None, key=own, on_change=picked, **looks(title))
    title = _("A new class, then Enter")
    confirmed_text(title, _("Add"), f"new-class-of-{target}", chosen, **looks(title))
