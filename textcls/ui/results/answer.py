"""Which rows are counted, and how common each class is among them."""

import re
from contextlib import suppress
from io import BytesIO

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textcls.corpus.corpus import Label
from textcls.errors import InputError
from textcls.export.predictions import texts_to_label
from textcls.export.report import results_report
from textcls.export.results_book import write_results
from textcls.i18n import _
from textcls.labelling.reviews import load_reviews
from textcls.prediction.classifier import Classifier
from textcls.project.uploads import Upload
from textcls.results.census import Census, census_of, census_of_file
from textcls.results.results import Results, columns_to_count_by, results_of
from textcls.ui import session
from textcls.ui.address import token, view
from textcls.ui.controls import switch
from textcls.ui.downloads import download
from textcls.ui.escaping import markdown
from textcls.ui.figures import chart, clicked_point, table_download
from textcls.ui.links import next_step
from textcls.ui.predict.files import given_texts
from textcls.ui.predict.model import choose_model
from textcls.ui.reports import plot_buttons, report_buttons
from textcls.ui.sections import open_workspace
from textcls.ui.session import compute
from textcls.ui.text import headline, note
from textcls.views import shares
from textcls.views.charts.plots import bars_chart

_MOST_BREAKDOWNS = 5


def counted_rows() -> Census | None:
    """None after saying what is missing."""
    upload, work = given_texts(), session.workspace()
    sources = {"corpus": _("This corpus"), "file": _("The file on Predict")}
    if upload and (work is None or switch(_("Texts"), "source", sources) == "file"):
        classifier, reviews = choose_model(work), tuple(load_reviews(session.attachment("reviews")).items())
        return compute(_of_file, classifier, upload, reviews) if classifier else None
    return compute(census_of, open_workspace().experiment, lasting=True)


def _of_file(classifier: Classifier, upload: Upload, reviews: tuple[tuple[str, Label], ...]) -> Census:
    return census_of_file(classifier, texts_to_label(classifier, upload.files, upload.options), dict(reviews))


def section(results: Results) -> DeltaGenerator:
    """Returns the place beside the chart."""
    plot, viewing = shares.shares_bars(results), view()
    own = f"shares-{viewing.get('class')}-{viewing.get('group')}"

    def clicked() -> None:
        if point := clicked_point(own):
            viewing.update({"class": token(plot.names[point["point_index"]]), "group": token(None)})

    headline(results.headline)
    left, right = st.columns([5, 3], gap="large")
    with left:
        chart(
            bars_chart(plot),
            "shares",
            _("How many in each class"),
            own,
            on_select=clicked,
            selection_mode="points",
        )
        with st.container(horizontal=True):
            table_download("shares", lambda: shares.shares_table(results))
            plot_buttons("shares", plot)
    with right:
        for warning in results.warnings:
            st.warning(markdown(warning), icon=":material/warning:")
        note(
            *shares.whole_notes(results),
            len(results.ranking) > len(plot.names)
            and _("The chart has the {count} largest classes.", count=len(plot.names)),
        )
        work = session.workspace()
        if results.more_labels and work and results.census.corpus is work.experiment.own:
            note(
                _("About {count:,} more random labels would halve the intervals.", count=results.more_labels)
            )
            next_step("label", _("Label random texts"), tab="0", order="random")
    return right


def downloads(results: Results) -> None:
    """The workbook has the breakdown on screen, and those by the other likely columns."""

    def workbook() -> bytes:
        census, shown, file = results.census, results.breakdown, BytesIO()
        parts = [shown] if shown else []
        for name, is_likely in list(columns_to_count_by(census.corpus).items())[:_MOST_BREAKDOWNS]:
            with suppress(InputError):
                if is_likely and not (shown and name == shown.grouping.column):
                    parts += filter(None, [results_of(census, name).breakdown])
        write_results(file, results, parts)
        return file.getvalue()

    with st.container(horizontal=True):
        download(_("Workbook (.xlsx)"), "results.xlsx", workbook)
        name = "results" + (f"-{results.breakdown.grouping.column}" if results.breakdown else "")
        report_buttons(re.sub(r"[^\w-]", "_", name)[:40], lambda: results_report(results))
