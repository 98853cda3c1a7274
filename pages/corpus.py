"""What did I upload, and is it fit to learn from?"""

from functools import partial

import streamlit as st

from textcls.i18n import _
from textcls.ui import session
from textcls.ui.corpus import classes, health, opening, overview, projects, receipt
from textcls.ui.first_look import work_ahead
from textcls.ui.samples import samples
from textcls.ui.sections import tabs

work = session.workspace()
left, right = st.columns([5, 3], gap="large")
with right:
    opening.uploaders(work)
with left:
    opening.failures()
    if work:
        overview.summary(work)
    else:
        opening.welcome()
if work:
    health.findings(work)
    tabs(
        "corpus-tabs",
        {
            _("Texts"): partial(overview.documents, work),
            _("How it was read"): partial(receipt.reading, work),
            _("Classes"): partial(classes.editor, work),
            _("Projects"): partial(projects.store, work),
        },
    )
    work_ahead(work)
else:
    opening.entrances()
    samples(with_reviews=False)
    if session.store().projects():
        st.subheader(_("Projects"))
        projects.store(None)
