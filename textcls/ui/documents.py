"""A long list of documents, a page at a time, so that the browser is never sent the corpus."""

from collections.abc import Mapping, Sequence
from zlib import crc32

import streamlit as st

from textcls.arrays import Ints
from textcls.experiment.experiment import Experiment
from textcls.i18n import _
from textcls.ui.actions import key
from textcls.ui.figures import grid, table_download
from textcls.ui.sections import page_of
from textcls.ui.text import note
from textcls.views.tables import Table
from textcls.views.wording import excerpt, label_name

_PAGE = 10
_XLSX_CELL = 16_000  # characters that fit a cell, however many are emoji


def document_list(
    experiment: Experiment, rows: Ints, name: str, answers: Mapping[str, Sequence[str]] = {}
) -> int | None:
    """The row that the user has selected. `answers` adds columns."""
    corpus, labels = experiment.corpus, experiment.labelling.labels

    def table(part: slice, length: int) -> Table:
        cells = zip(rows[part].tolist(), *(column[part] for column in answers.values()), strict=True)
        return Table(
            (_("Source"), _("Label"), *answers, _("Text")),
            [
                (
                    corpus.sources[row],
                    label_name(labels[row]) or None,
                    *said,
                    excerpt(corpus.texts[row], length),
                )
                for row, *said in cells
            ],
        )

    if not len(rows):
        note(_("No texts."))
        return None
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        # A page and a selection are positions, and mean nothing in another list.
        listing = crc32(rows.tobytes())
        part = page_of(len(rows), _PAGE, name, listing)
        note(_("Texts: {count:,}. Select one to see more.", count=len(rows)))
        table_download(name, lambda: table(slice(None), _XLSX_CELL))
    with place:
        shown = rows[part].tolist()
        chosen = grid(
            table(part, 150),
            key=key(f"{name}-rows-{listing}-{part.start}"),
            on_select="rerun",
            selection_mode=["single-row", "single-cell"],
        ).selection
    places = [*chosen.rows, *(cell[0] for cell in chosen.cells)]
    return next((int(shown[place]) for place in places if place < len(shown)), None)
