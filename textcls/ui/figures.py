"""Tables, charts and their downloads."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from textcls.corpus.corpus import Cell
from textcls.export.corpus import Export
from textcls.export.saving import table_export
from textcls.export.tables import TableFormat
from textcls.i18n import _
from textcls.ui.downloads import download
from textcls.ui.escaping import html
from textcls.views.tables import Table
from textcls.views.wording import shown

_LONGEST_PLAIN = 20  # rows; a longer table scrolls and sorts


def export_buttons(label: str, name: str, make: Callable[[], Export], kinds: Sequence[TableFormat]) -> None:
    def content(kind: TableFormat) -> bytes:
        return make().content(kind)

    hint = (
        None
        if "xlsx" in kinds
        else _("This is too large for an Excel sheet or its cells, so it comes as CSV.")
    )
    for kind in kinds:
        download(f"{label} (.{kind})", f"{name}.{kind}", partial(content, kind), help=hint)


def table_download(name: str, make: Callable[[], Table]) -> None:
    download(
        _("Download table"), f"{name}.xlsx", lambda: table_export(make()).content("xlsx"), type="tertiary"
    )


def table(content: Table, name: str, digits: int | None = None) -> None:
    """With `digits`, floats are plain numbers and not shares."""
    with st.container(gap="xxsmall"):
        if len(content.rows) > _LONGEST_PLAIN:
            grid(content, digits)
        else:
            plain_table(content, digits)
        table_download(name, lambda: content)


def grid(content: Table, digits: int | None = None, **options: Any) -> Any:
    scale, style = (100, "%.1f%%") if digits is None else (1, f"%.{digits}f")
    columns, config = {}, {}
    for place, title in enumerate(content.header):
        cells = [row[place] for row in content.rows]
        columns[str(place)] = [scale * cell if isinstance(cell, float) else cell for cell in cells]
        is_float = any(isinstance(cell, float) for cell in cells)
        config[str(place)] = (
            st.column_config.NumberColumn(title, format=style) if is_float else st.column_config.Column(title)
        )
    if content.header[-1] == _("Text"):  # spare width is shared evenly, so the text must claim its part
        config[str(len(columns) - 1)]["width"] = 1130 - 105 * (len(columns) - 1)
    return st.dataframe(columns, hide_index=True, column_config=config, placeholder="—", **options)


def chart(figure: Any, name: str, alt: str, key: str = "", **options: Any) -> None:
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg", "filename": name},
        "showAxisDragHandles": False,
        "locale": "page",
        "locales": {"page": {"dictionary": dict.fromkeys(_PLOTLY_SAVE, _("Save as SVG"))}},
        "showTips": False,
    }
    st.plotly_chart(figure, key=f"chart-{key or name}", config=config, alt=alt, **options)


def clicked_point(name: str) -> Any:
    """The point that was clicked in this chart, for its `on_select` callback."""
    return next(iter(st.session_state[f"chart-{name}"].selection.points), None)


def figures(*items: tuple[str, str, str, str]) -> None:
    """Numbers side by side: (title, value, detail, explanation)."""
    cells = (
        html(
            html(escape(title), "term", hint=hint)
            + html(escape(value), "value")
            + html(escape(detail), "note"),
            "figure",
            "div",
        )
        for title, value, detail, hint in items
    )
    st.html(html("".join(cells), "figures", "div"))


_PLOTLY_SAVE = ("Download plot", "Download plot as a PNG", "Download plot as a png")


def plain_table(content: Table, digits: int | None = None) -> None:
    numeric = content.numeric

    def line(cells: Sequence[Cell], element: str) -> str:
        texts = (
            f"{c:.{digits}f}" if digits is not None and isinstance(c, float) else shown(c) for c in cells
        )
        parts = (
            html(escape(t), "number" if n else "words", element) for t, n in zip(texts, numeric, strict=True)
        )
        return f"<tr>{''.join(parts)}</tr>"

    rows = line(content.header, "th") + "".join(line(row, "td") for row in content.rows)
    st.html(html(f'<table tabindex="0">{rows}</table>', "table", "div"))
