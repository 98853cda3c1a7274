"""What are these texts about, and which classes should I have?"""

import streamlit as st

from textcls.i18n import _
from textcls.ui import encoder
from textcls.ui.sections import open_workspace
from textcls.ui.topics import finding, one_topic, overview

work = open_workspace()
answer = st.container()
found = finding.controls(work)
with answer:
    overview.summary(found)
left, right = st.columns([1, 3], gap="large")
with left:
    chosen = overview.choice(work, found)
with right:
    if chosen is not None:
        one_topic.section(work, found, chosen)
overview.picture(work, found)
if work.experiment.settings.encoder is None:
    encoder.suggestion(work, _("A pretrained encoder finds better topics: it knows what words mean."))
