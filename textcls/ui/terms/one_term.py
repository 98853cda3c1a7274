"""The term that was clicked: its arithmetic, and the way to be rid of it."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import streamlit as st

from textcls.analysis.term_arithmetic import Arithmetic, arithmetic
from textcls.analysis.terms import Scope, Term
from textcls.corpus.edits import rewrite
from textcls.i18n import _
from textcls.ui.actions import button
from textcls.ui.address import token, view
from textcls.ui.controls import listed, pick
from textcls.ui.figures import chart, clicked_point, table
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.ui.undo import undo_last
from textcls.views.charts.bars import term_bars
from textcls.views.tables import Table

_CHOICE, _MOST_SHOWN = "weighed", 200


def bars(terms: Sequence[Term], colour: str) -> None:
    """The view holds the choice, so each choice has a chart of its own that shows it."""
    viewing, tokens = view(), [token(term.term) for term in terms]
    chosen = viewing.get(_CHOICE)
    figure, own = term_bars(terms, colour, _("Mean TF-IDF")), token((tokens, chosen))
    if chosen in tokens:
        figure.update_traces(marker_opacity=[1 if one == chosen else 0.45 for one in tokens])

    def clicked() -> None:
        if point := clicked_point(own):
            viewing[_CHOICE] = tokens[point["point_index"]]

    chart(figure, "top-terms", _("Mean TF-IDF"), own, on_select=clicked, selection_mode="points")


def section(work: Workspace, scope: Scope, terms: Sequence[Term]) -> bool:
    """Whether a term is chosen."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = listed((term.term for term in terms), _("Click a bar, or choose here"))
        term = pick(_("How a term gets its weight"), _CHOICE, names, width=280)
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
    return bool(term)


def _steps(work: Workspace, found: Arithmetic) -> None:
    formula, total = work.experiment.settings.tf, float(found.weights.sum())
    n, df = found.corpus, found.frequency
    idf = f"ln({n} / {df})" if formula == "textbook" else f"ln((1 + {n}) / (1 + {df})) + 1"
    tf = {"sublinear": _("1 + ln(count)"), "raw": _("count"), "textbook": _("count / length")}[formula]
    note(
        _(
            "It stands in {df:,} of {n:,} texts, so IDF = {sum} = {idf:.4f}.",
            df=df,
            n=n,
            sum=idf,
            idf=found.idf,
        ),
        _("TF = {formula}.", formula=tf),
        formula != "textbook"
        and _("A text's norm is the root of the sum of the squares of all its TF × IDF."),
        _(
            "Its weights add up to {total:.4f}. Divided by {count:,} texts, that is {mean:.4f}.",
            total=total,
            count=found.in_scope,
            mean=total / found.in_scope,
        ),
        len(found.rows) > _MOST_SHOWN and _("The table has the first {count} texts.", count=_MOST_SHOWN),
    )
    columns = {_("Count"): found.counts, "TF": found.tf, "TF × IDF": found.products}
    if formula != "textbook":
        columns |= {_("Norm"): found.lengths, _("Weight"): found.weights}
    sources = (work.experiment.own.sources[row] for row in found.rows.tolist())
    rows = zip(sources, *(column.tolist() for column in columns.values()), strict=True)
    table(Table((_("Source"), *columns), list(islice(rows, _MOST_SHOWN))), "term-arithmetic", digits=4)
