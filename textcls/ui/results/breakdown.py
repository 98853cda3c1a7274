"""The shares by another column, and the texts behind each."""

from functools import partial

import streamlit as st

from textcls.i18n import _, language
from textcls.results.census import Census
from textcls.results.dates import Period
from textcls.results.results import Breakdown, Results, columns_to_count_by, results_of
from textcls.ui.actions import button, key, refusals
from textcls.ui.address import token, view
from textcls.ui.controls import listed, pick, switch
from textcls.ui.escaping import markdown, plain
from textcls.ui.figures import chart, clicked_point, grid, table, table_download
from textcls.ui.reports import plot_buttons
from textcls.ui.sections import page_of
from textcls.ui.session import compute
from textcls.ui.text import headline, note
from textcls.views import shares
from textcls.views.charts.plots import colour_table, lines_chart
from textcls.views.tables import Table
from textcls.views.wording import excerpt, label_name, origin_name

_MOST_ROWS, _PAGE = 40, 10


def section(whole: Results) -> Results:
    """The results with the breakdown that is on screen."""
    census = whole.census
    columns = compute(columns_to_count_by, census.corpus)
    if not columns:
        note(_("With a column such as a date or a shop, this page also breaks the shares down."))
        return whole
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        first = next((name for name, is_likely in columns.items() if is_likely), None)
        by = pick(_("Break down by"), "by", listed(columns, _("none")), first, width=280)
    periods: dict[Period | None, str] = {
        None: _("automatic"),
        "day": _("Day"),
        "week": _("Week"),
        "month": _("Month"),
    }
    with refusals():
        results = compute(_broken_down, census, by, None, language.get()) if by else whole
        if results.breakdown and results.breakdown.grouping.kind == "dates":
            with row:
                period = switch(_("Period"), "period", {str(one): title for one, title in periods.items()})
            results = compute(
                _broken_down, census, by, next(one for one in periods if str(one) == period), language.get()
            )
        if results.breakdown:
            _show(results, results.breakdown)
        return results
    return whole


def _broken_down(census: Census, by: str, period: Period | None, _language: str) -> Results:
    return results_of(census, by, period)


def _show(results: Results, part: Breakdown) -> None:
    viewing, names, classes = view(), part.grouping.names, results.census.classes
    own = f"breakdown-{token((part.grouping.column, names, viewing.get('class'), viewing.get('group')))}"

    def open_texts(label: str, group: int | None) -> None:
        viewing.update({"class": token(label), "group": token(None if group is None else names[group])})

    with st.container(gap=None):
        for one in part.highlights:
            show = partial(open_texts, one.label, one.group)
            button(
                markdown(one.message),
                f"stands-out-{token(one.message)}",
                show,
                type="tertiary",
                icon=":material/flag:",
            )
    is_trend = part.grouping.kind == "dates"
    numbers, groups = (
        shares.featured(results, part, shares.MOST_LINES if is_trend else shares.MOST_COLUMNS),
        shares.featured_groups(part, _MOST_ROWS),
    )
    lines = shares.trend_lines(results, part, numbers)

    def clicked() -> None:
        if point := clicked_point(own):
            place, column = divmod(point["point_index"], len(numbers))
            group, column = (
                (point["point_index"], point["curve_number"]) if is_trend else (groups[place], column)
            )
            open_texts(classes[numbers[column % len(numbers)]], group)

    if is_trend:
        figure = lines_chart(lines)
    else:
        titles, hover = shares.group_names(part), shares.cell_titles(results, part, groups, numbers)
        cells, usual = part.found.share[groups][:, numbers], results.whole.share[0, numbers]
        figure = colour_table(
            [titles[at] for at in groups], [classes[n] for n in numbers], cells, usual, hover
        )
    chart(
        figure,
        "breakdown",
        _("Shares by {name}.", name=part.grouping.column),
        own,
        on_select=clicked,
        selection_mode="points",
    )
    note(
        *shares.breakdown_notes(part),
        not is_trend and _("Orange is above a class's overall share, and blue below."),
        shares.is_partial(results, part, groups, numbers)
        and _("The chart has the largest and those that stand out; the table to download has all."),
    )
    with st.container(horizontal=True):
        table_download("breakdown", lambda: shares.long_table(results, part))
        if is_trend:
            plot_buttons("trend", lines)
    if means := shares.means_table(results, part):
        table(means, "means")


def texts(results: Results) -> None:
    census, part = results.census, results.breakdown
    with st.container(horizontal=True, vertical_alignment="bottom"):
        is_counted = results.method == "counted"
        headline(
            _("The texts behind a number")
            if is_counted
            else _("The texts behind a number, the most typical first")
        )
        label = pick(
            _("Class"), "class", listed(census.classes[number] for number in results.ranking), width=260
        )
        group = part and pick(
            plain(part.grouping.column), "group", listed(part.grouping.names, _("all of them")), width=220
        )
    places = census.typical(
        label, part.grouping.groups == part.grouping.names.index(group) if part and group else None
    )

    def rows(wanted: slice, length: int) -> Table:
        cells = [
            (
                census.corpus.sources[census.rows[at]],
                label_name(census.label(at)),
                origin_name(census.origin(at)),
                excerpt(census.corpus.texts[census.rows[at]], length),
            )
            for at in places[wanted].tolist()
        ]
        return Table((_("Source"), _("Label"), _("Label from"), _("Text")), cells)

    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = page_of(len(places), _PAGE, "texts", int(token((label, group)), 16))
        note(
            _("Texts with this label: {count:,}.", count=len(places)),
            not is_counted and _("The share also allows for the model's doubts and mistakes."),
        )
        table_download("texts", lambda: rows(slice(None), 16_000))
    with place:
        grid(rows(shown, 300), key=key("results-texts"))
