"""The sample corpora, one click away."""

import csv
from io import StringIO
from typing import Any

import streamlit as st

from textcls.corpus.corpus import File, ReadOptions
from textcls.i18n import _
from textcls.paths import SAMPLES
from textcls.project.uploads import Upload
from textcls.ui import uploads
from textcls.ui.actions import button
from textcls.ui.text import note


def sample_button(label: str, name: str, page: str = "", labelled: bool = True, **view: Any) -> None:
    """Opens the sample as a new project, and then `page` with this view."""

    def load() -> None:
        file = File(name, SAMPLES / name if labelled else _without_labels(name))
        uploads.receive("corpus", Upload((file,), ReadOptions(label=None if labelled else "")))
        st.session_state.bound_for = (page, view) if page else None

    button(label, f"sample-{name}-{page}", load, type="primary" if page else "secondary")


def samples(with_reviews: bool = True) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if with_reviews:
            sample_button(_("Sample: takeaway reviews"), "reviews.csv")
        sample_button(_("Sample: news"), "news.csv")
        sample_button(_("Sample: customer tickets"), "tickets.csv")
        note(_("The samples are in Chinese, model-written and model-labelled."))


def go_on() -> None:
    """Once the sample is open."""
    if bound_for := st.session_state.pop("bound_for", None):
        st.switch_page(f"pages/{bound_for[0]}.py", query_params=bound_for[1])


def _without_labels(name: str) -> bytes:
    rows = csv.reader(StringIO((SAMPLES / name).read_text("utf-8-sig")))
    csv.writer(text := StringIO()).writerows(row[:-1] for row in rows)
    return text.getvalue().encode()
