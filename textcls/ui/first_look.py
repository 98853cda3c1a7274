"""A large corpus is worked through ahead of need, and meanwhile a page shows what a sample of it says."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from time import monotonic

import streamlit as st

from textcls.analysis.sampling import is_large, sampled
from textcls.analysis.suspects import audit
from textcls.analysis.terms import class_terms
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.experiment.results import run_evaluation
from textcls.i18n import _
from textcls.models.registry import PAIR
from textcls.ui.figures import plain_table
from textcls.ui.session import ahead, compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline
from textcls.views.tables import Table, summary_table, terms_table
from textcls.views.wording import excerpt, label_name

_PATIENCE = 0.7  # seconds


@contextmanager
def first_look(work: Workspace, look: Callable[[Experiment], Table]) -> Iterator[None]:
    """It stands only if the work within is slow, and only until that ends."""
    place = st.empty()

    def show() -> None:
        with suppress(InputError):
            if sample := sampled(work.experiment):
                found = look(sample)
                with place.container():
                    headline(
                        _(
                            "A first look, from only {count:,} texts. The rest is on its way.",
                            count=len(sample.own),
                        )
                    )
                    plain_table(found)

    st.session_state.first_look = monotonic() + _PATIENCE, show
    try:
        yield
    finally:
        st.session_state.first_look = None
        place.empty()


def work_ahead(work: Workspace) -> None:
    """Every other page begins by segmenting, which can go on while the user reads this one."""
    if compute(is_large, work.experiment.own):
        own = replace(work.experiment)  # a page that asks meanwhile waits in the cache, which shows progress
        ahead(lambda: own.words)


def terms(sample: Experiment) -> Table:
    return terms_table(class_terms(sample, 12))


def scores(sample: Experiment) -> Table:
    return summary_table(run_evaluation(sample, "validation", PAIR))


def suspects(sample: Experiment) -> Table:
    rows = [
        (label_name(s.label), label_name(s.suggested), excerpt(sample.own.texts[s.row]))
        for s in audit(sample)[:8]
    ]
    return Table((_("Label"), _("Suggested"), _("Text")), rows)
