"""Results as tables, plots and sentences."""

import numpy as np

from textcls.corpus.corpus import Cell
from textcls.i18n import _
from textcls.results.results import SMALL_GROUP, Breakdown, Results
from textcls.views.charts.style import class_colour
from textcls.views.plots import Bars, Lines, Series
from textcls.views.tables import FEW_MARK, Table
from textcls.views.wording import span

MOST_BARS, MOST_LINES, MOST_COLUMNS = 20, 6, 12


def shares_table(results: Results) -> Table:
    whole, rows = results.whole, len(results.census.rows)
    lines = [
        (
            results.census.classes[n],
            float(whole.share[0, n]),
            float(whole.low[0, n]),
            float(whole.high[0, n]),
            round(whole.share[0, n] * rows),
        )
        for n in results.ranking
    ]
    return Table((_("Class"), _("Share"), _("95%, from"), _("95%, to"), _("Texts, about")), lines)


def shares_bars(results: Results) -> Bars:
    shown, whole = results.ranking[:MOST_BARS], results.whole
    names = [results.census.classes[number] for number in shown]
    return Bars(
        names,
        list(map(class_colour, shown)),
        *(part[0, shown].tolist() for part in (whole.share, whole.low, whole.high)),
    )


def group_names(part: Breakdown) -> list[str]:
    return [
        f"{name} {FEW_MARK * part.is_small(at)}{'*' * bool(part.found.unchecked[at])}".strip()
        for at, name in enumerate(part.grouping.names)
    ]


def featured(results: Results, part: Breakdown, most: int) -> list[int]:
    """The classes that stand out, and then the largest."""
    named = (results.census.classes.index(one.label) for one in part.highlights)
    chosen = list(dict.fromkeys([*named, *results.ranking]))[:most]
    return [number for number in results.ranking if number in chosen]


def wide_table(results: Results, part: Breakdown, numbers: list[int]) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (name, int(part.found.rows[at]), *part.found.share[at, numbers].tolist())
        for at, name in enumerate(group_names(part))
    ]
    return Table(
        (part.grouping.column, _("Number of texts"), *(results.census.classes[number] for number in numbers)),
        rows,
    )


def long_table(results: Results, part: Breakdown) -> Table:
    found = part.found
    rows: list[tuple[Cell, ...]] = [
        (
            name,
            int(found.rows[at]),
            results.census.classes[n],
            *(float(p[at, n]) for p in (found.share, found.low, found.high)),
        )
        for at, name in enumerate(part.grouping.names)
        for n in results.ranking
    ]
    return Table(
        (part.grouping.column, _("Number of texts"), _("Class"), _("Share"), _("95%, from"), _("95%, to")),
        rows,
    )


def trend_lines(results: Results, part: Breakdown, numbers: list[int]) -> Lines:
    found, count = part.found, part.grouping.regular
    series = [
        Series(
            results.census.classes[n],
            class_colour(n),
            *(p[:count, n].tolist() for p in (found.share, found.low, found.high)),
        )
        for n in numbers
    ]
    return Lines(group_names(part)[:count], series, part.grouping.column, _("Share"))


def cell_titles(results: Results, part: Breakdown, groups: list[int], numbers: list[int]) -> list[str]:
    found, names = part.found, part.grouping.names
    return [
        f"{names[at]} ({found.rows[at]:,}) · {results.census.classes[n]}: "
        f"{found.share[at, n]:.1%} ({span(found.low[at, n], found.high[at, n])})"
        for at in groups
        for n in numbers
    ]


def means_table(results: Results, part: Breakdown) -> Table | None:
    if part.means is None:
        return None
    rows = [
        (results.census.classes[n], f"{mean:,.2f}", f"{low:,.2f} – {high:,.2f}")
        for n in results.ranking
        for mean, low, high in [part.means[:, n]]
        if not np.isnan(mean)
    ]
    return Table((_("Class"), _("Mean of {name}", name=part.grouping.column), _("95% interval")), rows)


def interval_table(results: Results, part: Breakdown, groups: list[int], numbers: list[int]) -> Table:
    found, names = part.found, group_names(part)
    rows: list[tuple[Cell, ...]] = [
        (
            names[at],
            *(
                f"{found.share[at, n]:.0%} ({100 * found.low[at, n]:.0f}–{100 * found.high[at, n]:.0f})"
                for n in numbers
            ),
        )
        for at in groups
    ]
    return Table((part.grouping.column, *(results.census.classes[number] for number in numbers)), rows)


def whole_notes(results: Results) -> list[object]:
    several = _("A text can have several labels, so the shares need not add up to 100%.")
    return [results.explanation, *[several] * results.census.given.several]


def breakdown_notes(part: Breakdown) -> list[str]:
    notes = [] if part.highlights else [_("These labels show no difference that is more than chance.")]
    if (part.found.rows < SMALL_GROUP).any():
        notes.append(
            _("{mark} Fewer than {few} texts, so these shares are rough.", mark=FEW_MARK, few=SMALL_GROUP)
        )
    if part.found.unchecked.any():
        notes.append(
            _("* Too few random labels to check the model here, so these shares rest on its validation.")
        )
    return notes


def is_partial(results: Results, part: Breakdown, groups: list[int], numbers: list[int]) -> bool:
    """Whether showing these leaves any out. A trend has every period."""
    lacks_groups = part.grouping.kind != "dates" and len(groups) < len(part.grouping.names)
    return lacks_groups or len(numbers) < len(results.ranking)


def featured_groups(part: Breakdown, most: int) -> list[int]:
    """Those that stand out, and then the largest, in their own order."""
    named = (one.group for one in part.highlights if one.group is not None)
    return sorted(list(dict.fromkeys([*named, *np.argsort(-part.found.rows, kind="stable").tolist()]))[:most])
