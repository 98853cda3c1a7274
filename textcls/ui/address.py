"""The address names the project and the view, so a reload, the back button and a second tab show the same.

A rerun can carry an address that is a moment old. So the tab's session holds the view, and takes it from
an address only if that is none which it has just sent.
"""

import re
from typing import TypeAlias
from zlib import crc32

import streamlit as st

View: TypeAlias = dict[str, str]
_NOT_THE_VIEW = ("project", "lang")


def named_project() -> str | None:
    return st.query_params.get("project")


def arrive(page: str) -> None:
    """A link to a page names no project, and finds the view as it was left."""
    given, sent = (page, st.query_params.to_dict()), st.session_state.setdefault("addresses", [])
    st.session_state.page = page
    if given in sent:
        del sent[: sent.index(given)]
        return
    sent[:] = [given]
    if named_project() not in (None, st.session_state.get("project")):
        return
    if named_project():
        view().clear()
    view().update({name: value for name, value in given[1].items() if name not in _NOT_THE_VIEW})


def view() -> View:
    """What this page shows of this project: its tab, its page of a list, its choices."""
    views: dict[tuple[str | None, str | None], View] = st.session_state.setdefault("views", {})
    return views.setdefault((st.session_state.get("project"), st.session_state.get("page")), {})


def publish() -> None:
    named = {"project": st.session_state.get("project"), "lang": st.session_state.get("chosen_language")}
    wanted = {name: value for name, value in {**named, **view()}.items() if value}
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)
        st.session_state.addresses.append((st.session_state.page, wanted))


def token(value: object) -> str:
    """A short name for a choice. Users' words become a number, since addresses end up in logs."""
    written = repr(value).strip("'")
    return written if re.fullmatch(r"[a-z-]{1,12}", written) else f"{crc32(repr(value).encode()):08x}"


def number(name: str, default: int) -> int:
    written = view().get(name, "")
    return int(written) if re.fullmatch(r"[0-9]{1,9}", written) else default
