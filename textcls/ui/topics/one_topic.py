"""The open topic: its name, what can be done with it, and its typical texts to confirm as a class."""

import streamlit as st

from textcls.corpus.class_names import spelled_like
from textcls.i18n import _
from textcls.labelling.rules import open_to
from textcls.topics.sorting import Revision, splitting
from textcls.topics.space import Space
from textcls.topics.topics import Topic, distinct_rows, space_behind
from textcls.ui.actions import button, confirmed_text
from textcls.ui.address import token, view
from textcls.ui.checklist import checklist
from textcls.ui.controls import choose
from textcls.ui.documents import document_list
from textcls.ui.sections import folded
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import document, headline, note
from textcls.ui.topics.finding import Found
from textcls.ui.undo import undo_last

_OFFERED, _TYPICAL = 12, 0.3  # texts, spread over this share of the most typical


def section(work: Workspace, found: Found, number: int) -> None:
    experiment, topics, viewing = work.experiment, found.topics.topics, view()
    place, topic = next((place, topic) for place, topic in enumerate(topics) if topic.id == number)
    headline(topic.name)
    note(" · ".join(topic.terms))
    space = compute(space_behind, experiment, found.sorting)
    _changes(found, topic, space)
    label = spelled_like(topic.name, experiment.plan.classes)
    rows = distinct_rows(space, topic.rows)
    rows = rows[: max(int(_TYPICAL * len(rows)), 2 * _OFFERED)]
    fresh = open_to(experiment, rows, label, relabel=found.within_a_class)

    def on_to_the_next() -> None:
        if (named := Revision("rename", topic.id, topic.name)) not in found.sorting.revisions:
            found.revise(named)  # so that it keeps its class's name when its terms change
        viewing["topic"] = token(topics[min(place + 1, len(topics) - 1)].id)

    if len(fresh):
        note(_("To make this topic a class, untick the texts that do not belong, and confirm the rest."))
        offered = fresh[:: max(len(fresh) // _OFFERED, 1)][:_OFFERED]
        checklist(work, f"{found.name} {number}", offered, label, "topic", on_to_the_next)
        folded(_("All its texts, the most typical first"), "topic-texts", _all_texts, work, topic)
    else:
        _all_texts(work, topic)
    with st.container(horizontal=True, vertical_alignment="center"):
        undo_last(work)


def _changes(found: Found, topic: Topic, space: Space) -> None:
    own, viewing = f"{token(found.name)}-{len(found.sorting.revisions)}-{topic.id}", view()
    others = {other.id: other.name for other in found.topics.topics if other is not topic}

    def rename(name: str) -> None:
        if name.strip():
            found.revise(Revision("rename", topic.id, name.strip()))
            viewing["topic"] = token(topic.id)

    def merge(other: int | None) -> None:
        if other is not None:
            found.revise(Revision("merge", topic.id, other))
            viewing["topic"] = token(other)

    def discard() -> None:
        found.revise(Revision("discard", topic.id))
        later = [other.id for other in found.topics.topics if other.size <= topic.size and other is not topic]
        viewing["topic"] = token(next(iter(later), None))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = _("A better name, then Enter")
        confirmed_text(
            title,
            _("Rename"),
            f"rename-topic-{own}",
            rename,
            placeholder=title,
            label_visibility="collapsed",
            width=220,
        )
        names: dict[int | None, str] = {None: _("Merge into…")}
        choose(
            _("Merge into…"),
            f"merge-{own}",
            None,
            names | others,
            merge,
            label_visibility="collapsed",
            width=190,
        )
        button(_("Split"), f"split-{own}", lambda: found.revise(splitting(space, topic.id, topic.rows)))
        button(_("Discard"), f"discard-{own}", discard)


def _all_texts(work: Workspace, topic: Topic) -> None:
    if (row := document_list(work.experiment, topic.rows, "topic-documents")) is not None:
        document(work.experiment.own.texts[row])
