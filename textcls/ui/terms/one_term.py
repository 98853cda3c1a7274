"""The term that was clicked: its arithmetic, and the way to be rid of it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from textcls.analysis.term_arithmetic import Arithmetic, arithmetic
from textcls.analysis.terms import Scope, Term
from textcls.corpus.edits import rewrite
from textcls.i18n import _
from textcls.ui.actions import button
from textcls.ui.address import token
from textcls.ui.controls import listed, pick
from textcls.ui.figures import table
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.ui.undo import undo_last
from textcls.views.tables import Table

CHOICE = "weighed"


def section(work: Workspace, scope: Scope, terms: Sequence[Term]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = listed((term.term for term in terms), _("Click a bar, or choose here"))
        term = pick(_("How a term gets its weight"), CHOICE, names, width=280)
        if term and " " not in term:  # a stop word of several words would stop each
            old = work.experiment.settings.stopwords
            hide = partial(work.record, *rewrite("stopwords", old, [*old, term]))
            hint = _("Makes it a stop word, so the models no longer see it either.")
            button(
                _("Hide this term"), f"hide-{token(term)}", hide, icon=":material/visibility_off:", help=hint
            )
        undo_last(work)
    if term:
        _steps(work, compute(arithmetic, work.experiment, scope, term))


def _steps(work: Workspace, found: Arithmetic) -> None:
    formula, total = work.experiment.settings.tf, float(found.weights.sum())
    n, df = found.corpus, found.frequency
    idf = f"ln({n} / {df})" if formula == "textbook" else f"ln((1 + {n}) / (1 + {df})) + 1"
    tf = {"sublinear": _("1 + ln(count)"), "raw": _("count"), "textbook": _("count / length")}[formula]
    note(
        _(
            "It stands in {df:,} of {n:,} documents, so IDF = {sum} = {idf:.4f}.",
            df=df,
            n=n,
            sum=idf,
            idf=found.idf,
        ),
        _("TF = {formula}.", formula=tf),
        formula != "textbook"
        and _("A document's norm is the root of the sum of the squares of all its TF × IDF."),
        _(
            "The weights below add up to {total:.4f}. Divided by {count:,} documents, that is {mean:.4f}.",
            total=total,
            count=found.in_scope,
            mean=total / found.in_scope,
        ),
    )
    columns = {_("Count"): found.counts, "TF": found.tf, "TF × IDF": found.products}
    if formula != "textbook":
        columns |= {_("Norm"): found.lengths, _("Weight"): found.weights}
    sources = (work.experiment.own.sources[row] for row in found.rows.tolist())
    rows = zip(sources, *(column.tolist() for column in columns.values()), strict=True)
    table(Table((_("Source"), *columns), list(rows)), "term-arithmetic", digits=4)
