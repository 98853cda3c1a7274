"""Results as a workbook: the summary and breakdowns with Excel's own charts, and every row."""

import re
from collections.abc import Sequence
from typing import Any, BinaryIO

from textcls.corpus.added_columns import heading
from textcls.corpus.label_sets import label_text
from textcls.export.corpus import Export, text_columns
from textcls.export.workbook import check_size, fill_sheet, new_workbook
from textcls.i18n import _
from textcls.results.results import Breakdown, Results
from textcls.views import shares
from textcls.views.charts.style import class_colour
from textcls.views.tables import Table
from textcls.views.wording import origin_name

_PERCENT = {"num_format": "0%", "major_gridlines": {"visible": True, "line": {"color": "#dddddd"}}}


def every_row(results: Results) -> Export:
    census, corpus = results.census, results.census.corpus
    added = [heading(name, corpus.columns) for name in ("final_label", "label_source")]
    origins = {origin: origin_name(origin) for origin in ("file", "model", *set(census.origins.values()))}
    rows = (
        (
            *(cells[row] for cells in corpus.columns.values()),
            label_text(census.label(place)),
            origins[census.origin(place)],
        )
        for place, row in enumerate(census.rows.tolist())
    )
    return Export((*corpus.columns, *added), rows, (*text_columns(corpus), *added))


def write_results(file: BinaryIO, results: Results, breakdowns: Sequence[Breakdown]) -> None:
    rows = every_row(results)
    check_size(len(results.census.rows) + 1, len(rows.header))
    with new_workbook(file) as book:
        notes = [results.headline, *shares.whole_notes(results), *results.warnings]
        if results.method != "counted":
            notes.append(
                _("These shares allow for the model's mistakes, so counting the rows' labels gives others.")
            )
        summary, count = (
            _sheet(book, _("Summary"), shares.shares_table(results), notes),
            min(len(results.ranking), shares.MOST_BARS),
        )
        chart = book.add_chart({"type": "bar"})
        points = [{"fill": {"color": class_colour(number)}} for number in results.ranking[:count]]
        whole, ranked = results.whole, results.ranking[:count]
        errors = {
            "type": "custom",
            "plus_values": (whole.high - whole.share)[0, ranked].tolist(),
            "minus_values": (whole.share - whole.low)[0, ranked].tolist(),
        }
        chart.add_series(_series(summary, 1, count) | {"points": points, "gap": 50, "x_error_bars": errors})
        chart.set_y_axis({"reverse": True})
        chart.set_x_axis(_PERCENT)
        chart.set_legend({"none": True})
        summary.insert_chart(1, 6, chart, {"x_scale": 1.3, "y_scale": max(1, count / 12)})
        for number, part in enumerate(breakdowns, 1):
            _breakdown(book, results, part, number)
        fill_sheet(book, book.add_worksheet(_("Rows")), rows.header, rows.rows, rows.literal)


def _breakdown(book: Any, results: Results, part: Breakdown, number: int) -> None:
    name, is_trend = (
        re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", part.grouping.column)[:16].strip(),
        part.grouping.kind == "dates",
    )
    notes = *(one.message for one in part.highlights), *shares.breakdown_notes(part)
    sheet = _sheet(book, f"{number} {name}", shares.wide_table(results, part, results.ranking), notes)
    chart = book.add_chart({"type": "line" if is_trend else "column"})
    for label in shares.featured(results, part, shares.MOST_LINES):
        colour = {"line" if is_trend else "fill": {"color": class_colour(label)}}
        chart.add_series(
            _series(sheet, 2 + results.ranking.index(label), max(part.grouping.regular, 1)) | colour
        )
    chart.set_y_axis(_PERCENT)
    sheet.insert_chart(1, len(results.ranking) + 3, chart, {"x_scale": 1.6, "y_scale": 1.3})
    _sheet(book, f"{number} {name} {_('intervals')}", shares.long_table(results, part), ())
    if means := shares.means_table(results, part):
        _sheet(book, f"{number} {name} {_('means')}", means, ())


def _sheet(book: Any, name: str, table: Table, notes: Sequence[object]) -> Any:
    sheet = book.add_worksheet(name)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    fill_sheet(book, sheet, table.header, table.rows, table.header, shares=True)
    for row, note in enumerate(notes, max(len(table.rows), 22) + 2):  # below the chart too
        sheet.write_string(row, 0, str(note))
    return sheet


def _series(sheet: Any, column: int, rows: int) -> dict[str, Any]:
    """Its name too is a cell, since Excel would take a name that begins with = for a formula."""
    return {
        "name": [sheet.name, 0, column],
        "categories": [sheet.name, 1, 0, rows, 0],
        "values": [sheet.name, 1, column, rows, column],
    }
