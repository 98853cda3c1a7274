"""Headlines, notes and documents on a page."""

from html import escape

import streamlit as st

from textcls.ui.escaping import html
from textcls.views.wording import joined


def headline(sentence: object) -> None:
    """A page's answer."""
    st.html(html(escape(str(sentence)), "headline", "p"))


def note(*sentences: object) -> None:
    if text := joined(*sentences):
        st.html(html(escape(text), "note", "p"))


def document(text: str, most: int = 5_000) -> None:
    st.html(html(escape(text[:most]) + ("…" if len(text) > most else ""), "document", "div"))


def tag(name: str, colour: str) -> str:
    return html(escape(name), "tag", style=f"--colour: {colour}")
