"""Naive Bayes beside kNN. The panels are drawn in the browser, from a sweep of every stop."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textcls.analysis.comparison import ModelPanel, model_panel
from textcls.analysis.scored_reasons import follow
from textcls.analysis.sweep import Sweep, drawn_classes, sweep
from textcls.experiment.experiment import Experiment, ScoredOn
from textcls.experiment.method import describe_method
from textcls.i18n import _, language
from textcls.models.registry import MODELS, PAIR
from textcls.ui.actions import button, key
from textcls.ui.address import number, view
from textcls.ui.compare.selection import cell_id
from textcls.ui.components import acting
from textcls.ui.controls import remember
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import note
from textcls.views import live_panels, wording
from textcls.views.wording import joined


def side_by_side(work: Workspace, on: ScoredOn, controls: DeltaGenerator) -> dict[str, ModelPanel]:
    """`controls` is the row above, which gains those of the panels."""
    panels = {name: compute(model_panel, work.experiment, name, on) for name in PAIR}
    with controls:
        as_shares = st.toggle(_("Matrices as shares"), **remember("as-shares"))
        _same_features(work, panels)
    viewing = view()

    def save(changes: Mapping[str, Any]) -> None:
        viewing.update({name: str(changes[name]) for name in ("cell", "pin") if name in changes})
        if dials := {dial: changes[dial] for name in PAIR if (dial := MODELS[name].dial) in changes}:
            work.change(**dials)

    shown = compute(_drawing, work.experiment, on, tuple(panels.values()), as_shares, language.get())
    pinned = compute(_pinned, work.experiment, on, number("pin", 0) - 1, language.get())
    acting("compare", key("panels"), shown | {"cell": viewing.get("cell", ""), "pinned": pinned}, save)
    return panels


def _same_features(work: Workspace, panels: Mapping[str, ModelPanel]) -> None:
    for own in panels.values():
        params = own.outcome.params
        if not vars(params).items() >= params.same_features.items():
            button(
                _("Compare on the same features"),
                "same-features",
                partial(work.change, **params.same_features),
                help=_("{model} alone weighs the terms in a way of its own.", model=params.title),
                icon=":material/balance:",
            )


def _drawing(
    experiment: Experiment, on: ScoredOn, panels: Sequence[ModelPanel], as_shares: bool, spoken: str
) -> dict[str, Any]:
    sweeps = [sweep(experiment, name, on) for name in PAIR]
    best = (one.results[one.values.index(own.best)] for one, own in zip(sweeps, panels, strict=True))
    drawn, classes = tuple(drawn_classes(list(best))), experiment.plan.classes
    frames, verdicts = experiment.cache.run(
        _every_stop, *sweeps, on, drawn, as_shares, spoken, keep=2, lasting=True
    )
    several = experiment.labelling.several
    sketch = _("Too few texts to name a winner. Take these scores as a sketch.")
    caption = (
        _("{title}: {count:,} texts.", title=wording.scored_on_title(on), count=len(panels[0].outcome.rows)),
        len(drawn) < len(classes)
        and _(
            "These are the {count} most confused of {total:,} classes.", count=len(drawn), total=len(classes)
        ),
        _("Click a cell to list its texts."),
        _("A corner marks a change since the best setting."),
    )
    return {
        "words": live_panels.words(several) | {"sketch": sketch, "caption": joined(*caption)},
        "grid": live_panels.grid([classes[c] for c in drawn], several, cell_id),
        "digits": 4.6 if as_shares else len(str(panels[0].result.scores.support.max())),
        "verdicts": None if experiment.plan.small else verdicts,
        "panels": [
            live_panels.panel(name, own, one.values) | {"frames": each}
            for name, own, one, each in zip(PAIR, panels, sweeps, frames, strict=True)
        ],
    }


def _every_stop(
    first: Sweep, second: Sweep, on: ScoredOn, drawn: Sequence[int], as_shares: bool, _language: str
) -> tuple[list[Any], Any]:
    frames = [live_panels.frames(one, drawn, as_shares) for one in (first, second)]
    return frames, live_panels.verdicts(first, second, on)


def _pinned(experiment: Experiment, on: ScoredOn, row: int, _language: str) -> dict[str, Any] | None:
    if not 0 <= row < len(experiment.corpus):
        return None
    followed = {name: follow(experiment, name, on, row) for name in PAIR}
    shown = {name: live_panels.pinned(one, experiment.plan.classes) for name, one in followed.items() if one}
    label = wording.label_name(experiment.labelling.labels[row])
    return {
        "title": _("Pinned, labelled {label}", label=label) if shown else _("Pinned, but not scored here"),
        "text": wording.excerpt(experiment.corpus.texts[row], 300),
        "row": row,
        "models": shown,
    }


def method(work: Workspace, on: ScoredOn, own: ModelPanel) -> None:
    baseline, unknown = own.outcome.baseline, own.result.no_known_word
    note(
        *describe_method(work.experiment),
        unknown and _("With no known word: {count:,}.", count=unknown),
        _(
            "Always guessing the largest class scores {accuracy:.1%} accuracy and {f1:.1%} macro-F1.",
            accuracy=baseline.accuracy,
            f1=baseline.macro_f1,
        ),
        work.experiment.is_tuned_on(on) and _("Settings are tuned on validation, so it runs slightly high."),
        on == "test" and _("Choose settings on validation: tuning by these scores would flatter them."),
    )
