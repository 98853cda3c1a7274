"""The parts of a page: tabs, folded parts, pages of a list, and what a page lacks."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from textcls.i18n import _
from textcls.ui import session
from textcls.ui.controls import key, refusals
from textcls.ui.desk import Workspace


def tabs(name: str, sections: Mapping[str, Callable[[], object]], first: int = 0) -> None:
    """Only the open tab runs. `?tab=2` in a link opens the third."""
    titles = list(sections)
    if linked := {str(place): title for place, title in enumerate(titles)}.get(
        st.query_params.pop("tab", "")
    ):
        st.session_state[key(name)] = linked
    shown = st.tabs(titles, default=titles[first], key=key(name), on_change="rerun")
    for tab, section in zip(shown, sections.values(), strict=True):
        if tab.open:
            with tab, refusals():
                section()


def folded(label: str, name: str, section: Callable[..., object], *arguments: Any) -> None:
    """An expander that runs only while it is open."""
    expander = st.expander(label, key=key(name), on_change="rerun")
    if expander.open:
        with expander, refusals():
            section(*arguments)


def page_of(length: int, size: int, name: str) -> slice:
    """The part of a long list to show now."""
    pages = -(-length // size)
    page = st.pagination(pages, key=key(f"{name}-{pages}")) if pages > 1 else 1
    return slice((page - 1) * size, page * size)


def corpus_needed() -> None:
    st.info(_("This page needs a corpus. Upload one, or try a sample."), icon=":material/info:")
    st.page_link("pages/corpus.py", label=_("Go to Corpus"), icon=":material/arrow_forward:")


def open_workspace() -> Workspace:
    """Without a corpus, the page says so and ends."""
    work = session.workspace()
    if work is None:
        corpus_needed()
        st.stop()
    return work


def labels_needed() -> None:
    """The ways on, for a corpus that nothing can be learned from."""
    with st.container(horizontal=True):
        st.page_link("pages/corpus.py", label=_("Go to Corpus"), icon=":material/arrow_forward:")
        st.page_link(
            "pages/improve.py",
            label=_("Label documents"),
            icon=":material/arrow_forward:",
            query_params={"tab": "1"},
        )
