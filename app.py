"""The app: `streamlit run app.py`, or `textcls`."""

import streamlit as st

from textcls.i18n import _
from textcls.ui import server, shell


def main() -> None:
    shell.begin()
    groups = {
        _("Explore"): [
            st.Page("pages/corpus.py", title=_("Corpus"), default=True),
            st.Page("pages/segmentation.py", title=_("Segmentation")),
            st.Page("pages/terms.py", title=_("Terms")),
            st.Page("pages/topics.py", title=_("Topics")),
        ],
        _("Train"): [
            st.Page("pages/label.py", title=_("page\x04Label")),
            st.Page("pages/compare.py", title=_("Compare")),
            st.Page("pages/improve.py", title=_("Improve")),
            st.Page("pages/experiments.py", title=_("Experiments")),
        ],
        _("Use"): [
            st.Page("pages/predict.py", title=_("Predict")),
            st.Page("pages/results.py", title=_("Results")),
        ],
        _("group\x04Learn"): [st.Page("pages/learn.py", title=_("Learn"))],
    }
    shell.show(st.navigation(groups, position="hidden"), groups)


# Without `st.App`, a link straight to a page would skip this file.
app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=shell.apologise)
