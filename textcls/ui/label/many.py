"""Search, untick the misfits, and label the rest. A search can be kept as a rule."""

from functools import partial
from typing import Any

import streamlit as st

from textcls.corpus.corpus import cell_text
from textcls.i18n import _
from textcls.labelling.codebook import codebook
from textcls.labelling.rules import Rule, keeping, open_to, record_of, rules
from textcls.labelling.search import Search, search_rows
from textcls.ui.actions import button, confirmed_text
from textcls.ui.address import token, view
from textcls.ui.checklist import checklist
from textcls.ui.controls import bound_text, listed, pick, switch
from textcls.ui.escaping import plain
from textcls.ui.label.codebook import add_class
from textcls.ui.sections import page_of
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.ui.undo import undo_last

_PAGE, _MOST_VALUES = 30, 500


def section(work: Workspace) -> None:
    experiment = work.experiment
    left, right = st.columns([5, 2], gap="large")
    with left:
        search, label = _search(work), _class(work)
        kept = compute(rules, experiment)
        rows = compute(search_rows, experiment, search)
        fresh = open_to(experiment, rows, label)
        with st.container(horizontal=True, vertical_alignment="center"):
            note(
                search.query
                and _(
                    "Matches: {count:,}, of which {fresh:,} are still to label.",
                    count=len(rows),
                    fresh=len(fresh),
                )
            )
            if label and len(rows) and Rule(label, search) not in kept:
                keep = partial(work.record, keeping(Rule(label, search)))
                button(
                    _("Keep as a rule"), f"keep-{token((label, search))}", keep, icon=":material/bookmark:"
                )
        place, name = st.container(), token((label, search))
        part = page_of(len(fresh), _PAGE, "found", int(name, 16))
        if len(fresh):
            with place:
                checklist(
                    work,
                    name,
                    fresh[part],
                    label,
                    "rule" if label and Rule(label, search) in kept else "search",
                )
    with right:
        undo_last(work)
        for rule in kept:
            _rule(work, rule)


def _ways() -> dict[Any, str]:
    return {
        "words": _("By words"),
        "pattern": _("Pattern"),
        "likeness": _("Like a text"),
        "column": _("Column"),
    }


def _search(work: Workspace) -> Search:
    """Its words are kept in the project, since an address ends up in logs."""
    corpus, by = work.experiment.own, switch(_("Find by"), "by", _ways())
    if by == "column":
        with st.container(horizontal=True):
            others = [name for name in corpus.columns if name not in corpus.receipt.text]
            if not others:
                note(_("This corpus has no other column."))
                return Search("words", "")
            column = pick(_("Column"), "column", listed(others))
            values = sorted({cell_text(cell).strip() for cell in set(corpus.columns[column])} - {""})
            return Search(by, pick(_("Value"), "value", listed(values[:_MOST_VALUES] or [""])), column)
    titles = {
        "words": _("Any of these words. A minus before a word leaves its texts out"),
        "pattern": _("A regular expression, such as 等了.{{1,4}}小时"),
        "likeness": _("A text like the ones that you are looking for"),
    }
    query = str(work.state.settings.get("search") or "")
    bound_text(
        st.text_input,
        titles[by],
        f"search-{by}",
        query,
        lambda new: work.project.set_settings({"search": new}),
    )
    return Search(by, query)


def _class(work: Workspace) -> str | None:
    classes = list(compute(codebook, work.experiment))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        label: str | None = pick(_("Class"), "class", listed(classes, _("Choose…")), width=260)
        confirmed_text(
            _("A new class, then Enter"), _("Add"), "new-class", partial(add_class, work, "class"), width=220
        )
    return label


def _rule(work: Workspace, rule: Rule) -> None:
    record, search, viewing = compute(record_of, work.experiment, rule), rule.search, view()

    def show() -> None:
        viewing.update({"by": token(search.by), "class": token(rule.label)})
        if search.by == "column":
            viewing.update(column=token(search.column), value=token(search.query))
        else:
            work.project.set_settings({"search": search.query})

    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**{plain(rule.label)}** ← {plain(search.query[:80])}")
        note(
            _("Matches: {count:,}.", count=record.matches),
            _(
                "It agrees with {agreed:,} of {checked:,} labels that it did not suggest ({share:.0%}).",
                agreed=record.agreed,
                checked=record.checked,
                share=record.agreed / record.checked,
            )
            if record.checked
            else _("No confirmed label can judge it yet."),
        )
        with st.container(horizontal=True):
            button(_("Show"), f"show-{token(rule)}", show, type="tertiary")
            button(
                _("Delete"),
                f"drop-{token(rule)}",
                partial(work.record, keeping(rule, False)),
                type="tertiary",
            )
