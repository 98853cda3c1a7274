"""Labelling a file, or the corpus's own unlabelled rows."""

from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import streamlit as st

from textcls.analysis.overview import corpus_counts
from textcls.corpus.corpus import File
from textcls.errors import ChoiceNeeded
from textcls.experiment.experiment import Experiment
from textcls.export.predictions import labelled_file
from textcls.export.tables import TableFormat
from textcls.i18n import _, language
from textcls.labelling.reviews import load_reviews
from textcls.prediction.classifier import Classifier
from textcls.prediction.stats import PredictionSummary
from textcls.project.attachments import Attachment
from textcls.project.uploads import Upload
from textcls.ui import session
from textcls.ui.actions import button
from textcls.ui.address import view
from textcls.ui.controls import choose, switch, uploader
from textcls.ui.downloads import download
from textcls.ui.escaping import markdown
from textcls.ui.figures import chart, grid, table
from textcls.ui.links import next_step
from textcls.ui.sections import folded
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.ui.uploads import ask
from textcls.views import tables
from textcls.views.charts.bars import shares_chart


def given_texts() -> Upload | None:
    given = session.attachment("texts")
    return compute(_delivery, given, revision) if (revision := given.revision) else None


def label_many(work: Workspace | None, classifier: Classifier, precision: float) -> None:
    given, viewing = session.attachment("texts"), view()

    def receive(files: tuple[File, ...]) -> None:
        given.save(Upload(files).files)
        viewing.pop("source", None)

    counts = compute(corpus_counts, work.experiment) if work else None
    left, right = st.columns(2, gap="large", vertical_alignment="bottom")
    with left:
        uploader(_("A file of new texts"), "upload-texts", receive, accept_multiple_files=True)
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        if counts and counts.unlabelled:
            label = _("Label the corpus's {count:,} unlabelled rows", count=counts.unlabelled)
            button(label, "label-corpus", partial(viewing.update, source="corpus"), type="primary")
        kinds: dict[TableFormat, str] = {"xlsx": "Excel (.xlsx)", "csv": "CSV"}
        kind = switch(_("Download as"), "labelled-kind", kinds, label_visibility="visible")
    source: Upload | Experiment | None = None
    if viewing.get("source") == "corpus":
        source = work.experiment if work and counts and counts.unlabelled else None
    elif revision := given.revision:
        with st.container(horizontal=True, vertical_alignment="center"):
            button(
                _("Close the file"),
                f"close-texts-{revision}",
                given.remove,
                type="tertiary",
                icon=":material/close:",
            )
            source = compute(_delivery, given, revision)
            note(", ".join(file.name for file in source.files[:3]))
    if source is None:
        return
    reviews = tuple(
        item for item in load_reviews(session.attachment("reviews")).items() if item[1] is not None
    )
    try:
        content, labelled = compute(
            _labelled, language.get(), classifier, source, kind, precision, work and work.project, reviews
        )
    except ChoiceNeeded as question:
        assert isinstance(source, Upload)
        upload = source
        ask(question, upload.options, "texts", partial(given.save, upload.files))
        return
    _outcome(labelled, content, kind, isinstance(source, Experiment))
    if reviews and isinstance(source, Upload):
        note(
            _("The last column, final_label, has your own label where there is one, and else the prediction.")
        )
    if labelled.unsure:
        next_step(
            "label",
            _("Review the doubtful rows"),
            tab="3",
            precision=f"{100 * precision:.0f}",
            source="file" if isinstance(source, Upload) else "corpus",
        )
    if isinstance(source, Upload):
        _text_column(source, labelled)
    st.subheader(_("The first rows"))
    grid(tables.predictions_table(labelled), height=283)
    _shares(labelled, counts.classes if counts and isinstance(source, Experiment) else {})


def _labelled(_language: str, *inputs: Any) -> tuple[bytes, PredictionSummary]:
    """The language names the file's new columns."""
    return labelled_file(*inputs)


def _delivery(given: Attachment, _revision: int) -> Upload:
    return Upload(*given.load())


def _outcome(labelled: PredictionSummary, content: bytes, kind: TableFormat, whole_corpus: bool) -> None:
    headline(labelled.headline)
    note(labelled.against_labels)
    for warning in labelled.warnings:
        st.warning(markdown(warning), icon=":material/warning:")
    download(
        _("Download the labelled file"),
        f"{PurePosixPath(labelled.name).stem}-labelled.{kind}",
        lambda: content,
        "labelled",
        type="primary",
    )
    note(
        _(
            "It has all your rows and columns. The answers are in predicted_label, confidence "
            "and needs_review."
        ),
        labelled.several
        and _("The confidence is that of the whole set; label_confidences has each label's own."),
        labelled.several and _("[] means that no label applies."),
        whole_corpus
        and _(
            "The last column, final_label, has your own label where there is one, and else the prediction."
        ),
    )


def _text_column(upload: Upload, labelled: PredictionSummary) -> None:
    def again(text: tuple[str, ...]) -> None:
        session.attachment("texts").save(upload.files, replace(upload.options, text=text))

    names = {labelled.text: ", ".join(labelled.text)} | {(name,): name for name in labelled.columns}
    if len(names) > 1:
        choose(_("Text column"), "labelled-text", labelled.text, names, again, width=280)


def _shares(labelled: PredictionSummary, already: dict[str, int]) -> None:
    st.subheader(_("How many in each class"))
    note(
        _(
            "Counting the labels is biased when the mix differs from training's. The corrected figures "
            "allow for the model's mistakes, with 95% intervals."
        ),
        labelled.several and _("A text can have several labels, so the shares need not add up to 100%."),
    )
    chart(shares_chart(labelled.classes, labelled.shares), "class-shares", _("How many in each class"))
    folded(
        _("The counts, as a table"),
        "class-counts",
        table,
        tables.shares_table(labelled, already),
        "class-counts",
    )
    title = (
        _("Closer estimates from your own labels, by month or by shop")
        if already
        else _("Break these down by month or by shop")
    )
    next_step("results", title, source="corpus" if already else "file")
