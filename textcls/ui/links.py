"""Links to other pages."""

import streamlit as st

from textcls.i18n import _


def next_step(page: str, label: str, **view: str) -> None:
    st.page_link(f"pages/{page}.py", label=label, icon=":material/arrow_forward:", query_params=view or None)


def ways_to_labels() -> None:
    with st.container(horizontal=True):
        next_step("topics", _("Find topics"))
        next_step("label", _("Label texts"))
        next_step("corpus", _("Choose the label column"), tab="1")
