"""The pages in their groups, and the step that follows each."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from textcls.analysis.overview import corpus_counts
from textcls.i18n import _
from textcls.ui.escaping import html
from textcls.ui.links import next_step
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace

_FEW_LABELS = 300


def links(groups: dict[str, list[StreamlitPage]]) -> None:
    """Streamlit's own top bar would fold each group into a menu."""
    for title, pages in groups.items():
        with st.container(width="content", gap=None):
            st.html(html(title, "group", "p"))
            with st.container(horizontal=True, gap=None, wrap=False, width="content"):
                for page in pages:
                    st.page_link(page)


def what_follows(page: str, work: Workspace | None) -> None:
    if work is None:
        if page == "learn":
            next_step("corpus", _("Next: try it on texts of your own"))
        return
    counts = compute(corpus_counts, work.experiment)
    to_label = "label" if len(counts.classes) > 1 else "topics"
    to_train = "compare" if len(counts.classes) > 1 and work.experiment.plan.can_learn else to_label
    is_short = counts.unlabelled > counts.labelled < _FEW_LABELS
    following = {
        "": to_label if is_short else "segmentation",
        "segmentation": "terms",
        "terms": to_train,
        "topics": "label" if counts.unlabelled else to_train,
        "label": to_train,
        "compare": to_label if is_short else "improve",
        "improve": "predict",
        "experiments": "predict",
        "predict": "results",
        "results": "label" if counts.unlabelled else "predict",
        "learn": to_train,
    }[page]
    titles = {
        "segmentation": _("Next: see how the texts are cut into words"),
        "terms": _("Next: see which words weigh most"),
        "topics": _("Next: find classes among the topics"),
        "label": _("Next: label more texts"),
        "compare": _("Next: compare the models"),
        "improve": _("Next: check the labels that look wrong"),
        "predict": _("Next: label new texts"),
        "results": _("Next: see how common each class is"),
    }
    is_stuck = to_train != "compare" and page in ("compare", "improve", "experiments", "predict", "results")
    if following != page and not is_stuck:  # a page that cannot work has offered what it lacks
        with st.container(key="next-step"):
            next_step(following, titles[following])
