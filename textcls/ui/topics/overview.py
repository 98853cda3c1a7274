"""All topics: their list and their map."""

from dataclasses import replace
from functools import partial

import streamlit as st

from textcls.arrays import Floats
from textcls.corpus.labels import names_in
from textcls.experiment.experiment import Experiment
from textcls.export.corpus import table_kinds, with_topics
from textcls.i18n import _
from textcls.topics.layout import lay_out
from textcls.topics.sorting import Sorting
from textcls.topics.topics import space_behind
from textcls.ui.actions import button
from textcls.ui.address import token, view
from textcls.ui.controls import switch, viewed
from textcls.ui.escaping import plain
from textcls.ui.figures import chart, clicked_point, export_buttons, table_download
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.ui.topics.finding import Found
from textcls.views.charts.style import class_colour
from textcls.views.charts.topic_map import topic_map
from textcls.views.tables import topics_table
from textcls.views.wording import excerpt, label_name


def summary(found: Found) -> None:
    topics = found.topics.topics
    total = sum(topic.size for topic in topics)
    if topics:
        facts = {
            "count": len(topics),
            "texts": total,
            "name": topics[0].name,
            "share": topics[0].size / total,
        }
        headline(_("{count} topics in {texts:,} texts. The largest is “{name}”, with {share:.0%}.", **facts))


def choice(work: Workspace, found: Found) -> int | None:
    """The topic that is open."""
    topics, viewing, classes = found.topics.topics, view(), work.experiment.plan.classes
    chosen = viewed("topic", [topic.id for topic in topics]) if topics else None
    with st.container(height=520, border=False, gap=None, key="topic-list"):
        for topic in topics:
            mark = f':color[●]{{foreground="{class_colour(topic.id)}"}}'
            button(
                f"{mark} {plain(topic.name)} :gray[{topic.size:,}]{' ✓' * (topic.name in classes)}",
                f"topic-{topic.id}",
                partial(viewing.update, topic=token(topic.id)),
                type="secondary" if topic.id == chosen else "tertiary",
                width="stretch",
            )
    with st.container(horizontal=True):
        if revisions := found.sorting.revisions:
            undo = partial(found.store, replace(found.sorting, revisions=revisions[:-1]))
            button(
                _("Undo"),
                f"undo-topics-{len(revisions)}",
                undo,
                icon=":material/undo:",
                help=_("The last change of the topics."),
            )
        elif found.is_stored:
            hint = _(
                "These topics are kept as they were found. This finds them with today's labels and settings."
            )
            button(
                _("Find them again"), "topics-again", partial(found.store, None), type="tertiary", help=hint
            )
    return chosen


def picture(work: Workspace, found: Found) -> None:
    experiment, topics, viewing = work.experiment, found.topics, view()
    rows, places = compute(_places, experiment, found.sorting)
    names = {topic.id: topic.name for topic in topics.topics}
    by_label = switch(_("Colour by"), "colour", {False: _("Colour by topic"), True: _("Colour by label")})
    groups: list[tuple[int, str]] = []
    colours, labels = (
        {name: place for place, name in enumerate(experiment.plan.classes)},
        experiment.labelling.labels,
    )
    for row in rows:
        topic, label = topics.assignments[row], labels[row]
        if by_label:
            groups.append(
                (colours[names_in(label)[0]], names_in(label)[0])
                if label
                else (-1, label_name(label) or _("unlabelled"))
            )
        else:
            groups.append((-1, _("No topic")) if topic is None else (topic, names[topic]))
    texts = [excerpt(experiment.own.texts[row]) for row in rows]
    own = token((found.name, found.sorting.revisions, by_label, viewing.get("topic")))

    def clicked() -> None:
        if (point := clicked_point(own)) and (
            topic := topics.assignments[rows[point["point_index"]]]
        ) is not None:
            viewing["topic"] = token(topic)

    chart(
        topic_map(places, groups, texts),
        "topic-map",
        _("A map of the texts"),
        own,
        on_select=clicked,
        selection_mode="points",
    )
    note(
        _(
            "Each point is a text, and like texts lie close together. Copies share a point. "
            "Points: {count:,}.",
            count=len(rows),
        )
    )
    with st.container(horizontal=True):
        table_download("topics", lambda: topics_table(topics))
        export_buttons(
            _("Texts with topics"),
            "texts-with-topics",
            lambda: with_topics(experiment, topics),
            table_kinds(experiment),
        )


def _places(experiment: Experiment, sorting: Sorting) -> tuple[list[int], Floats]:
    space = space_behind(experiment, sorting)
    return space.sample.rows.tolist(), experiment.cache.run(lay_out, space, lasting=True)
