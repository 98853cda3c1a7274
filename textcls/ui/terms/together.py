"""Labels that occur together, and their texts."""

from textcls.analysis.together import pairs_of_labels, rows_with_both
from textcls.i18n import _
from textcls.ui.controls import pick
from textcls.ui.documents import document_list
from textcls.ui.figures import table
from textcls.ui.session import compute
from textcls.ui.tab_state import Workspace
from textcls.ui.text import document, note
from textcls.views.tables import Table


def pairs(work: Workspace) -> None:
    found = {(pair.rarer, pair.other): pair for pair in compute(pairs_of_labels, work.experiment)}
    if not found:
        note(_("No text has two labels yet."))
        return
    header = (
        _("Label"),
        _("Together with"),
        _("Texts"),
        _("Share of the first"),
        _("Times as often as by chance"),
    )
    rows = [(p.rarer, p.other, p.rows, p.share, f"{p.lift:.1f}×") for p in found.values()]
    table(Table(header, rows), "labels-together")
    chosen = pick(_("Show the texts of"), "pair", {names: " + ".join(names) for names in found})
    row = document_list(
        work.experiment, compute(rows_with_both, work.experiment, found[chosen]), "pair-texts"
    )
    if row is not None:
        document(work.experiment.own.texts[row])
