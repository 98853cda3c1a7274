"""The parts of a page: tabs, folded parts, pages of a list, and what a page lacks."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from textcls.i18n import _
from textcls.ui import session
from textcls.ui.actions import choice_key, key, refusals
from textcls.ui.address import number, view
from textcls.ui.controls import bound, showing
from textcls.ui.links import next_step
from textcls.ui.samples import samples
from textcls.ui.tab_state import Workspace


def tabs(name: str, sections: Mapping[str, Callable[[], object]]) -> None:
    """Only the open tab runs. `?tab=2` in an address opens the third."""
    titles, viewing = list(sections), view()
    title = titles[place if (place := number("tab", 0)) < len(titles) else 0]
    own = showing(choice_key(name), title)
    shown = st.tabs(
        titles, key=own, on_change=lambda: viewing.update(tab=str(titles.index(st.session_state[own])))
    )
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


def page_of(length: int, size: int, name: str, listing: int | None = None) -> slice:
    """The part of a long list to show now. The page stays, unless `listing` says that it is another list."""
    pages, name, viewing = -(-length // size), f"{name}-page", view()
    of = "" if listing is None else f"{listing:x}"
    page = max(min(number(name, 1), pages), 1) if viewing.get(f"{name}-of", "") == of else 1
    if pages > 1:
        bound(
            lambda _label, **options: st.pagination(pages, **options),
            "",
            f"{name}-{pages}",
            page,
            lambda new: viewing.update({name: str(new), f"{name}-of": of}),
        )
    return slice((page - 1) * size, page * size)


def corpus_needed() -> None:
    st.info(_("This page needs a corpus. Upload one, or try a sample."), icon=":material/info:")
    next_step("corpus", _("Go to Corpus"))
    samples()


def open_workspace() -> Workspace:
    """Without a corpus, the page says so and ends."""
    work = session.workspace()
    if work is None:
        corpus_needed()
        session.refusals().clear()
        st.stop()
    return work
