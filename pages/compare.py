"""Which classifier is better, and where does each go wrong?"""

from functools import partial

import streamlit as st

from textcls.i18n import _
from textcls.ui.actions import refusals
from textcls.ui.compare import details, mistakes, models, paper, record, settings
from textcls.ui.first_look import first_look, scores
from textcls.ui.sections import open_workspace, tabs

work = open_workspace()
controls = st.container(horizontal=True, vertical_alignment="center")
with st.container(), refusals():
    with first_look(work, scores):
        on = settings.top_row(work, controls)
        panels = models.side_by_side(work, on, controls)
    with st.container():
        details.blend(work, on)
    mistakes.documents(work, on)
    models.method(work, on, panels["nb"])
    extras = {
        _("Scores per class"): partial(details.per_class, panels),
        _("All models"): partial(details.summary, work, on),
        _("Most confused classes"): partial(details.confused_pairs, panels),
        _("Figures for a paper"): partial(paper.figures, panels, on),
        _("Would more labels help?"): partial(details.learning_curve, work),
        _("History"): partial(record.history, work),
        _("Report"): partial(record.report, work, on),
    }
    tabs("compare-tabs", extras)
    record.note_run(work)
