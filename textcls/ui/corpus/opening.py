"""Uploads and samples."""

from functools import partial

import streamlit as st

from textcls.i18n import _
from textcls.reading.limits import MAX_UPLOAD_MB
from textcls.ui import session, uploads
from textcls.ui.actions import button
from textcls.ui.controls import uploader
from textcls.ui.escaping import html
from textcls.ui.links import next_step
from textcls.ui.samples import sample_button
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note


def welcome() -> None:
    st.html(html("textcls", "brand", "p"))
    headline(_("Sort texts into classes, see why, and know how far to trust the result."))
    note(
        _(
            "Upload an Excel or CSV table, a text file, or a ZIP with a folder per class. Look at its words, "
            "compare naive Bayes with kNN, and label the rest. No text leaves this computer."
        )
        if not session.store().quota
        else _(
            "Upload an Excel or CSV table, a text file, or a ZIP with a folder per class. It "
            "stays on this server."
        )
    )


def entrances() -> None:
    labelled, raw, model, learn = st.columns(4, border=True)
    with labelled:
        _entrance(_("I have labelled texts"), _("Compare the classifiers, and see where each goes wrong."))
        sample_button(_("Try it: 3,000 reviews"), "reviews.csv", "compare")
    with raw:
        _entrance(
            _("I have texts without labels"), _("Find their topics, make classes of them, and label quickly.")
        )
        sample_button(_("Try it: find topics"), "reviews.csv", "topics", labelled=False)
    with model:
        _entrance(
            _("I have a model and new texts"),
            _("Label them, review the doubtful ones, and count each class."),
        )
        sample_button(_("Try it: 1,000 new reviews"), "reviews.csv", "predict", source="corpus")
        next_step("predict", _("Load a saved model"))
    with learn:
        _entrance(_("I want to learn"), _("TF-IDF, naive Bayes and kNN, worked out on six short posts."))
        next_step("learn", _("Open the lessons"))


def _entrance(title: str, line: str) -> None:
    st.html(html(title, "headline", "p") + html(line, "note", "p", "min-height: 3lh; margin-top: .4rem"))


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
        help=_("Texts that only judge the models. Without them, a fifth of the corpus is held out."),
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
