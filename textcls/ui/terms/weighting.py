"""How terms are weighed, and the matrix to take away."""

from typing import get_args

import streamlit as st

from textcls.analysis.terms import term_table
from textcls.export.corpus import matrix_archive, vocabulary
from textcls.features.tfidf import Formula
from textcls.i18n import _
from textcls.ui.controls import bound, setting, setting_choice
from textcls.ui.downloads import download
from textcls.ui.figures import export_buttons
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views.wording import setting_name


def settings(work: Workspace) -> None:
    experiment = work.experiment
    with st.container(horizontal=True):
        hint = _("Sublinear: 1 + log(count). Textbook: (count / length) × log(N / df).")
        setting_choice(work, setting_name("tf"), "tf", get_args(Formula), help=hint)
        setting_choice(
            work,
            setting_name("ngrams"),
            "ngrams",
            (1, 2, 3),
            help=_("2 also counts pairs of neighbouring words."),
        )
        hint = _("Drops terms that stand in fewer texts than this.")
        setting(work, st.number_input, "min_df", "min_df", min_value=1, max_value=1_000_000, help=hint)
        bound(
            st.number_input,
            "max_df",
            "max_df",
            float(experiment.settings.max_df),
            lambda share: work.change(max_df=round(share, 3)),
            min_value=0.001,
            max_value=1.0,
            step=0.05,
            help=_("Drops terms that stand in more than this share of the texts."),
        )
    terms = compute(term_table, experiment)
    note(_("The vocabulary has {count:,} terms. The models use these settings too.", count=len(terms.names)))
    with st.container(horizontal=True):
        export_buttons(
            _("Vocabulary"),
            "vocabulary",
            lambda: vocabulary(terms),
            ("xlsx", "csv") if len(terms.names) < 1_000_000 else ("csv",),
        )
        download(_("TF-IDF matrix (.zip)"), "tfidf.zip", lambda: matrix_archive(experiment, terms))
