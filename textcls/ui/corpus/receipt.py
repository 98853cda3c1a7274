"""How the files were read, with a control for each choice."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

import streamlit as st

from textcls.corpus.corpus import Layout
from textcls.i18n import _
from textcls.project.uploads import Upload
from textcls.reading.sources.decoding import CHOICES
from textcls.ui import uploads
from textcls.ui.controls import bound, choose, listed
from textcls.ui.figures import table
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views import tables, wording

_SEPARATORS = (",", "\t", ";", "|", " ", "")


def reading(work: Workspace) -> None:
    corpus, test = work.experiment.own, work.experiment.test
    if work.project.has_files():
        _controls(work)
        note(_("A change reads the files again."))
    table(tables.preview_table(corpus), "preview")
    for name, read in (("skipped", corpus), ("skipped-in-test", test)):
        if read and read.receipt.skipped:
            table(tables.skipped_table(read.receipt), name)
    if test:
        st.markdown(f"**{_('Test corpus')}**")
        table(tables.reading_table(test.receipt), "test-reading")
        table(tables.preview_table(test), "test-preview")


def _controls(work: Workspace) -> None:
    corpus, options = work.experiment.own, work.project.options()
    receipt = corpus.receipt

    def again(name: str, value: Any) -> None:
        # Another layout, sheet, separator or header gives other columns.
        kept = (
            options
            if name in ("text", "label", "encoding", "paragraphs", "multilabel")
            else replace(options, text=(), label=None)
        )
        uploads.receive("corpus", Upload(work.project.files(), replace(kept, **{name: value}), work.project))

    def option(label: str, name: str, value: Any, names: dict[Any, str]) -> None:
        choose(label, f"read-{name}", value, names, partial(again, name))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        option(
            _("Layout"),
            "layout",
            receipt.layout,
            {layout: wording.layout_name(layout) for layout in get_args(Layout)},
        )
        if receipt.encodings:
            found = (
                {None: _("detected: {names}", names=", ".join(receipt.encodings))}
                if not options.encoding
                else {None: _("automatic")}
            )
            option(
                _("Encoding"),
                "encoding",
                options.encoding,
                found | {name: name for name in (*CHOICES, options.encoding) if name},
            )
        if len(receipt.sheets) > 1:
            option(_("Sheet"), "sheet", receipt.sheet, listed(receipt.sheets))
        if receipt.separator is not None:
            names = {mark: wording.separator_name(mark) for mark in (receipt.separator, *_SEPARATORS)}
            option(_("Separator"), "separator", receipt.separator, names)
        if receipt.header is not None:
            option(_("Header row"), "header", receipt.header, {True: _("yes"), False: _("no")})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if receipt.layout == "table":
            bound(
                st.multiselect,
                _("Text columns"),
                "read-text",
                list(receipt.text),
                lambda columns: again("text", tuple(columns)),
                options=list(corpus.columns),
                select_all=False,
            )
            option(
                _("Label column"),
                "label",
                receipt.label or (None if receipt.ticks else ""),
                {
                    **({None: _("a 0/1 column per label")} if receipt.ticks else {}),
                    "": _("none"),
                    **listed(corpus.columns),
                },
            )
            kinds = {several: wording.labels_per_text(several) for several in (False, True)}
            option(_("Labels in the file"), "multilabel", receipt.multilabel, kinds)
        bound(
            st.toggle,
            _("Classify paragraphs"),
            "read-paragraphs",
            options.paragraphs,
            partial(again, "paragraphs"),
            help=_("Each paragraph becomes a document. Those of one text stay on one side of every split."),
        )
