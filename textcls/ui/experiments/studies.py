"""A study: choosing it, watching it run, and what it found."""

from functools import partial
from time import monotonic
from typing import Any

import streamlit as st

from textcls.corpus.split_plan import require_classes
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.export.command import study_command
from textcls.export.report import study_report
from textcls.i18n import _
from textcls.models.registry import MODELS, PAIR
from textcls.progress import duration
from textcls.study.design import (
    MOST_FOLDS,
    MOST_SEEDS,
    STUDIES,
    TRAIN_SIZE,
    can_vary,
    design_of,
    parse_values,
)
from textcls.study.keeping import KeptStudy, begin_study, go_on, kept_studies
from textcls.study.running import batches, expected_seconds
from textcls.ui import session
from textcls.ui.actions import button
from textcls.ui.address import token, view
from textcls.ui.controls import pick, remember
from textcls.ui.figures import chart, table
from textcls.ui.reports import latex_button, plot_buttons, report_buttons, reproduction
from textcls.ui.sections import folded
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import headline, note
from textcls.views import studies
from textcls.views.charts.plots import lines_chart
from textcls.views.wording import setting_name


def section(work: Workspace) -> None:
    require_classes(work.experiment.plan)
    viewing, held = view(), session.kept()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(_("What difference does it make?"), width="content")
        for name, vary in STUDIES.items():
            models = {"k": ["knn"], "alpha": ["nb"]}.get(name)
            button(
                setting_name(name),
                f"study-{name}",
                partial(setattr, held, "study_asked", design_of(vary, models=models)),
            )
    folded(_("A study of your own"), "own-study", _own_design, work)
    if design := held.study_asked:
        try:
            name = session.run(partial(begin_study, work.project, work.experiment, design))
        except InputError:
            held.study_asked = None
            raise
        held.study_asked, held.study_running = None, name
        viewing["study"] = token(name)
        st.rerun()
    kept = {one.name: one for one in reversed(list(kept_studies(work.state)))}
    if not kept:
        note(
            _(
                "A study repeats cross-validation for each value of a setting, and says which "
                "differences are more than chance."
            )
        )
        return None
    designs = {name: one.study.design for name, one in kept.items()}
    titles = {name: f"{studies.describe_design(d)} · {d.seeds} × {d.folds}" for name, d in designs.items()}
    chosen = kept[pick(_("Study"), "study", titles, width=420) if len(kept) > 1 else next(iter(kept))]
    return _study(work, chosen)


def _own_design(work: Workspace) -> None:
    vary: dict[str, list[Any]] = {}
    names = {None: _("none")} | {
        name: setting_name(name)
        for name in can_vary()
        if not isinstance(work.experiment.settings.values.get(name), tuple)
    }
    for place in range(2):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if name := pick(
                _("A second one") if place else _("Setting to vary"), f"vary-{place}", names, width=280
            ):
                usual = next((one[name] for one in STUDIES.values() if name in one), ())
                written = ", ".join(str(value).lower() for value in usual)
                vary[name] = parse_values(
                    st.text_input(
                        _("Its values, with commas between"), written, **remember(f"values-{name}-{place}")
                    )
                )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seeds = st.number_input(_("Seeds"), 1, MOST_SEEDS, 3, width=140, **remember("seeds"))
        folds = st.number_input(_("Folds"), 2, MOST_FOLDS, 5, width=140, **remember("folds"))
        models = [
            name
            for name, model in MODELS.items()
            if st.checkbox(str(model.title), name in PAIR, **remember(f"study-{name}-on"))
        ]
    design = design_of(vary, seeds, folds, models)
    with st.container(horizontal=True, vertical_alignment="center"):
        button(
            _("Run it"),
            f"run-{token(design)}",
            partial(setattr, session.kept(), "study_asked", design),
            type="primary",
        )
        note(
            _(
                "{runs:,} runs, in about {time}.",
                runs=design.runs,
                time=duration(compute(expected_seconds, work.experiment, design)),
            )
        )


def _study(work: Workspace, kept: KeptStudy) -> None:
    study, experiment = kept.study, kept.experiment(work.experiment)
    if experiment is None:
        st.info(
            _("The labels have changed since this study ran. Run it again for today's."),
            icon=":material/history:",
        )
    if study.is_finished:
        conclusion, *details = studies.conclusion(study)
        headline(conclusion)
        note(*details)
    state = st.container(horizontal=True, vertical_alignment="center")
    if study.runs:
        if lines := studies.study_lines(study):
            chart(lines_chart(lines), "study", _("Macro-F1"))
            with st.container(horizontal=True):
                plot_buttons("study", lines)
        table(rows := studies.study_table(study), "study")
        latex_button(rows)
    note(*studies.study_method(study))
    if study.is_finished:
        _adopt(work, kept)
        if experiment:
            command, project_file = compute(
                study_command, work.project, work.experiment, kept.base, study.design
            )
            with st.container(horizontal=True):
                report_buttons("experiment", lambda: study_report(experiment, study, command, project_file))
            reproduction(work, command, project_file)
    elif experiment:
        with state:
            _run(work, experiment, kept)
    button(
        _("Delete this study"),
        f"delete-{kept.name}",
        partial(work.project.set_settings, {kept.name: None}),
        type="tertiary",
    )


def _run(work: Workspace, experiment: Experiment, kept: KeptStudy) -> None:
    """One batch for each rerun, so that its rows show as they finish."""
    held, study = session.kept(), kept.study
    done = _("{done:,} of {runs:,} runs are done.", done=len(study.runs), runs=study.design.runs)
    if held.study_running != kept.name:
        note(done)
        button(
            _("Go on"),
            f"go-on-{kept.name}",
            partial(setattr, held, "study_running", kept.name),
            type="primary",
        )
        return
    if kept.name not in held.study_seconds:
        held.study_seconds[kept.name] = session.run(partial(expected_seconds, experiment, study.design))
    left = held.study_seconds[kept.name] * (1 - len(study.runs) / study.design.runs)
    note(done, _("The rest takes about {time}.", time=duration(left)))
    start = monotonic()
    try:
        session.run(partial(go_on, work.project, experiment, kept))
    except InputError:
        held.study_running = None
        raise
    held.study_seconds[kept.name] = (monotonic() - start) * len(batches(study.design))
    st.rerun()


def _adopt(work: Workspace, kept: KeptStudy) -> None:
    study = kept.study
    if not dict(study.design.vary).keys() - {TRAIN_SIZE}:
        return
    settings = study.design.settings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles = {place: studies.describe_setting(one) for place, one in enumerate(settings)}
        place = pick(_("Settings"), f"adopt-{token(kept.name)}", titles, study.best.setting, width=520)
        changes = {name: value for name, value in settings[place].items() if name != TRAIN_SIZE}
        is_in_force = changes.items() <= work.experiment.settings.values.items()
        title = _("These are in force") if is_in_force else _("Adopt these settings")
        button(title, f"adopt-{kept.name}-{place}", partial(work.change, **changes), disabled=is_in_force)
