"""Which texts are sorted, into how many topics, and what the user has made of them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import streamlit as st
from msgspec import convert, to_builtins

from textcls.arrays import Ints
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.i18n import _
from textcls.labelling.coaching import rows_that_no_class_fits
from textcls.topics.clustering import MOST_TOPICS, usual_count
from textcls.topics.sorting import Revision, Sorting, revised
from textcls.topics.topics import Topics, described, sort_rows, space_of
from textcls.ui.address import number, token, view
from textcls.ui.controls import bound, pick
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace

Scope = tuple[str, str]  # a kind, and for a class its name


@dataclass(frozen=True)
class Found:
    name: str  # of the setting that stores it
    sorting: Sorting
    topics: Topics
    is_stored: bool
    within_a_class: bool
    store: Callable[[Sorting | None], None]

    def revise(self, revision: Revision) -> None:
        self.store(replace(self.sorting, revisions=(*self.sorting.revisions, revision)))


def controls(work: Workspace) -> Found:
    experiment, viewing, classes = work.experiment, view(), work.experiment.plan.classes
    scopes: dict[Scope, str] = {("all", ""): _("The whole corpus")}
    scopes |= {("unfit", ""): _("The rows that no class fits")} if experiment.plan.can_learn else {}
    scopes |= {("class", name): _("The class {name}", name=name) for name in classes}
    left, right = st.columns([1, 2], gap="large")
    with left:
        scope = pick(_("Topics of"), "scope", scopes)
    prefix = f"topics {token(scope)} "
    stored = {name: value for name, value in work.state.settings.items() if name.startswith(prefix) and value}
    latest = [int(end) for name in stored if (end := name.removeprefix(prefix)).isdecimal()][-1:]
    count = number(f"count-{token(scope)}", 0) or (
        latest[0] if latest else compute(_usual, experiment, scope)
    )
    count = min(max(count, 2), MOST_TOPICS)
    with right:
        stops = sorted({*range(2, 31), *range(35, MOST_TOPICS + 1, 5), count})
        bound(
            st.select_slider,
            _("From few broad topics to many narrow ones"),
            "count",
            count,
            lambda new: viewing.update({f"count-{token(scope)}": str(new)}),
            options=stops,
        )
    name, sorting = f"{prefix}{count}", None
    with suppress(ValueError):
        kept = convert(stored.get(name), Sorting)
        sorting = kept if len(revised(kept, len(experiment.own))[0]) else None

    def store(new: Sorting | None) -> None:
        if work.project.state().settings.get(name) != work.state.settings.get(name):
            raise InputError(
                "These topics were changed meanwhile, perhaps in another tab. The page now shows them."
            )
        work.project.set_settings({name: to_builtins(new)})

    shown = sorting or compute(_sorting, experiment, scope, count)
    return Found(
        name, shown, compute(described, experiment, shown), bool(sorting), scope[0] == "class", store
    )


def _rows(experiment: Experiment, scope: Scope) -> Ints:
    rows, (kind, name) = experiment.rows, scope
    if kind == "unfit":
        return rows_that_no_class_fits(experiment)
    return rows[experiment.plan.targets[rows].rows_of(name)] if kind == "class" else rows


def _usual(experiment: Experiment, scope: Scope) -> int:
    return experiment.cache.run(usual_count, space_of(experiment, _rows(experiment, scope)), lasting=True)


def _sorting(experiment: Experiment, scope: Scope, count: int) -> Sorting:
    return sort_rows(experiment, _rows(experiment, scope), count)
