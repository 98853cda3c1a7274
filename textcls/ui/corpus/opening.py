"""Uploads and samples."""

from functools import partial

import streamlit as st

from textcls.corpus.corpus import File
from textcls.i18n import _
from textcls.paths import SAMPLES
from textcls.project.uploads import Upload
from textcls.reading.limits import MAX_UPLOAD_MB
from textcls.ui import uploads
from textcls.ui.actions import button
from textcls.ui.controls import uploader
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note


def welcome() -> None:
    headline(_("Sort texts into classes, see why, and know how far to trust the result."))
    st.write(
        _(
            "Upload texts with their labels: an Excel or CSV table, a ZIP with a folder per class, "
            "or a text file. Some rows, or all, may still lack a label."
        )
    )
    st.write(_("No file at hand? Start with a sample."))
    samples()


def samples() -> None:
    with st.container(horizontal=True):
        for name, label in (("news.csv", _("Sample: news")), ("tickets.csv", _("Sample: customer tickets"))):
            button(label, name, partial(uploads.receive, "corpus", Upload((File(name, SAMPLES / name),))))
    note(_("The samples are in Chinese, model-written and model-labelled."))


def uploaders(work: Workspace | None) -> None:
    folder = st.session_state.get("as-folder")
    several = "directory" if folder else True
    uploader(
        _("Another corpus") if work else _("Corpus"),
        "upload-corpus",
        uploads.receiver("corpus"),
        accept_multiple_files=several,
        help=_(
            "xlsx, xls, ods, CSV, TSV, JSON, Parquet, text, ZIP or an exported project, up to {limit} MB. "
            "Choose several files at once to read them as one corpus.",
            limit=MAX_UPLOAD_MB,
        ),
    )
    uploader(
        _("Test corpus (optional)"),
        "upload-test",
        uploads.receiver("test"),
        accept_multiple_files=several,
        help=_("Documents that only judge the models. Without them, a fifth of the corpus is held out."),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle(_("Upload a folder"), key="as-folder", help=_("A ZIP of the folder uploads much faster."))
        if work and work.experiment.test:
            remove = partial(work.project.set_test, None, undoable=True, replacing=work.state.test_id)
            button(_("Remove the test corpus"), f"remove-{work.state.test_id}", remove, type="tertiary")
    if uploads.is_waiting("test"):
        note(_("The test corpus is here. Now upload the corpus."))


def failures() -> None:
    uploads.show_failure("corpus")
    uploads.show_failure("test")
