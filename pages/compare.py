"""Which classifier is better, and where does each go wrong?"""

from functools import partial

import streamlit as st

from textcls.i18n import _
from textcls.ui.compare import details, mistakes, models, recipe, record
from textcls.ui.controls import refusals
from textcls.ui.sections import open_workspace, tabs

work = open_workspace()
verdict = st.container()
on = recipe.top_row(work)
with st.container(), refusals():
    if on:
        standings = models.side_by_side(work, on, verdict)
        mistakes.documents(work, on)
        details.per_class(standings)
        tabs(
            "compare-tabs",
            {
                _("All three models"): partial(details.summary, work, on),
                _("Most confused classes"): partial(details.confused_pairs, standings),
                _("Tuning curves"): partial(details.tuning_curves, standings),
                _("Would more labels help?"): partial(details.learning_curve, work),
                _("History"): partial(record.history, work),
                _("Report"): partial(record.report, work),
            },
        )
        record.note_trial(work)
