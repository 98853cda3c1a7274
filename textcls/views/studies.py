"""Studies and agreement as tables, plots and sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

from textcls.corpus.corpus import Cell
from textcls.i18n import _
from textcls.models.registry import MODELS
from textcls.study.agreement import MEASURES, Agreement, Measure
from textcls.study.design import Design
from textcls.study.study import LEVEL, Line, Study
from textcls.views.plots import Lines, Series
from textcls.views.tables import Table
from textcls.views.wording import option_name, setting_name, span

_MOST_SERIES = 12


def value_name(name: str, value: Any) -> str:
    if name == "train_size":
        return f"{value:.0%}" if isinstance(value, float) else f"{value:,}"
    if value is None and name in ("max_features", "encoder"):
        return _("no limit") if name == "max_features" else _("none")
    return str(len(value)) if isinstance(value, tuple) else option_name(value)


def describe_setting(setting: Mapping[str, Any]) -> str:
    return _(", ").join(
        f"{setting_name(name)} = {value_name(name, value)}" for name, value in setting.items()
    )


def describe_line(study: Study, line: Line) -> str:
    setting = describe_setting(study.design.settings[line.setting])
    title = str(MODELS[line.model].title)
    return _("{name} ({detail})", name=title, detail=setting) if setting else title


def describe_design(design: Design) -> str:
    return " × ".join(setting_name(name) for name, _values in design.vary) or _("Other seeds only")


def conclusion(study: Study) -> list[str]:
    best, others = study.best, [line for line in study.lines if line is not study.best]
    close = [line for line in others if (line.p_value or 0) >= LEVEL]
    sentences = [
        _(
            "The best is {line}, with a mean macro-F1 of {mean:.1%}.",
            line=describe_line(study, best),
            mean=best.mean,
        )
    ]
    if others and not close:
        sentences.append(_("Its lead over every other row is more than chance."))
    elif others and len(close) == len(others):
        sentences.append(_("No difference from it is more than chance."))
    elif others:
        sentences.append(
            _(
                "Its lead is more than chance over {worse} of the {others} other rows. Those with a p of "
                "0.05 or more in the table may be just as good.",
                worse=len(others) - len(close),
                others=len(others),
            )
        )
    return sentences


def study_method(study: Study) -> list[str]:
    design, varied = study.design, dict(study.design.vary)
    fixed = _("; ").join(
        _("{name} ({detail})", name=MODELS[name].title, detail=describe_setting(rest) or "—")
        for name, own in study.params.items()
        for rest in [{key: value for key, value in own.items() if key not in varied}]
    )
    return [
        _(
            "Each row is {folds}-fold cross-validation on the training texts, with the folds "
            "dealt by {seeds} seeds. The test set is not used.",
            folds=design.folds,
            seeds=design.seeds,
        ),
        _("What is not varied was set or tuned once, on the base settings: {fixed}.", fixed=fixed),
        _(
            "Intervals and paired t-tests allow for overlapping training sets (Nadeau and "
            "Bengio), and p-values for all pairs of rows (Holm)."
        ),
    ]


def study_table(study: Study) -> Table:
    def chance(line: Line) -> str:
        return (
            _("best")
            if line.p_value is None
            else "< 0.001"
            if line.p_value < 0.001
            else f"{line.p_value:.3f}"
        )

    settings = study.design.settings
    rows: list[tuple[Cell, ...]] = [
        (
            *(value_name(name, value) for name, value in settings[line.setting].items()),
            str(MODELS[line.model].title),
            line.mean,
            f"{100 * line.sd:.1f}",
            span(line.low, line.high),
            line.accuracy,
            chance(line),
        )
        for line in study.lines
    ]
    names = (setting_name(name) for name, _values in study.design.vary)
    return Table(
        (
            *names,
            _("Model"),
            _("Macro-F1"),
            _("SD"),
            _("95% interval"),
            _("Accuracy"),
            _("p, against the best"),
        ),
        rows,
    )


def study_lines(study: Study) -> Lines | None:
    """Along the first setting that varies, with a line for each model and each value of the others."""
    if not study.design.vary:
        return None
    (first, steps), settings = study.design.vary[0], study.design.settings
    found: dict[tuple[str, str], dict[Any, Line]] = {}
    for line in study.lines:
        rest = ", ".join(
            value_name(name, value) for name, value in settings[line.setting].items() if name != first
        )
        found.setdefault((line.model, rest), {})[settings[line.setting][first]] = line
    styles = list(dict.fromkeys(rest for _model, rest in found))
    series = []
    for (model, rest), lines in found.items():
        means, lows, highs = (
            [getattr(lines[step], part) if step in lines else None for step in steps]
            for part in ("mean", "low", "high")
        )
        name = " · ".join(filter(None, [str(MODELS[model].title), rest]))
        series.append(Series(name, MODELS[model].colour, means, lows, highs, styles.index(rest)))
    return Lines(
        [value_name(first, step) for step in steps], series[:_MOST_SERIES], setting_name(first), _("Macro-F1")
    )


def agreement_table(found: Agreement) -> Table:
    return _measures_table(
        _("Class"), [(_("All classes"), found.overall), *found.per_class.items()], len(found.coders) == 2
    )


def pairs_table(pairs: Sequence[Agreement]) -> Table:
    return _measures_table(_("Coders"), [(" – ".join(pair.coders), pair.overall) for pair in pairs], True)


def _measures_table(
    first: str, parts: Sequence[tuple[str, Mapping[str, Measure]]], with_kappa: bool
) -> Table:
    def written(name: str, one: Measure) -> str:
        if one.value is None or one.interval is None:
            return "—"
        low, high = one.interval
        return (
            f"{one.value:.1%} ({100 * low:.1f}–{100 * high:.1f})"
            if name == "percent"
            else f"{one.value:.3f} ({low:.2f}–{high:.2f})"
        )

    titles = dict(zip(MEASURES, (_("Agreement"), _("Cohen's kappa"), _("Krippendorff's alpha")), strict=True))
    if not with_kappa:
        del titles["cohen_kappa"]
    rows = [(name, *(written(measure, own[measure]) for measure in titles)) for name, own in parts]
    return Table((first, *titles.values()), rows)


def agreement_headline(found: Agreement) -> str:
    return _(
        "The coders disagree on {count:,} of the {items:,} rows that two or more have coded.",
        count=len(found.disagreements),
        items=found.items,
    )
