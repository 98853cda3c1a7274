"""The user's dictionary and stop list."""

import streamlit as st

from textcls.corpus.corpus import File
from textcls.corpus.edits import WordList, rewrite
from textcls.i18n import _
from textcls.reading.read import read_lines
from textcls.ui.controls import bound_text, setting, uploader
from textcls.ui.figures import table
from textcls.ui.session import run
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.tables import Table
from textcls.views.wording import setting_name


def dictionary(work: Workspace) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        word_list(
            work,
            "dictionary",
            _("One entry per line: a word, then its frequency and part of speech if you like"),
        )
    with right:
        _upload(work, "dictionary")
        if entries := run(lambda: work.experiment.feature_spec.segmenting.dictionary):
            rows = [(e.word, "" if e.frequency is None else str(e.frequency), e.tag or "") for e in entries]
            table(Table((_("Word"), _("Frequency"), _("Part of speech")), rows), "dictionary")
        note(_("A frequency of 0 splits a word that the engine keeps whole."))
        label = _("Let textcls suggest new words")
        st.page_link(
            "pages/improve.py", label=label, icon=":material/arrow_forward:", query_params={"tab": "2"}
        )


def stopwords(work: Workspace) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        word_list(work, "stopwords", _("Words that the models never see, one per line"))
    with right:
        _upload(work, "stopwords")
        hint = _("Chinese and English function words. It keeps words such as 不, 好 and 差.")
        setting(work, st.toggle, setting_name("builtin_stopwords"), "builtin_stopwords", help=hint)
        note(
            _(
                "Your own list always applies. It has {count:,} words.",
                count=len(work.experiment.settings.stopwords),
            )
        )


def word_list(work: Workspace, name: WordList, label: str, height: int = 220) -> None:
    old = getattr(work.experiment.settings, name)

    def save(text: str) -> None:
        work.record(*rewrite(name, old, [line.strip() for line in text.split("\n") if line.strip()]))

    bound_text(st.text_area, label, name, "\n".join(old), save, height=height)
    st.button(_("Apply"), f"apply-{name}")  # leaving the box is what saves it


def _upload(work: Workspace, name: WordList) -> None:
    old = getattr(work.experiment.settings, name)

    def add(files: tuple[File, ...]) -> None:
        work.record(*rewrite(name, old, [*old, *read_lines(files[0])]))

    uploader(_("Add from a file"), f"upload-{name}", add)
