"""Which classifier is better, and where does each go wrong?"""

from functools import partial

import streamlit as st

from textcls.i18n import _
from textcls.ui.actions import refusals
from textcls.ui.compare import details, mistakes, models, paper, record, settings
from textcls.ui.sections import open_workspace, tabs

work = open_workspace()
verdict = st.container()
on = settings.top_row(work)
with st.container(), refusals():
    if on:
        panels = models.side_by_side(work, on, verdict)
        extras = {
            _("All models"): partial(details.summary, work, on),
            _("Most confused classes"): partial(details.confused_pairs, panels),
            _("Figures for a paper"): partial(paper.figures, panels, on),
            _("Would more labels help?"): partial(details.learning_curve, work),
            _("History"): partial(record.history, work),
            _("Report"): partial(record.report, work),
        }
        if len(work.experiment.plan.classes) > details.MANY_CLASSES:  # too many to read in a matrix
            extras.pop(_("Most confused classes"))()
        mistakes.documents(work, on)
        details.per_class(panels)
        tabs("compare-tabs", extras)
        record.note_run(work)
