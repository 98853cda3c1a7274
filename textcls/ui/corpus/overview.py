"""A corpus at a glance, and its documents."""

import streamlit as st

from textcls.analysis.overview import corpus_counts, describe_test_set, find_documents
from textcls.export.corpus import corrected_corpus, table_kinds
from textcls.i18n import _
from textcls.ui.controls import listed, pick, remember, switch
from textcls.ui.documents import document_list
from textcls.ui.figures import chart, export_buttons
from textcls.ui.links import next_step
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import document, headline, note
from textcls.views.charts.bars import class_balance, text_lengths
from textcls.views.tables import reading_table


def summary(work: Workspace) -> None:
    experiment = work.experiment
    counts, receipt, test = compute(corpus_counts, experiment), experiment.own.receipt, experiment.test
    headline(
        _(
            "{documents:,} texts in {classes:,} classes",
            documents=counts.documents,
            classes=len(counts.classes),
        )
        if counts.labelled
        else _("{documents:,} texts, without labels so far", documents=counts.documents)
    )
    note(
        counts.labelled and counts.unlabelled and _("Without a label: {count:,}.", count=counts.unlabelled),
        counts.with_several and _("With several labels: {count:,}.", count=counts.with_several),
        counts.none_applies and _("To which no label applies: {count:,}.", count=counts.none_applies),
        counts.removed and _("Left out by you: {count:,}.", count=counts.removed),
        _("Median length: {length:,} characters.", length=counts.median_length),
    )
    if counts.unlabelled > counts.labelled:
        with st.container(horizontal=True):
            next_step("topics", _("Find topics"))
            next_step("label", _("Label texts"))
    note(compute(describe_test_set, experiment))
    note(" · ".join(f"{name}: {value}" for name, value in reading_table(receipt).rows))
    if skipped := len(receipt.skipped) + (len(test.receipt.skipped) if test else 0):
        st.warning(
            _("Rows or files skipped: {count:,}. “How it was read” lists them.", count=skipped),
            icon=":material/warning:",
        )
    places = st.columns(2 if counts.classes else 1)
    if counts.classes:
        with places[0]:
            chart(class_balance(counts.classes, counts.all_classes), "classes", _("Texts per class"))
    with places[-1]:
        chart(text_lengths(counts.lengths), "lengths", _("Text lengths"))


def documents(work: Workspace) -> None:
    experiment = work.experiment
    counts = compute(corpus_counts, experiment)
    left, right = st.columns([3, 1])
    query = left.text_input(_("Search the texts"), **remember("search"))
    with right:
        names = listed(counts.classes, _("All classes"))
        label = pick(
            _("Class"), "shown-class", names | ({"": _("Without a label")} if counts.unlabelled else {})
        )
    row = document_list(experiment, compute(find_documents, experiment, query, label), "documents")
    if row is not None:
        document(experiment.own.texts[row])
    with st.container(horizontal=True):
        corpus_download(work, _("Whole corpus"), "corpus")


def corpus_download(work: Workspace, label: str, name: str) -> None:
    experiment, layouts = (
        work.experiment,
        {False: _("Labels in one column"), True: _("A 0/1 column per label")},
    )
    ticked = experiment.labelling.several and switch(_("Labels"), "ticked", layouts)
    export_buttons(label, name, lambda: corrected_corpus(experiment, ticked), table_kinds(experiment))
