"""Top terms, telling terms, and a term in its context."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from textcls.analysis.context import Context
from textcls.analysis.overview import corpus_counts
from textcls.analysis.terms import Term, class_terms, concordance, telling_terms, terms_of
from textcls.experiment.experiment import Experiment
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.ui.controls import listed, pick, remember
from textcls.ui.escaping import html
from textcls.ui.figures import chart, figures, table, table_download
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.terms import one_term
from textcls.ui.text import headline, note
from textcls.views.charts.bars import term_bars
from textcls.views.charts.cloud import word_cloud
from textcls.views.charts.style import NEUTRAL, class_colour
from textcls.views.tables import Table, terms_table
from textcls.views.wording import label_name

_IN_CLOUD, _ON_OFFER = 50, 500


def by_class(work: Workspace) -> None:
    if terms := compute(class_terms, work.experiment, 12):
        headline(_("The words that weigh most in each class"))
        table(terms_table(terms), "class-terms")


def rules(work: Workspace) -> None:
    settings, stopped = work.experiment.settings, work.experiment.feature_spec.stopwords
    note(
        _("These lists leave out function words, numbers, links and single letters. The models see them."),
        stopped and _("Stop words in force: {count:,}.", count=len(stopped)),
        settings.classic_tokens and _("One-character words are dropped."),
        settings.min_df > 1 and _("A term must stand in {count:,} texts.", count=settings.min_df),
        settings.max_df < 1
        and _("Terms in over {share:.0%} of the texts are dropped.", share=settings.max_df),
    )


def top_terms(work: Workspace) -> None:
    experiment = work.experiment
    counts = compute(corpus_counts, experiment)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names: dict[str | int | None, str] = {None: _("The whole corpus"), 0: _("One text")}
        scope = pick(_("Terms of"), "terms-scope", names | listed(counts.classes))
        if scope == 0:
            scope = (
                int(st.number_input(_("Text number"), 1, len(experiment.own), **remember("terms-row"))) - 1
            )
        top = st.slider(_("How many"), 5, 50, 20, **remember("terms-top"))
        every = st.toggle(_("Show function words too"), **remember("terms-every"))
    ranked = compute(terms_of, experiment, scope, _IN_CLOUD, True)
    terms = tuple(term for term in ranked if term.listed or every)[:_IN_CLOUD]
    if not terms:
        note(_("No words are left here. Check the stop words, min_df and max_df."))
        return
    colour = class_colour(counts.all_classes.index(scope)) if isinstance(scope, str) else MODELS["nb"].colour
    left, right = st.columns(2, gap="large")
    with left:
        one_term.bars(terms[:top], colour)
        _download(terms[:top], _("Mean TF-IDF"), "top-terms")
    with right:
        if not one_term.section(work, scope, terms[:top]):
            cloud = compute(_cloud, experiment, terms, colour)
            st.image(cloud, width="stretch", output_format="PNG", alt=_("Word cloud"))
    if not every and (
        hidden := [t.term for t in ranked if not t.listed and t.weight >= terms[:top][-1].weight]
    ):
        note(_("Left out above: {terms}", terms="  ".join(hidden[:_IN_CLOUD])))


def contrast(work: Workspace) -> None:
    counts = compute(corpus_counts, work.experiment)
    if len(counts.classes) < 2:
        note(_("This needs two classes."))
        return
    left, right = st.columns(2, gap="large")
    with left:
        name = pick(_("Class"), "contrast-class", listed(counts.classes))
    with right:
        others = [other for other in counts.classes if other != name]
        other = pick(_("Against"), "contrast-other", listed(others, _("All other classes")))
    sides = compute(telling_terms, work.experiment, name, other, 20)
    for number, (place, terms, side) in enumerate(zip((left, right), sides, (name, other), strict=True)):
        with place:
            colour = class_colour(counts.all_classes.index(side)) if side else NEUTRAL
            _bars(terms, colour, _("Log-odds, as a z-score"), f"telling-terms-{number + 1}")
    note(_("Above 2, a word is unlikely to lean this way by chance."))


def in_context(work: Workspace) -> None:
    experiment = work.experiment
    offered = [term.term for term in compute(terms_of, experiment, None, _ON_OFFER)]
    with st.container(horizontal=True):
        chosen = pick(_("Choose a term"), "term", listed(offered)) if offered else ""
        term = st.text_input(_("Or type one"), **remember("typed-term")) or chosen
    found = compute(concordance, experiment, term) if term else None
    if not found:
        note(_("This term is not in the vocabulary."))
        return
    figures(
        (
            _("Document frequency"),
            f"{found.documents:,}",
            "",
            _("The number of texts that contain the term."),
        ),
        (
            "IDF",
            f"{found.idf:.2f}",
            "",
            _("Inverse document frequency: the rarer a term, the more it weighs."),
        ),
    )
    if len(found.places) < found.documents:
        note(
            _("This is a sample of {count:,} of its texts, spread over the corpus.", count=len(found.places))
        )
    labels, sources = experiment.labelling.labels, experiment.own.sources
    rows = [(sources[c.row], label_name(labels[c.row]), c.before, c.term, c.after) for c in found.places]
    lines = (
        f"<tr>{html(escape(label_name(labels[c.row])), 'words', 'td')}{html(passage(c), 'words', 'td')}"
        f"{html(escape(sources[c.row]), 'words', 'td')}</tr>"
        for c in found.places
    )
    st.html(html(f"<table>{''.join(lines)}</table>", "table", "div", "max-height: 28rem"))
    table_download(
        "contexts", lambda: Table((_("Source"), _("Label"), _("Before"), _("Term"), _("After")), rows)
    )


def passage(context: Context) -> str:
    return escape(context.before) + html(escape(context.term), "hit") + escape(context.after)


def _bars(terms: Sequence[Term], colour: str, measure: str, name: str) -> None:
    chart(term_bars(terms, colour, measure), name, measure)
    _download(terms, measure, name)


def _download(terms: Sequence[Term], measure: str, name: str) -> None:
    table_download(name, lambda: Table((_("Term"), measure), [(term.term, term.weight) for term in terms]))


def _cloud(experiment: Experiment, terms: tuple[Term, ...], colour: str) -> bytes:
    return experiment.cache.run(word_cloud, terms, colour, keep=8)
