"""Agreement between coders, and settling their disagreements."""

from functools import partial

import streamlit as st

from textcls.corpus.edits import Edit, checked_rows
from textcls.corpus.labels import names_in
from textcls.i18n import _
from textcls.labelling.codebook import Entry, with_examples
from textcls.labelling.offers import QUEUE
from textcls.study.agreement import Agreement, agreement, each_pair
from textcls.ui.actions import button
from textcls.ui.address import token
from textcls.ui.controls import bound
from textcls.ui.figures import table, table_download
from textcls.ui.label.card import rows_card, shown, unskip_button
from textcls.ui.links import next_step
from textcls.ui.reports import latex_button
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.views.studies import agreement_headline, agreement_table, pairs_table
from textcls.views.tables import Table
from textcls.views.wording import excerpt, label_name


def section(work: Workspace) -> None:
    corpus, stored = work.experiment.own, work.state.settings.get("coders")
    columns = [name for name in corpus.columns if name not in corpus.receipt.text]
    coders = [name for name in columns if isinstance(stored, list) and name in stored]
    bound(
        st.multiselect,
        _("The coders' columns"),
        "coders",
        coders,
        lambda new: work.project.set_settings({"coders": new}),
        options=columns,
        select_all=False,
        placeholder=_("Choose…"),
    )
    if len(coders) < 2:
        note(
            _(
                "If several people have labelled the same texts, upload a table with a column "
                "for each, and choose them here."
            )
        )
        next_step("corpus", _("Go to Corpus"))
        return
    found = compute(agreement, corpus, tuple(coders))
    headline(agreement_headline(found))
    table(rows := agreement_table(found), "agreement")
    latex_button(rows)
    if len(coders) > 2:
        table(pairs_table(compute(each_pair, corpus, tuple(coders))), "agreement-pairs")
    note(
        _("Brackets hold 95% intervals."),
        _("Agreement is the share of a text's pairs of coders that agree, averaged over the texts."),
        _("Kappa and alpha are 0 for chance and 1 for full agreement."),
    )
    _settle(work, found)


def _settle(work: Workspace, found: Agreement) -> None:
    experiment, texts = work.experiment, work.experiment.own.texts
    labels, passed = (
        experiment.labelling.labels,
        checked_rows(experiment.edits) | experiment.labelling.removed,
    )
    disputed = found.disagreements.tolist()
    left = [row for row in disputed if row not in passed]
    agreed = [
        Edit("label", row, label)
        for row, label in found.undisputed.items()
        if row not in passed and (labels[row] is None or names_in(labels[row]) != names_in(label))
    ]
    headline(_("Disagreements left to settle: {count:,}", count=len(left)))
    with st.container(horizontal=True, vertical_alignment="center"):
        if agreed:
            title = _("Make the {count:,} undisputed codes the corpus's labels", count=len(agreed))
            button(
                title, f"adopt-codes-{len(experiment.edits)}", partial(work.record, *agreed), type="primary"
            )
        unskip_button(work, len(experiment.skipped.intersection(left)))
        note(_("What you choose below becomes that text's label."))
        rows = (
            (
                experiment.own.sources[row],
                *(code or "" for code in found.labels(row).values()),
                label_name(labels[row]),
                excerpt(texts[row], 16_000),
            )
            for row in disputed
        )
        table_download(
            "disagreements", lambda: Table((_("Source"), *found.coders, _("Label"), _("Text")), list(rows))
        )

    def codes(row: int) -> str:
        return " · ".join(f"{coder}: {code}" for coder, code in found.labels(row).items() if code)

    offers = [
        shown(str(row), texts[row], "label", None, labels[row]) | {"note": codes(row)}
        for row in [row for row in left if row not in experiment.skipped][:QUEUE]
    ]
    classes = dict.fromkeys(found.per_class, Entry()) | with_examples(experiment)
    rows_card(work, f"settle-{token(found.coders)}", offers, classes)
